// Finds what holds a handle that has stopped short.

const { allElements, ancestry } = require("../components/react/dom.cjs");

/** @typedef {"x" | "y"} Axis */

const SIZE = /** @type {const} */ ({ x: "width", y: "height" });
const OFFSET = /^(left|right|top|bottom|inset)/;
const MIN_RULER_PX = 50;
const THUMB_LEVELS = 4;
const SIZING_STYLE = /^(width|height|flex|left|right|top|bottom|inset|grid-template|transform|translate|--)/;

/**
 * @param {Element} element
 * @param {Axis} axis
 */
function middleOf(element, axis) {
  const rect = element.getBoundingClientRect();
  // A page that overflows is scrolled back by a trial that shortens it.
  return (axis === "x" ? scrollX : scrollY) + rect[axis] + rect[SIZE[axis]] / 2;
}

/**
 * Measures with one property overridden. An animation does that with no DOM mutation and no transition, and
 * it is gone before the next frame, so no observer of the app's fires.
 * @template T
 * @param {Element} element
 * @param {string} property
 * @param {string} value
 * @param {() => T} measure
 */
function whileOverridden(element, property, value, measure) {
  const key = property.startsWith("--")
    ? property
    : property.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
  const animation = element.animate({ [key]: [value, value] }, { duration: 1000 });
  try {
    return measure();
  } finally {
    animation.cancel();
  }
}

/**
 * Whether the element's size is what a `min-` or `max-` property says.
 * @param {Element} element
 * @param {Axis} axis
 * @param {string} value
 */
function isAt(element, axis, value) {
  const size = Number.parseFloat(getComputedStyle(element)[SIZE[axis]]);
  const room = element.parentElement?.[axis === "x" ? "clientWidth" : "clientHeight"] ?? 0;
  const limit = Number.parseFloat(value) * (value.endsWith("%") ? room / 100 : 1);
  return limit > 0 && Math.abs(size - limit) < 0.6;
}

/**
 * The CSS limits that hold the handle: `frees` is how far it moves once that one limit is lifted.
 * @param {Element} handle
 * @param {[index: number, element: Element][]} suspects
 * @param {Axis} axis
 */
function cssLimits(handle, suspects, axis) {
  const size = SIZE[axis];
  const scrollBack = keepScroll();
  const here = middleOf(handle, axis);
  const found = [];
  for (const [index, element] of suspects) {
    if (!element.isConnected) continue;
    const inFlex = element.parentElement && getComputedStyle(element.parentElement).display.includes("flex");
    const style = getComputedStyle(element);
    const trials = {
      [`max-${size}`]: "none",
      [`min-${size}`]: "0px",
      "flex-shrink": "0",
      "flex-basis": "auto",
    };
    for (const [property, lifted] of Object.entries(trials)) {
      const value = style.getPropertyValue(property);
      const isFlex = property.startsWith("flex");
      if (value === lifted || (isFlex && !inFlex)) continue;
      const frees = whileOverridden(element, property, lifted, () => middleOf(handle, axis) - here);
      const reached = !isFlex && isAt(element, axis, value);
      if (reached || Math.abs(frees) > 0.5) found.push({ element: index, property, value, frees, reached });
    }
  }
  scrollBack();
  return found;
}

/** A trial layout can shorten what scrolls, which would move its scroll position for good. */
function keepScroll() {
  const scrolled = [...allElements()]
    .filter((element) => element.scrollTop || element.scrollLeft)
    .map((element) => ({ element, top: element.scrollTop, left: element.scrollLeft }));
  return () => {
    for (const { element, top, left } of scrolled) {
      if (element.scrollTop !== top || element.scrollLeft !== left)
        element.scrollTo({ top, left, behavior: "instant" });
    }
  };
}

/**
 * How far the handle moves while a property has another value.
 * @param {Element} handle
 * @param {Axis} axis
 * @param {Element} element
 * @param {string} property
 * @param {string} value
 */
function tryValue(handle, axis, element, property, value) {
  const [scrollBack, here] = [keepScroll(), middleOf(handle, axis)];
  const moved = whileOverridden(element, property, value, () => middleOf(handle, axis) - here);
  scrollBack();
  return moved;
}

/**
 * The inline sizes and positions that the app wrote during the drag.
 * @param {Element[]} elements
 * @param {(element: Element) => string} originalStyle
 */
function writtenStyles(elements, originalStyle) {
  return elements.flatMap((element, index) => {
    const before = originalStyle(element);
    const { style } = /** @type {HTMLElement} */ (element);
    return (style?.cssText ?? "").split(";").flatMap((declaration) => {
      const [, property, value] = /^\s*([\w-]+)\s*:\s*(.*?)\s*$/.exec(declaration.replace(/\s+/g, " ")) ?? [];
      const isNew = property && SIZING_STYLE.test(property) && !before.includes(declaration.trim());
      if (!isNew) return [];
      const inert = OFFSET.test(property) && getComputedStyle(element).position === "static";
      return [{ element: index, property, value, inert }];
    });
  });
}

/**
 * The range that a separator or slider announces.
 * @param {Element} handle
 */
function announcedRange(handle) {
  const [min, now, max] = ["min", "now", "max"].map((name) =>
    Number.parseFloat(handle.getAttribute(`aria-value${name}`) ?? ""),
  );
  if (Number.isNaN(now)) return null;
  const slider = handle.getAttribute("role") === "slider";
  const [low, high] = [min, max].map((bound) => (Number.isNaN(bound) ? null : bound));
  const thumbs = ancestry(handle)
    .slice(0, slider ? THUMB_LEVELS : 0)
    .map((element) => [...element.querySelectorAll("[role=slider]")].filter((thumb) => thumb !== handle))
    .find((found) => found.length);
  const others = (thumbs ?? []).map((thumb) => Number(thumb.getAttribute("aria-valuenow")) || 0);
  return { now, min: low, max: high, slider, others };
}

/**
 * Window pixels for each unit of the handle's container, under transforms, `zoom` and a `viewBox`.
 * @param {Element} handle
 */
function scaleAround(handle) {
  for (const element of ancestry(handle).slice(1)) {
    const matrix = element instanceof SVGGraphicsElement && element.getScreenCTM();
    if (matrix) return Math.hypot(matrix.a, matrix.b);
    // `offsetWidth` is rounded, so a narrow element is a poor measure.
    if (element instanceof HTMLElement && element.offsetWidth >= MIN_RULER_PX) {
      return element.getBoundingClientRect().width / element.offsetWidth;
    }
  }
  return 1;
}

/**
 * The nearest element around the handle that a style scales, and that style.
 * @param {Element} handle
 */
function scalerOf(handle) {
  for (const element of ancestry(handle).slice(1)) {
    const { transform, scale, zoom } = getComputedStyle(element);
    const { a, b } = new DOMMatrix(transform);
    const factors = { transform: Math.hypot(a, b), scale: Number.parseFloat(scale), zoom: Number(zoom) };
    const [property, factor] = Object.entries(factors).find(([, by]) => Math.abs(by - 1) > 0.01) ?? [];
    if (property) return { element, property, value: String(factor) };
  }
  return null;
}

module.exports = { announcedRange, cssLimits, scaleAround, scalerOf, tryValue, writtenStyles };
