// Aims the cua_* tools at a place in this frame, and reads what they can prove their effect by.

const { fail } = require("../../shared/fail.cjs");
const { box, describe, focused } = require("../elements.cjs");
const { declared, listenOnWindow } = require("../installing.cjs");

const TYPED_INTO = /^(text|search|url|tel|email|password|number)$/;
const RECEIPTS = ["pointerup", "dragend", "keyup", "wheel"];
const counts = { receipts: 0, focuses: 0 };
const onReceipt = (/** @type {any} */ { key }) => /^(Shift|Control|Alt|Meta)$/.test(key) || counts.receipts++;
/** @type {WeakRef<Element> | undefined} */
let lastFocused;

/**
 * @param {any} element
 * @returns {Element[]} It and its ancestors, through shadow roots.
 */
const lineage = (element) =>
  element
    ? [element, ...lineage(element.assignedSlot ?? element.parentElement ?? element.parentNode?.host)]
    : [];

/** @param {{x: number, y: number}} point */
function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  for (;;) {
    const inner = element?.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === element) return element;
    element = inner;
  }
}

/** @param {any} element */
const takesText = (element) =>
  Boolean(element?.isContentEditable) ||
  element?.localName === "textarea" ||
  (element?.localName === "input" && TYPED_INTO.test(element.type));

/** @param {any} element */
function textOf(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: line breaks are part of the value
  return element.isContentEditable ? element.innerText.replace(/\n$/, "") : element.value;
}

/** @param {Element} element */
const isDisabled = (element) => element.matches(':disabled, [aria-disabled="true"]');

/**
 * @param {Element} element
 * @returns {{x: number, y: number}[]} Places in it, the middle first. A link that wraps has a hole there.
 */
function placesIn(element) {
  return [...element.getClientRects()].slice(0, 3).flatMap((rect) => {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [
      Math.min(rect.right, innerWidth) - left,
      Math.min(rect.bottom, innerHeight) - top,
    ];
    const shares = width > 0 && height > 0 ? [0.5, 0.15, 0.85] : [];
    return shares.flatMap((a) => shares.map((b) => ({ x: left + width * a, y: top + height * b })));
  });
}

/**
 * @param {{press: boolean}} args
 * @param {any} element
 * @returns {{x: number, y: number}} Where the pointer meets it.
 */
function aim({ press }, element) {
  if (press && isDisabled(element))
    fail("ERROR", "disabled", `${describe(element)} is disabled.`, "Do what enables it first.");
  // An iframe may itself be scrolled out of view, which its own hit tests do not tell.
  if (window !== top) element.scrollIntoViewIfNeeded();
  // A styled checkbox is often out of sight, and worked through its label.
  const parts = [element, ...(element.labels ?? [])];
  const find = () =>
    parts.flatMap(placesIn).find((at) => lineage(elementAt(at)).some((one) => parts.includes(one)));
  let place = find();
  if (!place) {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    place = find();
  }
  if (!place) {
    const [middle] = placesIn(element);
    const cover = middle && elementAt(middle);
    const name = describe(element);
    return cover
      ? fail("ERROR", "covered", `${name} is covered by ${describe(cover)}.`, "Close what covers it.")
      : fail("ERROR", "not_visible", `${name} is not visible.`, "Open what contains it first.");
  }
  return place;
}

/**
 * @param {{vertical: boolean, point: {x: number, y: number} | null}} args
 * @returns {Element | undefined} What scrolls at the point; else around the focus; else the largest.
 */
function scroller({ vertical, point }) {
  const scrolls = (/** @type {Element} */ one) =>
    (vertical ? one.scrollHeight > one.clientHeight : one.scrollWidth > one.clientWidth) &&
    (one === one.ownerDocument.scrollingElement ||
      /auto|scroll/.test(getComputedStyle(one)[vertical ? "overflowY" : "overflowX"]));
  if (point) return lineage(elementAt(point)).find(scrolls);
  const area = (/** @type {Element} */ one) => one.clientWidth * one.clientHeight;
  return (
    lineage(document.activeElement).find(scrolls) ??
    [...document.querySelectorAll("*")].filter(scrolls).sort((a, b) => area(b) - area(a))[0]
  );
}

/** @param {Parameters<typeof scroller>[0]} args */
function scrollArea(args) {
  const found = scroller(args);
  const isInner = found && found !== document.scrollingElement;
  return isInner ? box(found) : { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

/**
 * Chromium's own wheel waits for a frame, and a window that is not on the screen draws none.
 * @param {{point: {x: number, y: number}, dx: number, dy: number}} args
 */
function wheel({ point, dx, dy }) {
  const turn = {
    deltaX: dx,
    deltaY: dy,
    wheelDeltaX: -dx,
    wheelDeltaY: -dy,
    clientX: point.x,
    clientY: point.y,
  };
  const event = new WheelEvent("wheel", { ...turn, bubbles: true, cancelable: true, composed: true });
  const found = elementAt(point)?.dispatchEvent(event) && scroller({ vertical: dy !== 0, point });
  if (found) found.scrollBy({ left: dx, top: dy, behavior: "instant" });
}

/**
 * @param {{point: {x: number, y: number}}} args
 * @returns {number} It changes when anything around the point scrolls.
 */
const offset = ({ point }) =>
  lineage(elementAt(point)).reduce((sum, one) => sum + one.scrollLeft + one.scrollTop, 0);

function state() {
  // Adding a listener twice does nothing, and document.open() takes them all away.
  for (const type of RECEIPTS) listenOnWindow(type, onReceipt, { capture: true, passive: true });
  const focus = /** @type {any} */ (focused() ?? undefined);
  if (focus !== lastFocused?.deref()) counts.focuses++;
  lastFocused = focus && new WeakRef(focus);
  const editable = takesText(focus);
  return {
    ...counts,
    focus: focus ? describe(focus) : null,
    value: editable ? textOf(focus) : null,
    secret: focus?.type === "password",
    inFrame: focus?.localName === "iframe",
  };
}

/**
 * @param {{x: number, y: number}} point
 * @returns {"region" | "select" | "picker" | "file" | null} What lies there that is not the page's alone.
 */
function nativeAt(point) {
  const regions = document
    .elementsFromPoint(point.x, point.y)
    .map((one) => getComputedStyle(one).getPropertyValue("app-region"));
  if (regions.find((region) => /drag/.test(region)) === "drag") return "region";
  const element = /** @type {any} */ (elementAt(point));
  if (!element || isDisabled(element)) return null;
  if (element.localName === "select" && !element.multiple && element.size < 2) return "select";
  const { type } = element.closest("label")?.control ?? element;
  return type === "color" ? "picker" : type === "file" ? type : null;
}

/**
 * @param {unknown} _args
 * @param {any} element
 * @returns {import("../../protocol").Control}
 */
function control(_args, element) {
  const checked = element.getAttribute("aria-checked");
  const isBox = element.localName === "input" && /^(checkbox|radio)$/.test(element.type);
  const facts = { name: describe(element), locked: isDisabled(element) || element.readOnly === true };
  if (isBox || checked) return { ...facts, kind: "toggle", value: isBox ? String(element.checked) : checked };
  if (element.localName === "select") {
    const options = [...element.options].map(({ label, value }) => ({ label, value }));
    return { ...facts, kind: "select", value: element.value, options };
  }
  if (element.type === "file") return { ...facts, kind: "file", value: element.files[0]?.name ?? "" };
  const value = String(textOf(element) ?? "");
  const isField = element.isContentEditable || /^(input|textarea)$/.test(element.localName);
  return { ...facts, kind: isField ? "text" : null, value, type: element.type };
}

/**
 * @param {unknown} _args
 * @param {any} element
 * @returns {boolean} Whether it has the focus now.
 */
function focus(_args, element) {
  const has = () => element.getRootNode().activeElement === element;
  if (has()) return true;
  element.focus();
  // A field that a script focuses has its caret at the start.
  if (has() && takesText(element)) getSelection()?.modify("move", "forward", "documentboundary");
  return has();
}

const webviews = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("webview")]);

/** @param {any} webview */
function guest(webview) {
  const { x, y } = box(webview);
  const { clientLeft, clientTop, clientWidth: width, clientHeight: height } = webview;
  try {
    const inner = { x: x + clientLeft, y: y + clientTop, width, height };
    return [{ id: webview.getWebContentsId(), url: webview.getURL(), box: inner }];
  } catch {
    // It has no id until it is attached.
    return [];
  }
}

const commands = declared({
  "cua.aim": aim,
  "cua.scrollArea": scrollArea,
  "cua.wheel": wheel,
  "cua.offset": offset,
  "cua.state": state,
  "cua.nativeAt": nativeAt,
  "cua.control": control,
  "cua.focus": focus,
  "cua.toggle": (_args, element) => element.click(),
  "cua.guests": () => webviews().flatMap(guest),
  "cua.guestAt": (point) => document.elementFromPoint(point.x, point.y)?.localName === "webview",
  "cua.place": ({ pageId }) => ({
    pageId,
    title: document.title,
    bounds: [screenX, screenY + Math.max(outerHeight - innerHeight, 0), innerWidth, innerHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    ),
  }),
});

module.exports = { commands };
