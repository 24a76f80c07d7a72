// Knows, while an action is watched, whether the code that main runs now was set off by it.

const { createHook, executionAsyncResource } = require("node:async_hooks");
const { now } = require("../../shared/clock.cjs");
const { BACKGROUND, SHORT_MS, onward } = require("../../shared/trail.cjs");

/** @typedef {import("../../shared/trail.cjs").Cause} Cause */

/** The channel of the marks that precede an action's IPC messages. See preload/effects.cjs. */
const MARK = "electroscope:cause";

const AWAITED = /^(Timeout|FSREQ|FILEHANDLECLOSEREQ|PROCESSWRAP|ZLIB)|(?<!HTTPCLIENT)REQUEST$/;
const MAX_SPANS = 1000;

/** @type {WeakMap<object, Cause>} */
const causes = new WeakMap();
/** @type {{cause: Cause | undefined, resource: object} | undefined} */
let entered;

const state = {
  /** The watched action, or 0. */
  id: 0,
  /** @type {Map<number, {type: string, resource: any}>} Its timers, thread pool jobs and child processes. */
  work: new Map(),
  /** How many marked messages have come from windows. */
  received: 0,
  /** @type {Record<number, number>} How many have gone to each window. */
  told: {},
  /** Rises with each message that may be the action's. */
  activity: 0,
  /** @type {[number, number, boolean][]} When code of a known cause ran, and whether it was the action's. */
  spans: [],
};
/** @type {{cause: Cause, since: number} | undefined} */
let running;

/** @param {Cause | undefined} cause Of the code that runs from now on. */
function switchTo(cause) {
  const t = now();
  if (running && state.spans.length < MAX_SPANS) state.spans.push([running.since, t, running.cause.id > 0]);
  running = cause && { cause, since: t };
}

/** @returns {Cause | undefined} Undefined where it cannot be told. */
function current() {
  if (!state.id) return undefined;
  const resource = executionAsyncResource();
  if (entered?.resource === resource) return entered.cause;
  const cause = causes.get(resource);
  if (cause) return cause.id === state.id ? cause : BACKGROUND;
  return "_idleTimeout" in resource ? BACKGROUND : undefined;
}

/**
 * @template T
 * @param {Cause | undefined} cause
 * @param {() => T} work
 * @returns {T}
 */
function within(cause, work) {
  if (!state.id) return work();
  const outer = entered;
  entered = { cause, resource: executionAsyncResource() };
  const interrupted = running?.cause;
  switchTo(cause);
  try {
    return work();
  } finally {
    entered = outer;
    switchTo(interrupted);
  }
}

/** @returns {Cause} */
function own() {
  return { id: state.id, sure: true, trail: [] };
}

// Promise hooks slow every await, so the hook is on only while an action is watched.
const hook = createHook({
  /** @param {any} resource */
  init(asyncId, type, _trigger, resource) {
    let cause = current();
    // A socket outlives the action that opened it, and later carries the answers to others.
    if (!cause || /^(TCP|TLS|PIPE)WRAP/.test(type)) return;
    if (cause.id && type === "Timeout") cause = onward(cause, resource._onTimeout, resource._idleTimeout);
    causes.set(resource, cause);
    if (cause.id && AWAITED.test(type)) state.work.set(asyncId, { type, resource });
  },
  before: () => switchTo(current()),
  after(asyncId) {
    switchTo(undefined);
    const done = state.work.get(asyncId);
    // An interval's later ticks.
    if (done?.resource._repeat) causes.set(done.resource, BACKGROUND);
    // One compression calls back many times.
    if (done?.type !== "ZLIB") state.work.delete(asyncId);
  },
});

/** @returns {string[]} The action's work that is worth waiting for. */
function pending() {
  const names = [...state.work.values()].map(({ type, resource }) => {
    if (type === "PROCESSWRAP") return resource.hasRef() ? "child process of main" : "";
    // The synchronous forms make the same resources, but with no callback, and never call back.
    if (type.endsWith("REQUEST")) return resource.ondone ? "cryptography in main" : "";
    if (type === "ZLIB") return resource.buffer ? "compression in main" : "";
    if (type !== "Timeout") return "file operation in main";
    const waits = !resource._destroyed && resource.hasRef() && resource._idleTimeout <= SHORT_MS;
    return waits ? `timer of ${resource._idleTimeout} ms in main` : "";
  });
  return [...new Set(names)].filter(Boolean);
}

/** @param {number} id An action's, or 0 to stop watching. The same id goes on after a dialog. */
function watch(id) {
  if (id !== state.id) Object.assign(state, { id, work: new Map(), received: 0, told: {}, activity: 0 });
  state.spans = [];
  running = undefined;
  if (!id) return void hook.disable();
  hook.enable();
  // The link's socket: what the controller's commands set off from now on is the action's.
  causes.set(executionAsyncResource(), own());
}

module.exports = { MARK, state, current, within, own, pending, watch };
