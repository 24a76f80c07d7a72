// What an element is to a user: its role, name, value and states.

const { brief } = require("../elements.cjs");
const { asDrawn } = require("./drawn.cjs");
const { nameOf } = require("./names.cjs");
const { declaredRole } = require("./roles.cjs");

const DRAG_CURSOR = /resize|grab|move|all-scroll/;
const HANDLE_NAME = /(^|[\s_-])(splitter|resizer|sash|gutter|grip|divider|handle)($|[\s_-])/i;

/** @param {Element} element */
const isDraggable = (element) => element.getAttribute("draggable") === "true";

/**
 * @param {any} element
 * @param {string | undefined} cursor Its cursor, unless that is inherited.
 * @returns {"handle" | "clickable" | undefined} What a user can do with it, role or no role.
 */
function affordance(element, cursor) {
  if (cursor && DRAG_CURSOR.test(cursor)) return "handle";
  const keys = Object.keys(element);
  const reactProps = keys.find((key) => key.startsWith("__reactProps$"));
  const props = reactProps ? element[reactProps] : undefined;
  // React gives its root container an empty onclick.
  const native = element.onclick && !keys.some((key) => key.startsWith("__reactContainer$"));
  if (cursor === "pointer" || native || props?.onClick || props?.onDoubleClick) return "clickable";
  const names = `${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`;
  const presses = props?.onPointerDown ?? props?.onMouseDown ?? element.onpointerdown ?? element.onmousedown;
  if (presses || isDraggable(element) || (HANDLE_NAME.test(names) && element.childElementCount < 2))
    return "handle";
  return element.hasAttribute("tabindex") && element.tabIndex >= 0 ? "clickable" : undefined;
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
    if (/^(button|submit|reset|image|checkbox|radio)$/.test(element.type)) return undefined;
    return brief(asDrawn(String(element.value), getComputedStyle(element)), 200);
  }
  // biome-ignore lint/performance/useDomNodeTextContent: paragraphs would run together
  if (role === "textbox") return brief(asDrawn(element.innerText ?? "", getComputedStyle(element)), 200);
  return element.getAttribute("aria-valuenow") ?? undefined;
}

/**
 * @param {any} element
 * @returns {string[]}
 */
function statesOf(element) {
  const given = element.getAttributeNames().some((name = "") => name.startsWith("aria-"));
  const aria = (/** @type {string} */ name) => given && element.getAttribute(`aria-${name}`);
  const open = element.localName === "summary" ? element.parentElement?.open : undefined;
  const states = {
    disabled: element.matches(":disabled") || aria("disabled") === "true",
    checked: element.checked === true || aria("checked") === "true",
    mixed: element.indeterminate === true || aria("checked") === "mixed",
    selected: aria("selected") === "true" || (element.localName === "option" && element.selected),
    pressed: aria("pressed") === "true",
    expanded: aria("expanded") === "true" || open === true,
    collapsed: aria("expanded") === "false" || open === false,
    readonly: element.readOnly === true,
    invalid: aria("invalid") === "true",
    modal: aria("modal") === "true" || (element.localName === "dialog" && element.matches(":modal")),
    focused: element.getRootNode().activeElement === element && element !== document.body,
  };
  return Object.keys(states).filter((name) => states[/** @type {keyof typeof states} */ (name)]);
}

module.exports = { affordance, declaredRole, isDraggable, nameOf, statesOf, currentValue };
