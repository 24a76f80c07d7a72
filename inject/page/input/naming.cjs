// Says which element an action hit.

const { brief, describe } = require("../elements.cjs");
const { declaredRole, nameOf } = require("../snapshot/semantics.cjs");
const { editorAt, editorOf } = require("./editors.cjs");

const NAME_CHARS = 80;
const MAX_LINES = 8;
const PLAIN_ID = /^[\w-]{1,50}$/;

/**
 * @param {Element} element
 * @returns {string} Its tag with an id that reads well, else with its first class.
 */
function tagOf(element) {
  const [id, first] = [element.getAttribute("id") ?? "", element.classList[0]];
  return brief(element.localName + (PLAIN_ID.test(id) ? `#${id}` : first ? `.${first}` : ""), NAME_CHARS);
}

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
  const text = /disc|circle|square/.test(dotted) || editorAt(element) ? "" : (element.innerText ?? "");
  // The first lines of a list or a panel do not name it.
  return text.trim().split(/\n+/).length > MAX_LINES ? "" : text;
}

/**
 * @param {any} given
 * @returns {string} Such as `button "Save"`, or `div.row "Notes"` for one with no role. Never a field's text.
 */
function targetName(given) {
  /** @type {any} */
  const element = editorOf(given)?.input ?? given;
  const role = declaredRole(element);
  const label = nameOf(element, role ?? "", () => [...(element.labels ?? [])]);
  const tag = tagOf(element);
  const name = brief(label && label !== describe(element) ? label : ownText(element), NAME_CHARS);
  if (name) return `${role ?? tag} "${name}"`;
  return role && role !== tag ? `${role} ${tag}` : tag;
}

/**
 * @param {string} css
 * @returns {number | null} Null where a shadow root may hold more, which Playwright can count.
 */
function count(css) {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if (/** @type {Element} */ (walker.currentNode).shadowRoot) return null;
  return document.querySelectorAll(css).length;
}

/**
 * @param {Element} element
 * @param {string | null} css Its selector, if only the first match was looked for.
 * @param {Element[]} all Otherwise, the matches.
 */
function asTarget(element, css, all) {
  return { name: targetName(element), matches: css ? count(css) : all.length };
}

module.exports = { asTarget, targetName };
