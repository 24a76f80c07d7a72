// Knows, while an action is watched, whether the code that runs now was set off by it.
//
// Pages have no async context. So each known way into a task (input, timer, response) says whose
// it is, and that holds through the task's microtasks.

const { BACKGROUND } = require("../../shared/trail.cjs");
const { isTelemetry } = require("../../shared/telemetry.cjs");
const { family } = require("./family.cjs");

/** @typedef {import("../../shared/trail.cjs").Cause} Cause */

/**
 * @typedef {object} TrackedAction
 * @property {number} id
 * @property {string} input
 * @property {Cause} own
 * @property {Cause} unknown
 * @property {Map<unknown, string>} pending Work of the action's that is under way, with its name.
 * @property {Map<unknown, number>} later Its timers that are too long to wait for.
 * @property {[number, number, boolean][]} spans When code ran, and whether it was the action's.
 * @property {[number, string, boolean][]} requests Their times and addresses, and whether they were the action's.
 * @property {number} reached When its first input came, or 0.
 * @property {Event} [event] Its latest input.
 * @property {number} sent Its IPC messages to main.
 * @property {number} heard Those from main.
 * @property {number} paints How many more to wait for.
 * @property {boolean} repeats Whether it started a loop.
 * @property {() => void} wake
 */

const { setTimeout, clearTimeout, scheduler } = /** @type {any} */ (globalThis);
const postTask = scheduler?.postTask?.bind(scheduler);
const wall = Date.now;
/** @type {() => Event | undefined} A page's own `var event` takes the place of this getter. */
const runningEvent = Object.getOwnPropertyDescriptor(window, "event")?.get?.bind(window) ?? (() => undefined);
const MAX_SPANS = 400;

const state = {
  /** @type {TrackedAction | undefined} */
  action: undefined,
  /** When the page last scrolled, or asked for or ran a frame or a short timer: what may move an element. */
  stirred: 0,
  /** Runs before the cause changes, while what has happened can still be put down to the old one. */
  onLeave: () => {},
  /** Runs before code of the action's. */
  onOwn: () => {},
  /** Runs before a timer of the action's. */
  onTimer: () => {},
};
/** @type {Cause | undefined} */
let entered;
/** @type {Map<unknown, number>} */
const expiries = new Map();
/** @type {WeakMap<EventTarget, Cause | undefined>} Who asked for the next events of a request, port or worker. */
const askers = new WeakMap();
/** @type {Event | undefined} */
let lastEvent;
let since = 0;
let leaving = false;

/** @returns {Cause} */
function current() {
  if (!state.action) return BACKGROUND;
  // Outside the DOM, listeners run in the order in which they were added, so the app's may be before ours.
  const event = runningEvent();
  if (event !== lastEvent) {
    lastEvent = event;
    const asker = event?.target && askers.get(event.target);
    if (asker) switchTo(asker);
  }
  if (family.cause && family.toldBy !== state && family.cause !== entered) switchTo(family.cause);
  return entered ?? state.action.unknown;
}

/** @param {unknown} name Of what the running code uses: a channel, an address or a storage key. */
function isBookkeeping(name) {
  const listener = state.action?.event?.currentTarget;
  return isTelemetry(name, listener === window || listener === document);
}

/** @returns {boolean} Whether the cause is surely the watched action. */
function isOwn(cause = current()) {
  return cause.sure && cause.id === state.action?.id;
}

function closeSpan() {
  const { action } = state;
  if (entered?.sure && action && action.spans.length < MAX_SPANS)
    action.spans.push([since, wall(), isOwn(entered)]);
  entered = undefined;
}

function leave() {
  state.onLeave();
  closeSpan();
  family.cause = family.toldBy = undefined;
}

/** @param {Cause} cause Of the task that begins now. */
function enter(cause) {
  if (!state.action) return;
  if (entered && family.cause === entered && isOwn(entered) && isOwn(cause)) {
    // One callback of the action's after another, as in a frame.
    entered = family.cause = cause;
  } else {
    state.onLeave();
    switchTo(cause);
  }
  if (cause.trail.length && isOwn(cause)) state.onTimer();
}

/** @param {Cause} cause Of the task that is running. */
function switchTo(cause) {
  closeSpan();
  entered = cause.id === state.action?.id ? cause : BACKGROUND;
  family.cause = entered;
  family.toldBy = state;
  since = wall();
  if (isOwn(entered)) state.onOwn();
  if (leaving) return;
  leaving = true;
  const left = () => {
    leaving = false;
    leave();
  };
  if (postTask) postTask(left, { priority: "user-blocking" });
  else setTimeout(left);
}

/**
 * Have the action wait for something, if it is the action's.
 * @param {unknown} key
 * @param {Cause} cause
 * @param {string} name
 * @param {number} [ms] Give up after this, for an answer that may never come.
 */
function hold(key, cause, name, ms) {
  if (!isOwn(cause)) return;
  state.action?.pending.set(key, name);
  if (!ms) return;
  clearTimeout(expiries.get(key));
  expiries.set(key, setTimeout(release, ms, key));
}

/** @param {unknown} key */
function release(key) {
  const { action } = state;
  if (expiries.has(key)) clearTimeout(expiries.get(key));
  expiries.delete(key);
  action?.later.delete(key);
  if (action?.pending.delete(key)) action.wake();
}

module.exports = {
  state,
  askers,
  current,
  isOwn,
  isBookkeeping,
  runningEvent,
  enter,
  leave,
  hold,
  release,
  setTimeout,
  clearTimeout,
};
