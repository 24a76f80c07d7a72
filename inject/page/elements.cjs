// Small facts about elements that several features need.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @param {Element} element
 * @returns {string} Such as `aside#nav.sidebar`.
 */
function describe(element) {
  const classes = [...element.classList].slice(0, 3).map((name) => `.${name}`);
  const id = element.getAttribute("id");
  return `${element.localName}${id ? `#${id}` : ""}${classes.join("")}`;
}

/**
 * @param {Element} element
 * @returns {Box} In CSS pixels of the element's own frame.
 */
function box(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** @param {Element} element */
function drawnBox(element) {
  return element.getClientRects().length ? box(element) : null;
}

/**
 * @param {boolean} [inFrames] Whether to look into frames of the same origin.
 * @returns {Element | null} The focused element, also inside shadow roots.
 */
function focused(inFrames = true) {
  let element = document.activeElement;
  for (;;) {
    const frame = /** @type {HTMLIFrameElement | null} */ (inFrames ? element : null);
    const inner = (element?.shadowRoot ?? frame?.contentDocument)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  const isBody =
    element === element?.ownerDocument.body && !(/** @type {HTMLElement} */ (element)?.isContentEditable);
  return isBody ? null : element;
}

/**
 * @param {string | null | undefined} text
 * @param {number} length
 * @returns {string} On one line, and cut to the length.
 */
function brief(text, length) {
  const line = (text ?? "")
    .slice(0, length * 20)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

/**
 * @param {Element} element
 * @returns {Element | null} The modal dialog in front of it, or its ancestor that is inert.
 */
function inertBecause(element) {
  const modals = [...document.querySelectorAll("dialog:modal")];
  /** @type {any} */
  let node = element;
  for (; node && !modals.includes(node); node = node.assignedSlot ?? node.parentNode ?? node.host) {
    if (node.inert === true) return node;
  }
  return node ? null : (modals.at(-1) ?? null);
}

/** @param {Element} element */
function summary(element) {
  return {
    tag: element.tagName,
    id: element.getAttribute("id") || null,
    classes: element.getAttribute("class") || null,
    text: brief(element.textContent, 80),
    box: box(element),
  };
}

module.exports = { summary, inertBecause, describe, box, drawnBox, focused, brief };
