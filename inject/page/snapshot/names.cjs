// An element's name, as Chromium's accessibility tree has it. Asking Chromium takes several times as long.

const { brief, describe } = require("../elements.cjs");
const { asDrawn, childrenOf, generated, legible } = require("./drawn.cjs");
const { declaredRole } = require("./roles.cjs");

const NAME_CHARS = 200;
const BY_CONTENT =
  /^(button|link|heading|option|tab|menuitem\w*|checkbox|radio|switch|tooltip|treeitem|term|(grid)?cell|\w+header)$/;
/** What is in one of these is no part of the name of an element around it. */
const SELF_CONTAINED =
  /^(alert|alertdialog|application|article|banner|blockquote|complementary|dialog|document|feed|figure|form|grid|group|log|main|menu|menubar|navigation|radiogroup|search|status|table|tablist|tabpanel|timer|toolbar|tree|treegrid)$/;
const CAPTIONS = new Map(Object.entries({ fieldset: "legend", table: "caption", svg: "title" }));
const DEFAULT_LABELS = new Map(Object.entries({ submit: "Submit", reset: "Reset", image: "Submit" }));

/**
 * @typedef {object} Reading
 * @property {Element} of The element that is being named.
 * @property {(element: Element) => Element[]} labelsOf
 * @property {boolean} [referred] It has followed `aria-labelledby`, which happens once.
 * @property {boolean} [hidden] It began at a hidden element, all of which then counts.
 */

/** @type {(element: Element, role: string) => boolean} */
const isNamedByContent = (element, role) =>
  BY_CONTENT.test(role) || (role === "row" && Boolean(element.closest("[role=grid], [role=treegrid]")));

/** @param {string | null | undefined} text */
const said = (text) => (text && /\S/.test(legible(text)) ? text : undefined);

/**
 * @param {any} element
 * @param {Reading} reading
 * @returns {string | undefined} The name that its author gave it.
 */
function labelOf(element, reading) {
  const referred = (reading.referred ? [] : labellers(element)).map((other) => {
    const hidden =
      !other.checkVisibility({ checkVisibilityCSS: true }) || other.closest("[aria-hidden=true]");
    return partOf(other, { ...reading, referred: true, hidden: Boolean(hidden) }, true);
  });
  return (
    said(referred.join(" ")) ??
    said(element.getAttribute("aria-label")) ??
    said(nativeLabel(element, reading))
  );
}

/**
 * @param {any} element
 * @returns {Element[]}
 */
function labellers(element) {
  const ids = element.getAttribute("aria-labelledby");
  if (ids === null) return [];
  const root = element.getRootNode();
  return (
    element.ariaLabelledByElements ?? ids.split(/\s+/).flatMap((id = "") => root.getElementById(id) ?? [])
  );
}

/**
 * @param {any} element
 * @param {Reading} reading
 */
function nativeLabel(element, reading) {
  const tag = element.localName;
  const labels = element === reading.of && !reading.referred ? reading.labelsOf(element) : [];
  const labelled = labels.length && said(labels.map((label) => partOf(label, reading, true)).join(" "));
  if (labelled) return labelled;
  if (tag === "input" && /^(button|submit|reset|image)$/.test(element.type))
    return element.getAttribute("alt") ?? element.getAttribute("value") ?? DEFAULT_LABELS.get(element.type);
  if (tag === "img" || tag === "area") return element.getAttribute("alt");
  if (tag === "option" || tag === "optgroup") return element.label;
  const caption = CAPTIONS.has(tag) && element.querySelector(`:scope > ${CAPTIONS.get(tag)}`);
  return caption ? (tag === "svg" ? caption.textContent : partOf(caption, reading, true)) : undefined;
}

/**
 * @param {any} element
 * @param {string} role
 * @returns {string | undefined} What a control that lies within a name adds to it.
 */
function embeddedValue(element, role) {
  if (element.type === "password") return "•".repeat(element.value.length);
  if (element.localName === "select") return [...element.selectedOptions].map((one) => one.label).join(" ");
  if (/^(slider|spinbutton|progressbar|meter)$/.test(role))
    return element.ariaValueText ?? element.ariaValueNow ?? String(element.value ?? "");
  const isField = /^(textbox|searchbox|combobox)$/.test(role) && typeof element.value === "string";
  return isField ? asDrawn(element.value, getComputedStyle(element)) : undefined;
}

/**
 * @param {any} element
 * @param {Reading} reading
 * @param {boolean} [asked] It is a label, and counts whatever its role.
 * @returns {string} What it adds to the name of another.
 */
function partOf(element, reading, asked) {
  if (element === reading.of && !reading.referred) return " ";
  const style = getComputedStyle(element);
  const { display } = style;
  if (!reading.hidden && (display === "none" || element.getAttribute("aria-hidden") === "true")) return "";
  if (element.localName === "br") return " ";
  const role = declaredRole(element) ?? "";
  const visible = reading.hidden || style.visibility === "visible";
  const value = element === reading.of ? undefined : said(embeddedValue(element, role));
  const label = visible && (value ?? labelOf(element, reading));
  if (label) return ` ${label} `;
  const closed = !asked && !reading.referred && SELF_CONTAINED.test(role);
  const text = closed ? "" : contentOf(element, reading, style);
  if (!said(text) && visible && (role || asked)) return ` ${hintOf(element)} `;
  return display === "inline" || display === "contents" ? text : ` ${text} `;
}

/**
 * @param {Element} element
 * @param {Reading} reading
 */
function contentOf(element, reading, style = getComputedStyle(element)) {
  const visible = reading.hidden || style.visibility === "visible";
  let text = generated(element, "::before");
  for (const child of childrenOf(element)) {
    if (child.nodeType !== 3) text += partOf(/** @type {Element} */ (child), reading);
    else if (visible) text += asDrawn((child.nodeValue ?? "").replace(/\s+/g, " "), style);
    if (text.length > NAME_CHARS * 5) break;
  }
  return text + generated(element, "::after");
}

/** @param {Element} element */
const hintOf = (element) =>
  said(element.getAttribute("title")) ??
  element.getAttribute("placeholder") ??
  element.getAttribute("aria-placeholder") ??
  "";

/**
 * @param {Element} element
 * @param {string} role
 * @param {(element: Element) => Element[]} labelsOf
 * @param {CSSStyleDeclaration} [style] Its own, if that is at hand.
 * @returns {string} What one needs to tell apart, and has no name, goes by its tag, id and classes.
 */
function nameOf(element, role, labelsOf, style) {
  const reading = { of: element, labelsOf };
  const name =
    labelOf(element, reading) ??
    (isNamedByContent(element, role) ? said(contentOf(element, reading, style)) : undefined) ??
    said(hintOf(element)) ??
    (/^(handle|separator|canvas|file|button)$/.test(role) && element.localName !== "hr"
      ? describe(element)
      : "");
  return name && brief(legible(name), NAME_CHARS);
}

module.exports = { isNamedByContent, nameOf };
