// Reads React's fiber trees. Every field used here is in both development and production builds.

const { ancestry } = require("./dom.cjs");

/** @typedef {Record<string, any>} Fiber */

const TAG = { function: 0, class: 1, root: 3, portal: 4, forwardRef: 11, memo: 14, simpleMemo: 15 };
const COMPONENT_TAGS = new Set([TAG.function, TAG.class, TAG.forwardRef, TAG.memo, TAG.simpleMemo]);

/**
 * React hangs its data on DOM nodes under keys with a random suffix.
 * @param {any} node
 * @param {string} prefix
 * @returns {any}
 */
function expando(node, prefix) {
  const key = Object.keys(node).find((name) => name.startsWith(prefix));
  return key === undefined ? undefined : node[key];
}

/**
 * Whether the fiber is a component of the app. `memo(X)` with a comparer makes two fibers; the inner one counts.
 * @param {Fiber} fiber
 */
function isComponent(fiber) {
  return COMPONENT_TAGS.has(fiber.tag) && fiber.tag !== TAG.memo;
}

/**
 * The function or class that renders the component.
 * @param {Fiber} fiber
 * @returns {Function}
 */
function functionOf(fiber) {
  return fiber.type.render ?? fiber.type;
}

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value : "");

/**
 * @param {Fiber} fiber
 * @returns {string}
 */
function nameOf(fiber) {
  const wrapper = fiber.return?.tag === TAG.memo ? fiber.return.type : fiber.elementType;
  const inner = /** @type {any} */ (functionOf(fiber));
  const given = text(wrapper?.displayName) || text(fiber.type.displayName) || text(inner.displayName);
  return given || text(inner.name) || "Anonymous";
}

/**
 * @param {Fiber} fiber
 * @returns {string | null}
 */
function keyOf(fiber) {
  return fiber.key ?? (fiber.return?.tag === TAG.memo ? fiber.return.key : null);
}

/**
 * What wraps the component, such as `["memo", "forwardRef"]`.
 * @param {Fiber} fiber
 * @returns {string[]}
 */
function kindsOf(fiber) {
  const memo = fiber.tag === TAG.simpleMemo || fiber.return?.tag === TAG.memo;
  return [
    ...(memo ? ["memo"] : []),
    ...(fiber.tag === TAG.forwardRef ? ["forwardRef"] : []),
    ...(fiber.tag === TAG.class ? ["class"] : []),
  ];
}

/**
 * The fiber and all above it. A `return` link may lead to either of a pair of alternates.
 * @param {Fiber} fiber
 * @returns {Fiber[]}
 */
function lineage(fiber) {
  const line = [];
  for (let at = fiber; at; at = at.return) line.push(at);
  return line;
}

/**
 * The committed versions of the fiber and all above it, nearest first. Empty once it has unmounted.
 * React keeps two fibers for each component, and only a walk down from the root tells which is on screen.
 * @param {Fiber} fiber
 * @returns {Fiber[]}
 */
function committedLineage(fiber) {
  const line = lineage(fiber);
  const top = line.pop();
  if (top?.tag !== TAG.root || !top.stateNode) return [];
  const found = [top.stateNode.current];
  for (const wanted of line.reverse()) {
    let child = found[found.length - 1].child;
    while (child && child !== wanted && child !== wanted.alternate) child = child.sibling;
    if (!child) return [];
    found.push(child);
  }
  return found.reverse();
}

/**
 * The fiber of the node, or of the nearest ancestor that React made or renders into.
 * @param {Node} node
 * @returns {Fiber | null}
 */
function fiberNear(node) {
  for (const at of ancestry(node)) {
    const fiber = expando(at, "__reactFiber$") ?? expando(at, "__reactContainer$");
    if (fiber) return fiber;
  }
  return null;
}

/**
 * The components that the node is rendered in, nearest first.
 * @param {Node} node
 * @returns {Fiber[]}
 */
function componentsAround(node) {
  const fiber = fiberNear(node);
  return fiber ? committedLineage(fiber).filter(isComponent) : [];
}

/**
 * The name of the component whose JSX made the node. Production builds know only the nearest one around it.
 * @param {Node} node
 * @returns {string | null}
 */
function makerOf(node) {
  const owner = fiberNear(node)?._debugOwner;
  const maker = owner && isComponent(owner) ? owner : componentsAround(node)[0];
  return maker ? nameOf(maker) : null;
}

/**
 * @param {Fiber} fiber
 * @returns {Fiber[]}
 */
function childrenOf(fiber) {
  const children = [];
  for (let child = fiber.child; child; child = child.sibling) children.push(child);
  return children;
}

/**
 * Visits the fiber and those below it in order, without recursion: trees can be thousands deep.
 * @param {Fiber} fiber
 * @param {(fiber: Fiber) => boolean} visit Returns whether to go below that fiber.
 */
function walk(fiber, visit) {
  const pending = [fiber];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next !== fiber && next.sibling) pending.push(next.sibling);
    if (visit(next) && next.child) pending.push(next.child);
  }
}

/**
 * The outermost elements that the component renders, in portals too.
 * @param {Fiber} fiber
 * @returns {Element[]}
 */
function elementsOf(fiber) {
  /** @type {Element[]} */
  const elements = [];
  walk(fiber, ({ stateNode, type }) => {
    const isElement = typeof type === "string" && stateNode?.nodeType === Node.ELEMENT_NODE;
    if (isElement) elements.push(stateNode);
    return !isElement;
  });
  return elements;
}

/**
 * The props that React last gave a DOM element, handlers included.
 * @param {EventTarget} element
 * @returns {Record<string, any>}
 */
function propsOf(element) {
  return expando(element, "__reactProps$") ?? {};
}

module.exports = {
  TAG,
  childrenOf,
  committedLineage,
  componentsAround,
  elementsOf,
  expando,
  fiberNear,
  functionOf,
  isComponent,
  keyOf,
  kindsOf,
  lineage,
  makerOf,
  nameOf,
  propsOf,
  walk,
};
