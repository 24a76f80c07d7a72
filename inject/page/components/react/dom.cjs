// Walks the DOM across open shadow roots.

/**
 * Every element in document order.
 * @param {Document | ShadowRoot} [root]
 * @returns {Generator<Element>}
 */
function* allElements(root = document) {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* allElements(element.shadowRoot);
  }
}

/**
 * The node and the elements around it, nearest first.
 * @param {Node} node
 * @returns {Element[]}
 */
function ancestry(node) {
  const line = [];
  for (let at = /** @type {any} */ (node); at; at = at.parentNode ?? (at instanceof ShadowRoot && at.host)) {
    if (at.nodeType === Node.ELEMENT_NODE) line.push(at);
  }
  return line;
}

module.exports = { allElements, ancestry };
