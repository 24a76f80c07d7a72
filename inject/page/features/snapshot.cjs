// Lists what a user can see and work in this frame, in one pass over the tree.

const { box, brief, describe, inertBecause } = require("../elements.cjs");
const { elementOf, refOf } = require("../refs.cjs");
const semantics = require("../snapshot/semantics.cjs");
const { declared } = require("../installing.cjs");

const UNSEEN = /^(script|style|noscript|template|head|link|meta|title|desc|defs|symbol)$/;
const CLOSED = /^(textarea|select|iframe|webview|canvas|video|audio)$/;

/**
 * @typedef {object} Row
 * @property {number} ref
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {string} [value]
 * @property {string[]} [states]
 * @property {import("../elements.cjs").Box} [box]
 */

/** @returns {(element: Element) => Element[]} `element.labels` scans the document for each element. */
function labelIndex() {
  /** @type {Map<Node, Map<Element | null, Element[]>>} */
  const roots = new Map();
  return (element) => {
    const root = /** @type {Document} */ (element.getRootNode());
    let labels = roots.get(root);
    if (!labels) {
      labels = new Map();
      roots.set(root, labels);
      for (const label of root.querySelectorAll("label")) {
        labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
      }
    }
    return labels.get(element) ?? [];
  };
}

/**
 * @param {{next: number, boxes: boolean}} args `next` is the first free ref.
 * @param {Element} [root]
 */
function snapshot({ next, boxes }, root = document.documentElement) {
  const counter = { next };
  const anyInert = document.querySelector("dialog:modal, [inert]");
  const labelsOf = labelIndex();
  /** @type {Row[]} */
  const rows = [];

  /**
   * @param {Element} element
   * @param {number} depth
   * @param {string} role
   * @param {string} name
   * @returns {Row}
   */
  function add(element, depth, role, name) {
    const row = { ref: refOf(element, counter), depth, role, name, box: boxes ? box(element) : undefined };
    rows.push(row);
    return row;
  }

  /**
   * @param {Element} element
   * @param {number} depth
   * @param {string} inheritedCursor
   * @param {boolean} told Whether its text is already part of a name above it.
   */
  function visit(element, depth, inheritedCursor, told) {
    if (UNSEEN.test(element.localName)) return;
    // Judged by style, not by offsetParent, which is null for position: fixed.
    const { display, visibility, cursor } = getComputedStyle(element);
    if (display === "none") return;
    const visible = visibility === "visible";
    const isPage = element === document.body || element === document.documentElement;
    const declared = semantics.declaredRole(element);
    const does = isPage
      ? undefined
      : semantics.affordance(element, cursor === inheritedCursor ? undefined : cursor);
    const isLabel = element instanceof HTMLLabelElement && Boolean(element.control?.getClientRects().length);
    const role = declared ?? (isLabel ? undefined : does);
    let children = CLOSED.test(element.localName) ? [] : semantics.childrenOf(element);
    if (element instanceof HTMLDetailsElement && !element.open) {
      children = children.filter((child) => child.nodeName === "SUMMARY");
    }
    const own = children.map((child) => (child.nodeType === Node.TEXT_NODE ? child.nodeValue : " "));
    const text = told || isLabel || !visible ? "" : brief(own.join(""), 200);

    /** @type {Row | undefined} */
    let row;
    if (role && visible) {
      const named = semantics.NAMED_BY_CONTENT.test(role) || role === "textbox";
      row = add(element, depth, role, semantics.nameOf(element, role, labelsOf));
      row.value = semantics.currentValue(element, role);
      row.states = semantics.statesOf(element);
      if (anyInert && inertBecause(element)) row.states.push("inert");
      if (declared && does === "handle" && role !== "separator") row.states.push("draggable");
      if (text && !named && row.name !== text) {
        if (row.name && row.name !== describe(element)) row.value ??= text;
        else row.name = text;
      }
      told ||= named;
    } else if (text) row = add(element, depth, "text", text);

    const before = rows.length;
    for (const child of children) {
      if (child instanceof Element) visit(child, row ? depth + 1 : depth, cursor, told || isLabel);
    }
    if (row && !row.name && rows.length === before && role === "clickable") row.name = describe(element);
  }

  visit(root, 0, "auto", false);
  return { rows, next: counter.next };
}

module.exports = {
  commands: declared({ snapshot }),
  selectors: {
    /**
     * @param {unknown} _root
     * @param {string} body
     */
    ref: (_root, body) => [elementOf(Number(body))].filter(Boolean),
  },
};
