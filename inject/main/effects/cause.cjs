// Knows, while an action is watched, whether the code that main runs now was set off by it.

const { AsyncLocalStorage, createHook, executionAsyncResource } = require("node:async_hooks");
const { now } = require("../../shared/clock.cjs");
const { BACKGROUND, SHORT_MS, onward } = require("../../shared/trail.cjs");

/** @typedef {import("../../shared/trail.cjs").Cause} Cause */

/** The channel of the marks that say whose IPC messages are. See preload/effects.cjs. */
const MARK = "electroscope:cause";

const AWAITED = /^(Timeout|FSREQ|FILEHANDLECLOSEREQ|PROCESSWRAP|ZLIB)|(?<!HTTPCLIENT)REQUEST$/;
const MAX_SPANS = 1000;

/** @type {WeakMap<object, Cause>} Of timers, jobs and the like, but not of promises. */
const causes = new WeakMap();
/** @type {AsyncLocalStorage<Cause | undefined>} From Node 24 on, V8 hands this on to promises at no cost. */
const running = new AsyncLocalStorage();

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
  /** @type {[number, number, boolean][]} When errors and requests came, and whether they were the action's. */
  spans: [],
};

/** @returns {Cause | undefined} Undefined where it cannot be told. */
function current() {
  const cause = state.id ? running.getStore() : undefined;
  return cause && (cause.id === state.id ? cause : BACKGROUND);
}

/**
 * @template T
 * @param {Cause | undefined} cause
 * @param {() => T} work
 * @returns {T}
 */
function within(cause, work) {
  return state.id ? running.run(cause, work) : work();
}

/** @returns {number} The time for an error or a request, by which the controller will know whose it is. */
function stamp() {
  const [t, cause] = [now(), current()];
  if (cause && state.spans.length < MAX_SPANS) state.spans.push([t, t, cause.id > 0]);
  return t;
}

/** @returns {Cause} */
function own() {
  return { id: state.id, sure: true, trail: [] };
}

/** On only while an action is watched. Before Node 24.14 it hears of promises too, which slows every await. */
const hook = createHook({
  .../** @type {object} */ ({ trackPromises: false }),
  /** @param {any} resource */
  init(asyncId, type, _trigger, resource) {
    let cause = type === "PROMISE" ? undefined : current();
    // A socket outlives the action that opened it, and later carries the answers to others.
    if (!cause || /^(TCP|TLS|PIPE)WRAP/.test(type)) return;
    if (cause.id && type === "Timeout") cause = onward(cause, resource._onTimeout, resource._idleTimeout);
    causes.set(resource, cause);
    if (cause.id && AWAITED.test(type)) state.work.set(asyncId, { type, resource });
  },
  before() {
    const resource = executionAsyncResource();
    if (resource instanceof Promise) return;
    const cause = causes.get(resource) ?? ("_idleTimeout" in resource ? BACKGROUND : undefined);
    if (cause !== running.getStore()) running.enterWith(cause);
  },
  after(asyncId) {
    const done = state.work.get(asyncId);
    if (!done) return;
    // An interval's later ticks.
    if (done.resource._repeat) causes.set(done.resource, BACKGROUND);
    // One compression calls back many times.
    if (done.type !== "ZLIB") state.work.delete(asyncId);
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
  if (!id) {
    hook.disable();
    return running.disable();
  }
  hook.enable();
  // The link's socket: what the controller's commands set off from now on is the action's.
  causes.set(executionAsyncResource(), own());
  running.enterWith(own());
}

module.exports = { MARK, state, current, within, stamp, own, pending, watch };
