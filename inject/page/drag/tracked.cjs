// The elements whose boxes a drag records. Steps refer to them by index.

const { describe } = require("./naming.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { makerOf } = require("../components/react/fibers.cjs");
const { looksOf } = require("./scene.cjs");

/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/** @typedef {{node: Element, position: number}[]} Trail */

const MAX_TRACKED = 80;
const LEVELS = 8;
const TOUCHING_PX = 16;
const MAX_SEARCHED = 300;
const MAX_INNER = 8;

/**
 * @param {DOMRect | undefined} rect
 * @param {boolean} [mayBeEmpty] An element that is not laid out has an empty box too, at the origin.
 * @returns {Box | null}
 */
function toBox(rect, mayBeEmpty = false) {
  if (!rect || !(rect.width || rect.height || (mayBeEmpty && (rect.x || rect.y)))) return null;
  return /** @type {Box} */ ([rect.x, rect.y, rect.width, rect.height].map((n) => Math.round(n * 100) / 100));
}

/**
 * @param {Element} element
 * @returns {Trail}
 */
function trailOf(element) {
  return ancestry(element).map((node) => ({
    node,
    position: Array.prototype.indexOf.call(node.parentNode?.children ?? [], node),
  }));
}

/**
 * The like element that stands where a removed one stood.
 * @param {Trail} trail
 * @returns {Element | null}
 */
function successorOf(trail) {
  const kept = trail.findIndex(({ node }) => node.isConnected);
  /** @type {Element | undefined} */
  let at = trail[kept]?.node;
  for (const { node, position } of trail.slice(0, kept).reverse()) {
    const isLike = (/** @type {Element | undefined} */ other) =>
      other?.tagName === node.tagName &&
      other.classList[0] === node.classList[0] &&
      (other.id === node.id || !document.getElementById(node.id));
    /** @type {Element[]} */
    const children = [...(at?.children ?? [])];
    const likes = children.filter(isLike);
    at = isLike(children[position]) ? children[position] : likes.length === 1 ? likes[0] : undefined;
  }
  return at ?? null;
}

class Tracked {
  /** @type {Element[]} The node that now stands for each. */
  nodes = [];
  /** @type {(import("../../protocol").Tracked & {box: Box | null})[]} */
  table = [];
  /** @type {Trail[]} */
  #trails = [];
  /** @type {(string | null)[]} The inline style of each, when it was last measured. */
  #styles = [];
  /** @type {Set<number | null>} */
  #inner = new Set();
  #rects;
  #pressed;

  /**
   * @param {Map<Element, DOMRect>} rects Every element's box before the press.
   * @param {Element | null} pressed It may have no size, and be drawn by its `::before`.
   */
  constructor(rects, pressed) {
    this.#pressed = pressed;
    this.#rects = rects;
  }

  /**
   * @param {Element | null} element
   * @param {boolean} [optional] Whether it may be left out once many are tracked.
   * @returns {number | null}
   */
  add(element, optional = false) {
    if (!element) return null;
    const index = this.nodes.indexOf(element);
    if (index >= 0) return index;
    if (optional && this.nodes.length >= MAX_TRACKED) return null;
    this.nodes.push(element);
    this.#trails.push(trailOf(element));
    this.#styles.push(element.getAttribute("style"));
    this.table.push({
      name: describe(element),
      tag: element.localName,
      component: makerOf(element),
      box: toBox(this.#rects.get(element), element === this.#pressed),
      ...looksOf(element),
    });
    return this.nodes.length - 1;
  }

  /**
   * Adds an element that the app has changed. A layer with no size of its own shows its moves in what it holds.
   * @param {Element} element
   */
  addTouched(element) {
    this.add(element, true);
    const rect = this.#rects.get(element);
    if (!rect || toBox(rect)) return;
    const inner = [...element.querySelectorAll("*")].slice(0, MAX_SEARCHED);
    this.add(inner.find((one) => toBox(this.#rects.get(one))) ?? element.firstElementChild, true);
  }

  /**
   * Adds what a handle may resize or carry: its ancestors, and what stands beside it and them.
   * @param {Element | null} handle
   */
  addAround(handle) {
    for (const element of handle ? ancestry(handle).slice(0, -2).slice(0, LEVELS) : []) {
      for (const near of [element, element.previousElementSibling, element.nextElementSibling])
        this.add(near, true);
    }
  }

  /**
   * Adds what has a minimum size deep inside the panes, since that can hold a pane open.
   * @param {Element} handle
   */
  addInnerMinimums(handle) {
    const panes = ancestry(handle)
      .slice(0, -2)
      .slice(0, 3)
      .flatMap((element) => [element.previousElementSibling, element.nextElementSibling]);
    const inner = panes.flatMap((pane) => [...(pane?.querySelectorAll("*") ?? [])].slice(0, MAX_SEARCHED));
    const minimumOf = (/** @type {Element} */ element) => {
      const { minWidth, minHeight } = getComputedStyle(element);
      return Math.max(Number.parseFloat(minWidth) || 0, Number.parseFloat(minHeight) || 0);
    };
    const bounded = inner.filter((element) => minimumOf(element) > 2 * TOUCHING_PX);
    for (const element of bounded.sort((a, b) => minimumOf(b) - minimumOf(a)).slice(0, MAX_INNER)) {
      this.#inner.add(this.add(element, true));
    }
  }

  /**
   * Those that could hold a handle back: resized, or with an edge at one of its edges. Trying each costs a layout.
   * @param {number} handle
   * @param {"x" | "y"} axis
   */
  suspects(handle, axis) {
    const at = axis === "x" ? 0 : 1;
    const edgesOf = (/** @type {Element} */ node) => {
      const box = toBox(node.getBoundingClientRect());
      return box ? [box[at], box[at] + box[at + 2]] : [];
    };
    const own = edgesOf(this.nodes[handle]);
    return [...this.nodes.entries()].filter(([index, node]) => {
      const edges = edgesOf(node);
      const resized = Math.abs(edges[1] - edges[0] - Number(this.table[index].box?.[at + 2])) > 1;
      return (
        resized ||
        this.#inner.has(index) ||
        edges.some((edge) => own.some((other) => Math.abs(edge - other) <= TOUCHING_PX))
      );
    });
  }

  /** The boxes that differ from before the press, and which nodes have just been replaced or restyled. */
  measure() {
    /** @type {Record<number, Box | null>} */
    const boxes = {};
    const replaced = [];
    const styled = [];
    for (const index of this.nodes.keys()) {
      const successor = this.nodes[index].isConnected ? null : successorOf(this.#trails[index]);
      if (successor) {
        this.nodes[index] = successor;
        replaced.push(index);
      }
      const style = this.nodes[index].getAttribute("style");
      if (style !== this.#styles[index]) styled.push(index);
      this.#styles[index] = style;
      const box = toBox(this.nodes[index].getBoundingClientRect(), this.nodes[index] === this.#pressed);
      if (String(box) !== String(this.table[index].box)) boxes[index] = box;
    }
    return { boxes, replaced, styled };
  }
}

module.exports = { Tracked };
