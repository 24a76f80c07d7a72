// Says which element an action hit.

const { brief, describe } = require("../elements.cjs");
const { declaredRole, nameOf } = require("../snapshot/semantics.cjs");
const { editorAt } = require("./editors.cjs");

/**
 * @param {any} element
 * @returns {string} Its text, unless a user may have typed some of that, or it is shown as dots.
 */
function ownText(element) {
  const typed = "textarea, [contenteditable], [role=textbox]";
  if (element.isContentEditable || element.matches(`body, ${typed}`) || element.querySelector(typed))
    return "";
  const dotted = getComputedStyle(element).getPropertyValue("-webkit-text-security");
  // biome-ignore lint/performance/useDomNodeTextContent: only what is shown
  return /disc|circle|square/.test(dotted) || editorAt(element) ? "" : (element.innerText ?? "");
}

/**
 * @param {any} element
 * @returns {string} Such as `button "Save"`, or `div.row "Notes"` for one with no role. Never a field's text.
 */
function targetName(element) {
  const role = declaredRole(element);
  const label = nameOf(element, role ?? "", () => [...(element.labels ?? [])]);
  const tag = brief(describe(element), 80);
  const name = brief(label && label !== describe(element) ? label : ownText(element), 80);
  if (name) return `${role ?? tag} "${name}"`;
  return role && role !== tag ? `${role} ${tag}` : tag;
}

module.exports = { targetName };
