// Surveys the place of a press: what is hit, what looks like a handle, and what lies over or beside it.

const { allElements, ancestry } = require("../components/react/dom.cjs");
const { listeningOn } = require("./listeners.cjs");

/** @typedef {{x: number, y: number}} Point */

const NEARBY_PX = 200;
const THIN_PX = 16;
const BESIDE_PX = 24;
const X_CURSOR = /(col|ew|\be|\bw)-resize$/;
const Y_CURSOR = /(row|ns|\bn|\bs)-resize$/;
const NATIVE = "input, select, video, audio, iframe, webview, embed, object, img, a[href], [draggable=true]";
const SPLITTER_NAME = /splitter|resizer|sash|handle/i;

/**
 * The topmost element at a point, inside open shadow roots too.
 * @param {Point} point
 * @returns {Element | null}
 */
function hitAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/**
 * @param {Element | null} element
 * @param {Element} container
 */
function isWithin(element, container) {
  return element !== null && ancestry(element).includes(container);
}

/**
 * @param {DOMRect} rect
 * @param {Point} point
 */
function gapTo(rect, { x, y }) {
  return Math.hypot(Math.max(rect.left - x, 0, x - rect.right), Math.max(rect.top - y, 0, y - rect.bottom));
}

/** @param {Element} element */
function hearsPress(element) {
  return listeningOn(element).some(({ kind }) => kind === "down");
}

/**
 * What kind of handle the element looks like, and the axis that it works on, if only one.
 * @param {Element} element
 * @returns {{grip: "splitter" | "item" | null, axis: "x" | "y" | null}}
 */
function looksOf(element) {
  const { width, height } = element.getBoundingClientRect();
  const thin = Math.min(width, height) <= THIN_PX && Math.max(width, height) >= 3 * Math.min(width, height);
  const shape = thin ? (width < height ? "x" : "y") : null;
  const { cursor } = getComputedStyle(element);
  const parent = element.parentElement;
  // The cursor is inherited, and libraries set it on the whole page while a handle is hovered.
  const ownCursor = !parent || getComputedStyle(parent).cursor !== cursor ? cursor : "";
  const role = element.getAttribute("role");
  // A label is thin too.
  const isBar = () => hearsPress(element) && !/\p{L}/u.test(element.textContent ?? "");
  if (ownCursor.endsWith("-resize") && element !== document.body && parent) {
    return { grip: "splitter", axis: X_CURSOR.test(cursor) ? "x" : Y_CURSOR.test(cursor) ? "y" : null };
  }
  if (role === "separator" && (element.hasAttribute("aria-valuenow") || element.hasAttribute("tabindex"))) {
    return { grip: "splitter", axis: shape };
  }
  if (role === "slider") return { grip: "splitter", axis: null };
  // A thin bar may as well be a scrollbar's thumb or a slider's track, so its shape gives no axis.
  if (thin && (SPLITTER_NAME.test(element.className) || isBar())) return { grip: "splitter", axis: null };
  const carried = element.getAttribute("draggable") === "true" || /^(grab|grabbing|move)$/.test(ownCursor);
  const announced = /sortable|draggable/.test(element.getAttribute("aria-roledescription") ?? "");
  return { grip: carried || announced ? "item" : null, axis: null };
}

/**
 * Whether two elements are parts of one thing: a slider's knob and its ripple, or an SVG shape and its label.
 * @param {Element} aimed
 * @param {Element} pressed
 */
function areOne(aimed, pressed) {
  const label = pressed.closest("g > text");
  if (label?.parentNode === aimed.parentNode) return true;
  const [own, other] = [aimed, pressed].map((part) => ancestry(part).find((around) => looksOf(around).grip));
  return own !== undefined && own === other;
}

/**
 * Whether a point is on the corner by which the browser itself resizes an element.
 * @param {Element | null} element
 * @param {Point} point
 */
function isResizeCorner(element, { x, y }) {
  if (!element) return false;
  const { resize, overflow, direction } = getComputedStyle(element);
  const { left, right, bottom } = element.getBoundingClientRect();
  const across = direction === "rtl" ? x - left : right - x;
  return resize !== "none" && overflow !== "visible" && Math.max(across, bottom - y) <= THIN_PX + 2;
}

/**
 * Whether the browser itself may answer a press there: on a control, a frame, a scroll bar or what it can carry.
 * @param {Element[]} line The pressed element and those around it.
 * @param {Point} point
 */
function isBrowsers(line, point) {
  const nearScrollBar = (/** @type {Element} */ element) => {
    const { left, right, bottom } = element.getBoundingClientRect();
    const scrolls = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
    const [width, height] =
      element === document.scrollingElement ? [innerWidth, innerHeight] : [right, bottom];
    return scrolls && Math.min(point.x - left, width - point.x, height - point.y) <= BESIDE_PX;
  };
  const isNative = (/** @type {Element} */ element) =>
    element.matches(NATIVE) || isResizeCorner(element, point) || nearScrollBar(element);
  return line.some(isNative);
}

/**
 * Whether a point is in text that is there to be selected: a field's, an editor's, or under a text cursor.
 * @param {Element | null} element
 * @param {Point} point
 */
function isText(element, point) {
  if (!(element instanceof HTMLElement)) return false;
  if (element.isContentEditable || getComputedStyle(element).cursor === "text") return true;
  const range = new Range();
  range.selectNodeContents(element);
  const isProse = element.closest("p, pre, code, blockquote, article, h1, h2, h3") !== null;
  return isProse && [...range.getClientRects()].some((rect) => gapTo(rect, point) <= 4);
}

/**
 * The part of the element's box that the window and scrolling ancestors leave in view.
 * @param {Element} element
 */
function visibleRect(element) {
  let { left, top, right, bottom } = element.getBoundingClientRect();
  const clips = [new DOMRect(0, 0, innerWidth, innerHeight)];
  for (const ancestor of ancestry(element).slice(1, -2)) {
    if (/auto|scroll/.test(getComputedStyle(ancestor).overflow)) clips.push(ancestor.getBoundingClientRect());
  }
  for (const clip of clips) {
    [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
    [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
  }
  return right >= left && bottom >= top ? new DOMRect(left, top, right - left, bottom - top) : null;
}

/**
 * Where to press an element: the middle of what shows, or the nearest whole pixel that hits a thin one.
 * @param {Element} element
 * @param {boolean} scroll Whether to bring it into view first.
 * @returns {Point & {inView: boolean}}
 */
function aimAt(element, scroll) {
  if (scroll && !visibleRect(element)) {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }
  const visible = visibleRect(element);
  const rect = visible ?? element.getBoundingClientRect();
  const middle = { x: Math.floor(rect.left + rect.width / 2), y: Math.floor(rect.top + rect.height / 2) };
  const across = rect.width < rect.height ? "x" : "y";
  const tries = [0, 1, -1, 0.5, 2, -2, 3, -3].map((by) => ({ ...middle, [across]: middle[across] + by }));
  const hit = tries.find((point) => isWithin(hitAt(point), element));
  return { ...(hit ?? middle), inView: Boolean(hit || visible) };
}

/**
 * A point of the element that nothing covers.
 * @param {Element} element
 * @returns {Point | null}
 */
function freePointOf(element) {
  const rect = visibleRect(element);
  if (!rect) return null;
  const shares = [0.5, 0.25, 0.75, 0.1, 0.9];
  const points = shares.flatMap((u) =>
    shares.map((v) => ({
      x: Math.floor(rect.left + rect.width * u),
      y: Math.floor(rect.top + rect.height * v),
    })),
  );
  return points.find((point) => isWithin(hitAt(point), element)) ?? null;
}

/**
 * The positioned pseudo-element by which an element takes presses that are meant for one inside it.
 * @param {Element} element
 */
function coveringPseudo(element) {
  const covers = (/** @type {string} */ pseudo) => {
    const { content, position, pointerEvents } = getComputedStyle(element, pseudo);
    return content !== "none" && /absolute|fixed/.test(position) && pointerEvents !== "none";
  };
  return ["::after", "::before"].find(covers) ?? "";
}

/**
 * Whether a press at a point would hit an element, if nothing lay over it.
 * @param {Element} element
 * @param {Point} point
 */
function liesAt(element, { x, y }) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return root.elementsFromPoint(x, y).some((found) => element.contains(found));
}

/**
 * The ancestor whose `overflow` cuts an element off at a point.
 * @param {Element} element
 * @param {Point} point
 */
function clipperOf(element, point) {
  const clips = (/** @type {Element} */ ancestor) =>
    getComputedStyle(ancestor).overflow !== "visible" && gapTo(ancestor.getBoundingClientRect(), point) > 0;
  return ancestry(element).slice(1, -2).find(clips) ?? null;
}

/**
 * The element that makes a point move the window. Chromium adds and subtracts regions in document order,
 * whatever lies on top.
 * @param {Map<Element, DOMRect>} rects
 * @param {Point} point
 */
function windowRegionAt(rects, point) {
  const regionOf = (/** @type {Element} */ element) =>
    getComputedStyle(element).getPropertyValue("app-region");
  let region = null;
  for (const [element, rect] of rects) {
    if (gapTo(rect, point) > 0 || point.x >= rect.right || point.y >= rect.bottom) continue;
    if (getComputedStyle(element).visibility !== "visible") continue;
    if (regionOf(element) === "drag") region = element;
    else if (regionOf(element) === "no-drag") region = null;
  }
  while (region?.parentElement && regionOf(region.parentElement) === "drag") region = region.parentElement;
  return region;
}

/**
 * The handle nearest to a point, other than the pressed element and those around it.
 * @param {Map<Element, DOMRect>} rects
 * @param {Point} point
 * @param {Element[]} pressedLine
 */
function nearestGrip(rects, point, pressedLine) {
  const near = [...rects]
    .filter(([element, rect]) => (rect.width || rect.height) && !pressedLine.includes(element))
    .map(([element, rect]) => ({ element, gap: gapTo(rect, point) }))
    .filter(({ gap }) => gap <= NEARBY_PX)
    .sort((a, b) => a.gap - b.gap);
  const isGrip = (/** @type {Element} */ element) =>
    looksOf(element).grip && element.checkVisibility?.({ visibilityProperty: true }) !== false;
  return near.slice(0, 500).find(({ element }) => isGrip(element))?.element ?? null;
}

/**
 * What listens for a press under elements that paint nothing and do not listen: a chart under a caption's padding.
 * @param {Point} point
 * @param {Element[]} pressedLine
 */
function surfaceUnder({ x, y }, pressedLine) {
  const isClear = (/** @type {Element} */ element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const isBox = element instanceof HTMLElement && !element.matches(`${NATIVE}, canvas, button, textarea`);
    return isBox && backgroundImage === "none" && backgroundColor === "rgba(0, 0, 0, 0)";
  };
  const own = (/** @type {Element[]} */ line, /** @type {Element[]} */ other) =>
    line.filter((element) => !other.includes(element));
  for (const element of document.elementsFromPoint(x, y)) {
    const line = ancestry(element);
    if (own(line, pressedLine).some(hearsPress))
      return own(pressedLine, line).some(hearsPress) ? null : element;
    if (!isClear(element)) break;
  }
  return null;
}

/**
 * The handle at an edge of a pane.
 * @param {Element | null} [pane]
 */
function gripOf(pane) {
  const around = pane ? [pane, pane.nextElementSibling, pane.previousElementSibling, ...pane.children] : [];
  return around.find((element) => element && looksOf(element).grip) ?? null;
}

/**
 * @param {Point} press
 * @param {Element | null} aimed The element that the caller named, if any.
 * @param {Element | null} [detect] The element that the caller expects to change.
 */
function survey(press, aimed, detect) {
  /** @type {Map<Element, DOMRect>} */
  const rects = new Map();
  for (const element of allElements()) rects.set(element, element.getBoundingClientRect());
  const pressed = hitAt(press);
  const line = pressed ? ancestry(pressed) : [];
  const inner = line.slice(0, -2).slice(0, 8);
  const grip = inner.find((element) => looksOf(element).grip) ?? null;
  const meant = () => {
    const nearest = nearestGrip(rects, press, line);
    if (grip || (nearest && gapTo(nearest.getBoundingClientRect(), press) <= BESIDE_PX)) return nearest;
    return pressed ? (surfaceUnder(press, line) ?? nearest) : (nearest ?? gripOf(detect));
  };
  return { rects, pressed, grip, nearby: aimed ? null : meant(), region: windowRegionAt(rects, press) };
}

/**
 * Whether a press is meant for the page in an iframe, and not for a handle of this page under or beside it.
 * @param {Point} point
 */
function entersFrame(point) {
  const hit = hitAt(point);
  // A webview holds an iframe too, whose page is another window's.
  if (hit?.localName !== "iframe" || ancestry(hit)[1]?.localName === "webview") return false;
  const { nearby } = survey(point, null);
  return !nearby || gapTo(nearby.getBoundingClientRect(), point) > BESIDE_PX;
}

module.exports = {
  aimAt,
  areOne,
  clipperOf,
  coveringPseudo,
  entersFrame,
  freePointOf,
  gapTo,
  hitAt,
  isBrowsers,
  isResizeCorner,
  isText,
  isWithin,
  liesAt,
  looksOf,
  survey,
};
