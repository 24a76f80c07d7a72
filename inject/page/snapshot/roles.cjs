// An element's role, as Chromium's accessibility tree has it.

/** @param {string} table Each role, then the tags or types that have it. */
const byTag = (table) =>
  new Map(
    table.split(",").flatMap((entry) => {
      const [role = "", ...tags] = entry.trim().split(" ");
      return tags.map((tag) => [tag, role]);
    }),
  );

const TAG_ROLES = byTag(`article article, audio audio, blockquote blockquote, button button, canvas canvas,
  definition dd, dialog dialog, figure figure, form form, group fieldset details optgroup address hgroup,
  heading h1 h2 h3 h4 h5 h6, iframe iframe, list ul ol menu, main main, math math, meter meter, navigation nav,
  option option, progressbar progress, search search, separator hr, table table, term dt,
  textbox textarea, video video, webview webview`);
const INPUT_ROLES = byTag(`button button image reset submit, checkbox checkbox, file file, radio radio,
  searchbox search, slider range, spinbutton number`);
const SYNONYMS = byTag("img image, list directory, none presentation");
const ARIA_ROLES = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
  combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure form
  generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu
  menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph progressbar radio
  radiogroup region row rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader separator
  slider spinbutton status strong subscript suggestion superscript switch tab table tablist tabpanel term
  textbox time timer toolbar tooltip tree treegrid treeitem`.split(/\s+/),
);
/** These say nothing that their text does not. */
const PLAIN = /^(none|generic|paragraph|code|emphasis|strong|subscript|superscript|time|mark)$/;
const SECTIONS = "article,aside,nav,section,[role=article],[role=complementary],[role=navigation]";
const FOCUSABLE = "a[href],button,input,select,textarea,summary,iframe,[tabindex]";
const LABELLED = "[aria-label]:not([aria-label='']),[aria-labelledby],[title]:not([title=''])";

/** @param {Element | null} element The first word of its `role` that is one. */
function givenRole(element) {
  for (const word of element?.getAttribute("role")?.toLowerCase().split(/\s+/) ?? []) {
    const role = SYNONYMS.get(word) ?? word;
    if (ARIA_ROLES.has(role) || /^(doc|graphics)-[a-z]+$/.test(role)) return role;
  }
  return undefined;
}

/** @param {HTMLTableCellElement} cell */
function headerRole(cell) {
  if (cell.scope) return cell.scope.startsWith("row") ? "rowheader" : "columnheader";
  const cells = [cell.previousElementSibling, cell.nextElementSibling, cell.parentElement?.lastElementChild];
  return cells.some((other) => other?.localName === "td" && other.firstChild) ? "rowheader" : "columnheader";
}

/** @param {any} element */
function nativeRole(element) {
  const tag = element.localName;
  switch (tag) {
    case "input": {
      const role = INPUT_ROLES.get(element.type) ?? "textbox";
      return element.list && /box$|spin/.test(role) && role !== "checkbox" ? "combobox" : role;
    }
    case "select":
      return element.multiple || element.size > 1 ? "listbox" : "combobox";
    case "a":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : undefined;
    case "summary":
      return element.parentElement?.localName === "details" ? "button" : undefined;
    case "img":
      return element.getAttribute("alt") === "" && !element.matches(LABELLED) ? undefined : "img";
    case "svg":
      return element.matches(LABELLED) || element.querySelector(":scope > title") ? "img" : undefined;
    case "output":
      return element.matches(LABELLED) || element.labels.length ? "status" : undefined;
    case "section":
      return element.matches(LABELLED) ? "region" : undefined;
    case "aside":
      return element.matches(LABELLED) || !element.parentElement?.closest(SECTIONS)
        ? "complementary"
        : undefined;
    case "header":
    case "footer":
      if (element.closest(`${SECTIONS},main,[role=main]`)) return undefined;
      return tag === "header" ? "banner" : "contentinfo";
    case "li":
      return givenRole(element.parentElement) === "none" ? undefined : "listitem";
    case "tr":
    case "td":
    case "th": {
      const table = givenRole(element.closest("table"));
      if (table === "none") return undefined;
      if (tag !== "td") return tag === "tr" ? "row" : headerRole(element);
      return table?.endsWith("grid") ? "gridcell" : "cell";
    }
    default:
      return TAG_ROLES.get(tag);
  }
}

/**
 * @param {any} element
 * @returns {string | undefined} The role that its attributes or tag give it.
 */
function declaredRole(element) {
  const given = givenRole(element);
  if (given && !PLAIN.test(given)) return given;
  // What can be focused keeps its own role.
  if (given && !element.matches(FOCUSABLE) && !element.isContentEditable) return undefined;
  const isEditor = element.hasAttribute("contenteditable") && !element.parentElement?.isContentEditable;
  return nativeRole(element) ?? (isEditor && element.isContentEditable ? "textbox" : undefined);
}

module.exports = { declaredRole };
