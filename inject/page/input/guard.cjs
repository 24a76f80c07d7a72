// Checks the target at the instant of input. Between aiming and the event, a page may move an element,
// cover it, or reuse it for another row. Such an event is kept from the app, and the controller aims again.

const { listenOnWindow } = require("../installing.cjs");
const { editorOf } = require("./editors.cjs");
const { targetName } = require("./naming.cjs");
const { reusedRow, touch } = require("./rows.cjs");

const EVENTS = {
  press: "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" "),
  text: "keydown keypress keyup beforeinput textInput".split(" "),
  hover: ["pointermove"],
};
const FRAMES_TO_REDRAW = 3;
const FRAME_MS = 100;
const now = performance.now.bind(performance);
const { requestAnimationFrame, setTimeout } = globalThis;
/** In a frame whose sandbox allows no scripts, a callback never runs, and logs an error instead. */
const scripted = !matchMedia("(scripting: none)").matches;

/** @type {{element: WeakRef<Element>, rows: import("./rows.cjs").Row[]} | undefined} */
let aimed;
/** @type {{input: keyof typeof EVENTS, force: boolean, until: number, hit?: string, missed?: boolean} | undefined} */
let armed;

/** @param {Element} element The one that the action is meant for. */
function aimAt(element) {
  aimed = { element: new WeakRef(element), rows: touch(element) };
}

/** @param {Element} element A selector's match, just found. The page may have made it anew under the pointer. */
function follow(element) {
  if (armed && aimed?.element.deref() !== element) aimAt(element);
}

/** @returns {Element | undefined} The element aimed at, while it stands for the same thing. */
function target() {
  const element = aimed?.element.deref();
  return aimed && element?.isConnected && !reusedRow(element, aimed.rows) ? element : undefined;
}

/**
 * @param {any} event
 * @param {Element} element
 */
function reaches(event, element) {
  const path = event.composedPath();
  if (armed?.input === "text") {
    const field = editorOf(element)?.root ?? element.closest("label")?.control ?? element;
    return path.includes(field) || (path[0].isContentEditable && path[0].contains(field));
  }
  const control = element.closest("button, a, [role=button], [role=link]") ?? element;
  // While the pointer is captured, events go to another element than the one under it.
  const root = /** @type {Document} */ (element.getRootNode());
  return path.includes(control) || control.contains(root.elementFromPoint(event.clientX, event.clientY));
}

/** @param {Event} event The first of an input's events decides for the rest. */
function onInput(event) {
  if (!armed || armed.hit || !event.isTrusted || !EVENTS[armed.input].includes(event.type)) return;
  if (now() > armed.until) return;
  if (!armed.missed) {
    const element = target();
    const reached = element && reaches(event, element);
    // What a hover brings up may well cover its element, or replace it.
    armed.missed = armed.input === "hover" ? isLost() : !element || !(reached || armed.force);
    if (!armed.missed) armed.hit = targetName(reached ? element : event.composedPath()[0]);
  }
  if (armed.missed && armed.input !== "hover") {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function listen() {
  for (const type of scripted ? Object.values(EVENTS).flat() : []) listenOnWindow(type, onInput, true);
}

/**
 * Scrolls a row into view, and lets its list draw. Playwright would follow the element as that is reused
 * for row after row.
 * @param {any} element
 */
async function reveal(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const under = element.getRootNode().elementsFromPoint(x + width / 2, y + height / 2);
  if (under.includes(element) || width > innerWidth || height > innerHeight) return;
  element.scrollIntoViewIfNeeded();
  const after = element.getBoundingClientRect();
  for (let frame = 0; frame < FRAMES_TO_REDRAW && (after.x !== x || after.y !== y); frame++) {
    await new Promise((drawn) => {
      requestAnimationFrame(drawn);
      setTimeout(drawn, FRAME_MS);
    });
  }
}

/**
 * @param {{input: keyof typeof EVENTS, force: boolean, ms: number}} args
 * @param {Element} element
 * @returns {Promise<boolean>} False if the element is no longer the one of `aimAt`.
 */
async function arm({ input, force, ms }, element) {
  // Again, since document.open() removes every listener.
  listen();
  if (scripted && aimed?.rows.length && target() === element) await reveal(element);
  armed = target() === element ? { input, force, until: now() + ms } : undefined;
  return Boolean(armed);
}

/** @returns {boolean} Whether the element was reused before the input came, which is then kept back. */
function isLost() {
  if (!armed || armed.hit || !aimed?.element.deref()?.isConnected || target()) return false;
  armed.missed = true;
  return true;
}

function disarm() {
  const outcome = { missed: Boolean(armed?.missed), hit: armed?.hit, element: aimed?.element.deref() };
  armed = undefined;
  return outcome;
}

module.exports = { aimAt, arm, disarm, follow, isLost, listen };
