// What an element is to a user: its role, name, value and states.

const { brief, describe } = require("../elements.cjs");

/** @type {Record<string, string>} */
const TAG_ROLES = {
  article: "article",
  aside: "complementary",
  audio: "audio",
  button: "button",
  canvas: "canvas",
  dialog: "dialog",
  fieldset: "group",
  form: "form",
  iframe: "iframe",
  img: "img",
  li: "listitem",
  main: "main",
  meter: "meter",
  nav: "navigation",
  ol: "list",
  option: "option",
  progress: "progressbar",
  summary: "button",
  table: "table",
  textarea: "textbox",
  tr: "row",
  ul: "list",
  video: "video",
  webview: "webview",
};
/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button",
  checkbox: "checkbox",
  file: "file",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
const NAMED_BY_CONTENT = /^(button|link|heading|option|tab|menuitem\w*|checkbox|radio|switch|tooltip)$/;
const DRAG_CURSOR = /resize|grab|move|all-scroll/;
const HANDLE_NAME = /(^|[\s_-])(splitter|resizer|sash|gutter|grip|divider|handle)($|[\s_-])/i;

/**
 * @param {any} element
 * @returns {string | undefined} The role that its attributes or tag give it.
 */
function declaredRole(element) {
  const role = element.getAttribute("role")?.trim().split(/\s+/)[0];
  if (role) return role === "presentation" || role === "none" ? undefined : role;
  const tag = element.localName;
  if (tag === "input") return INPUT_ROLES[element.type] ?? "textbox";
  if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a") return element.hasAttribute("href") ? "link" : undefined;
  if (/^h[1-6]$/.test(tag)) return "heading";
  if (element.isContentEditable && !element.parentElement?.isContentEditable) return "textbox";
  return Object.hasOwn(TAG_ROLES, tag) ? TAG_ROLES[tag] : undefined;
}

/**
 * @param {any} element
 * @param {string | undefined} cursor Its cursor, unless that is inherited.
 * @returns {"handle" | "clickable" | undefined} What a user can do with it, role or no role.
 */
function affordance(element, cursor) {
  if ((cursor && DRAG_CURSOR.test(cursor)) || element.getAttribute("draggable") === "true") return "handle";
  const props = element[Object.keys(element).find((key) => key.startsWith("__reactProps$")) ?? ""];
  // React gives its root container an empty onclick.
  const native = element.onclick && !Object.keys(element).some((key) => key.startsWith("__reactContainer$"));
  if (cursor === "pointer" || native || props?.onClick || props?.onDoubleClick) return "clickable";
  const names = `${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`;
  const presses = props?.onPointerDown ?? props?.onMouseDown ?? element.onpointerdown ?? element.onmousedown;
  if (presses || (HANDLE_NAME.test(names) && element.childElementCount < 2)) return "handle";
  return element.hasAttribute("tabindex") && element.tabIndex >= 0 ? "clickable" : undefined;
}

/**
 * @param {Node} node
 * @param {Node} [without]
 * @returns {string} The text that a user sees in it, with pictures by their labels.
 */
function contentOf(node, without) {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? "";
  if (!(node instanceof Element) || node === without || /^(script|style|select)$/.test(node.localName))
    return "";
  const { display } = getComputedStyle(node);
  if (display === "none") return "";
  const label = node.getAttribute("aria-label") ?? node.getAttribute("alt");
  const text =
    label ??
    childrenOf(node).reduce((all, child) => (all.length > 400 ? all : all + contentOf(child, without)), "");
  return display === "inline" && label === null ? text : ` ${text} `;
}

/**
 * @param {Element} element
 * @returns {Node[]} Its children as they are drawn: through shadow roots and slots.
 */
function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/**
 * @param {any} element
 * @param {string} role
 * @param {(element: Element) => Element[]} labelsOf
 * @returns {string}
 */
function nameOf(element, role, labelsOf) {
  const root = element.getRootNode();
  const labelledBy = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/).filter(Boolean);
  const sources = [
    () => labelledBy.map((/** @type {string} */ id) => root.getElementById(id)?.textContent ?? "").join(" "),
    () => element.getAttribute("aria-label") ?? element.getAttribute("alt"),
    () =>
      labelsOf(element)
        .map((label) => contentOf(label, element))
        .join(" "),
    () => (element.localName === "input" && role === "button" ? element.value || element.type : ""),
    () => (NAMED_BY_CONTENT.test(role) ? contentOf(element) : ""),
    () => element.getAttribute("title") ?? element.getAttribute("placeholder"),
    () => (/^(handle|separator|canvas|file|button)$/.test(role) ? describe(element) : ""),
  ];
  for (const source of sources) {
    const name = brief(source(), 100);
    if (name) return name;
  }
  return "";
}

/**
 * @param {any} element
 * @param {string} role
 * @returns {string | undefined}
 */
function currentValue(element, role) {
  if (element.localName === "select")
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (element.type === "password") return "•".repeat(element.value.length);
  if (/^(input|textarea|progress|meter)$/.test(element.localName)) {
    return /^(button|checkbox|radio)$/.test(role) ? undefined : brief(String(element.value), 200);
  }
  if (role === "textbox") return brief(element.textContent, 200);
  return element.getAttribute("aria-valuenow") ?? undefined;
}

/**
 * @param {any} element
 * @returns {string[]}
 */
function statesOf(element) {
  const aria = (/** @type {string} */ name) => element.getAttribute(`aria-${name}`);
  const states = {
    disabled: element.matches(":disabled") || aria("disabled") === "true",
    checked: element.checked === true || aria("checked") === "true",
    mixed: element.indeterminate === true || aria("checked") === "mixed",
    selected: aria("selected") === "true",
    pressed: aria("pressed") === "true",
    expanded: aria("expanded") === "true",
    collapsed: aria("expanded") === "false",
    readonly: element.readOnly === true,
    invalid: aria("invalid") === "true",
    focused: element.getRootNode().activeElement === element && element !== document.body,
  };
  return Object.keys(states).filter((name) => states[/** @type {keyof typeof states} */ (name)]);
}

module.exports = { NAMED_BY_CONTENT, affordance, childrenOf, declaredRole, nameOf, statesOf, currentValue };
