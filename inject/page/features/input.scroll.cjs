// Scrolls what the browser scrolls, and watches the wheel for a view that scrolls by itself.

const { declared } = require("../installing.cjs");

/** @typedef {{x: number | null, y: number | null, dx: number, dy: number}} Move */

const page = () => document.scrollingElement ?? document.documentElement;
/** @type {(() => boolean) | undefined} Ends the watch, and tells whether the page used the wheel. */
let endWatch;

/** @param {Element} element */
const rangeOf = (element) => ({
  x: element.scrollWidth - element.clientWidth,
  y: element.scrollHeight - element.clientHeight,
});

/**
 * @param {Element} element
 * @param {Move} move
 * @returns {boolean} Whether the browser scrolls it, that way, for a user.
 */
function scrolls(element, { x, y, dx, dy }) {
  const { overflowX, overflowY } = getComputedStyle(element);
  const range = rangeOf(element);
  const allows = (/** @type {string} */ overflow) => element === page() || /auto|scroll/.test(overflow);
  return (
    ((x !== null || dx !== 0) && range.x > 0 && allows(overflowX)) ||
    ((y !== null || dy !== 0) && range.y > 0 && allows(overflowY))
  );
}

/**
 * @param {Element} element
 * @returns {{point: {x: number, y: number}, under: Element[]} | undefined} The middle of its part that is
 *   on screen, and its descendants there, innermost first. Nothing if a wheel there would not reach it.
 */
function middleOf(element) {
  const whole = new DOMRect(0, 0, innerWidth, innerHeight);
  const { left, top, right, bottom } = element === page() ? whole : element.getBoundingClientRect();
  const point = {
    x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  };
  const under = [];
  let node = /** @type {Document} */ (element.getRootNode()).elementFromPoint(point.x, point.y);
  for (; node && node !== element; node = node.parentElement) under.push(node);
  return node ? { point, under } : undefined;
}

/**
 * Scrolls the element, or the scroller that it wraps.
 * @param {Move} move
 * @param {Element} [element]
 */
function scroll(move, element = page()) {
  const inner = scrolls(element, move)
    ? undefined
    : middleOf(element)?.under.findLast((one) => scrolls(one, move));
  const scroller = rangeOf(element).x || rangeOf(element).y ? element : (inner ?? element);
  const at = () => ({ x: scroller.scrollLeft, y: scroller.scrollTop });
  const before = at();
  const to = { left: (move.x ?? before.x) + move.dx, top: (move.y ?? before.y) + move.dy };
  // Instant, or `scroll-behavior: smooth` would leave it under way when it is read back.
  scroller.scrollTo({ ...to, behavior: "instant" });
  return { before, after: at(), max: rangeOf(scroller) };
}

/**
 * @param {{dx: number, dy: number}} by
 * @param {Element} [element]
 * @returns {{x: number, y: number} | null} Where to turn the wheel, unless the browser scrolls the element.
 */
function watchWheel({ dx, dy }, element = page()) {
  endWatch?.();
  const native = (/** @type {Element} */ one) => scrolls(one, { x: null, y: null, dx, dy });
  if (native(element)) return null;
  if (!middleOf(element))
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const middle = middleOf(element);
  if (!middle || middle.under.some(native)) return null;
  let [heard, unused, changed] = [0, 0, false];
  const first = () => heard++;
  const last = (/** @type {Event} */ event) => {
    if (!event.defaultPrevented) unused++;
    // Or the browser would scroll something else, around the element.
    event.preventDefault();
  };
  const observer = new MutationObserver(() => {
    changed ||= heard > 0;
  });
  observer.observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener("wheel", first, { capture: true, passive: true });
  addEventListener("wheel", last, { passive: false });
  endWatch = () => {
    endWatch = undefined;
    observer.disconnect();
    removeEventListener("wheel", first, true);
    removeEventListener("wheel", last);
    return changed || unused < heard;
  };
  return middle.point;
}

const commands = declared({
  scroll,
  "wheel.watch": watchWheel,
  "wheel.used": () => endWatch?.() ?? false,
});

module.exports = { commands };
