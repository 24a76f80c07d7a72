// Carries the cause from the code that asks for something to the code that gets the answer.

const { BACKGROUND, SHORT_MS, onward } = require("../../shared/trail.cjs");
const { state, askers, current, isOwn, isBookkeeping, enter, hold, release } = require("./cause.cjs");
const { isLong, longTimers, setFollowed } = require("./timers.cjs");
const { wrapAll } = require("../wrapping.cjs");

/** @typedef {import("../../shared/trail.cjs").Cause} Cause */

const { apply } = Reflect;
const { parse, stringify } = JSON;
const { then } = Promise.prototype;
const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
const wall = Date.now;
const REPLY_MS = 250;
const TICK_MS = 100;

/**
 * @param {string} set
 * @param {string} clear
 * @param {"timer" | "interval" | "frame" | "idle"} kind
 */
function carryTimer(set, clear, kind) {
  const isTimed = kind === "timer" || kind === "interval";
  // Timeouts and intervals share their ids, and either function clears both.
  const keyOf = (/** @type {unknown} */ id) => (isTimed ? id : `${kind} ${id}`);
  wrapAll({ window: set }, (original, receiver, args) => {
    const [callback] = args;
    if (typeof callback !== "function") return apply(original, receiver, args);
    const delay = typeof args[1] === "number" || typeof args[1] === "string" ? Number(args[1]) || 0 : 0;
    const own = isOwn();
    if (state.action && delay <= TICK_MS) state.stirred = wall();
    let cause = own ? onward(current(), callback, isTimed ? delay : kind) : current();
    /** @this {unknown} */
    args[0] = function (/** @type {unknown[]} */ ...given) {
      if (delay <= TICK_MS) state.stirred = wall();
      enter(cause);
      cause = BACKGROUND;
      if (own) release(keyOf(id));
      return apply(callback, this, given);
    };
    const id =
      isTimed && isLong(delay)
        ? setFollowed((given) => apply(original, receiver, given), args, delay, kind === "interval")
        : apply(original, receiver, args);
    if (own && state.action) {
      if (cause === BACKGROUND || kind === "interval") state.action.repeats ||= isTimed;
      if (delay > SHORT_MS) state.action.later.set(keyOf(id), delay);
      // A hidden page gets no frames, and a busy one is never idle.
      else hold(keyOf(id), cause, isTimed ? `timer of ${Math.round(delay)} ms` : "", isTimed ? 0 : 100);
    }
    return id;
  });
  wrapAll({ window: clear }, (original, receiver, args) => {
    if (state.action && typeof args[0] === "number") release(keyOf(args[0]));
    if (isTimed) longTimers.delete(typeof args[0] === "string" ? Number(args[0]) : args[0]);
    return apply(original, receiver, args);
  });
}

function carryTasks() {
  wrapAll({ Scheduler: "postTask" }, (original, receiver, args) => {
    const [callback, options] = args;
    if (typeof callback !== "function" || !isOwn()) return apply(original, receiver, args);
    const delay = Number(options?.delay) || 0;
    const cause = onward(current(), callback, delay);
    const task = () => {
      enter(cause);
      release(task);
      return callback();
    };
    // It may be aborted, and never run.
    if (delay <= SHORT_MS) hold(task, cause, "", delay + REPLY_MS);
    return apply(original, receiver, [task, options]);
  });
}

/**
 * @param {string} name
 * @returns {(original: Function, receiver: any, args: any[]) => unknown}
 */
function carryPromise(name) {
  return (original, receiver, args) => {
    const promise = apply(original, receiver, args);
    const cause = current();
    hold(promise, cause, name);
    const resume = () => {
      enter(cause);
      release(promise);
    };
    // A derived promise, so that a rejection which the app ignores stays unhandled.
    return apply(then, promise, [
      (/** @type {unknown} */ value) => {
        resume();
        return value;
      },
      (/** @type {unknown} */ error) => {
        resume();
        throw error;
      },
    ]);
  };
}

/**
 * Put a target's next events down to the code that runs now.
 * @param {EventTarget} target
 * @param {string} events The first one ends the wait.
 * @param {string} name
 * @param {number} [ms] For an answer that may never come, and may be no answer.
 */
function expectEvents(target, events, name, ms) {
  const types = events.split(" ");
  for (const type of askers.has(target) ? [] : types) {
    const onEvent = () => {
      const cause = askers.get(target);
      if (cause) enter(cause);
      if (type !== types[0] && type !== "error") return;
      if (ms) askers.set(target, undefined);
      release(target);
    };
    listen.call(target, type, onEvent, true);
  }
  if (!ms || !isOwn(askers.get(target) ?? BACKGROUND)) askers.set(target, current());
  hold(target, current(), name, ms);
}

/**
 * @param {Record<string, string>} table
 * @param {(receiver: any, result: any, args: any[]) => void} observe Runs after the call.
 * @param {"value" | "get" | "set"} [part]
 */
function after(table, observe, part) {
  const around = (
    /** @type {Function} */ original,
    /** @type {any} */ receiver,
    /** @type {any[]} */ args,
  ) => {
    const result = apply(original, receiver, args);
    observe(receiver, result, args);
    return result;
  };
  return wrapAll(table, around, part);
}

/** @type {Set<string>} Addresses, less their numbers and query, that the page fetches by itself. */
const habitual = new Set();

/** @param {any} address */
function noteRequest(address) {
  const given = address instanceof Request ? address.url : address instanceof URL ? address.href : address;
  if (typeof given !== "string") return;
  const { action } = state;
  const habit = given.slice(0, 200).replace(/\?.*|\d+/g, "");
  if (!current().id && habitual.size < 1000) habitual.add(habit);
  if (!action || action.requests.length > 200) return;
  // The trail was lost, in a lazy import say. A request that is new since the input takes it up again.
  if (!current().sure && action.reached && !habitual.has(habit)) enter(action.own);
  if (!current().sure) return;
  const link = Object.assign(document.createElement("a"), { href: given });
  action.requests.push([wall(), link.href.slice(0, 500), isOwn() && !isBookkeeping(given)]);
}

function carryRequests() {
  const fetched = carryPromise("");
  wrapAll({ window: "fetch" }, (original, receiver, args) => {
    noteRequest(args[0]);
    return fetched(original, receiver, args);
  });
  const body = { Response: "json text blob arrayBuffer formData bytes", ReadableStreamDefaultReader: "read" };
  wrapAll(body, carryPromise("response body"));
  after({ Navigator: "sendBeacon" }, (_navigator, _queued, args) => noteRequest(args[0]));
  /** @type {WeakMap<object, unknown>} */
  const addresses = new WeakMap();
  after({ XMLHttpRequest: "open" }, (request, _, args) => addresses.set(request, args[1]));
  after({ XMLHttpRequest: "send" }, (request) => {
    noteRequest(addresses.get(request));
    if (request.readyState !== 4) expectEvents(request, "loadend readystatechange load", "");
  });
}

/** React and others go on to the next task through a MessageChannel. */
function carryMessages() {
  /** @type {WeakMap<MessagePort, MessagePort>} */
  const peers = new WeakMap();
  const port = (/** @type {string} */ name) =>
    /** @type {Function} */ (Object.getOwnPropertyDescriptor(MessageChannel.prototype, name)?.get);
  const getters = [port("port1"), port("port2")];
  const pair = (/** @type {MessageChannel} */ channel) => {
    const [one, two] = getters.map((get) => get.call(channel));
    peers.set(one, two).set(two, one);
  };
  after({ MessageChannel: "port1 port2" }, pair, "get");
  after({ MessagePort: "postMessage" }, (sender) => {
    const peer = peers.get(sender);
    if (peer) expectEvents(peer, "message", "", REPLY_MS);
  });
  after({ Worker: "postMessage", WebSocket: "send" }, (target) => {
    if (isOwn()) expectEvents(target, "message", "", REPLY_MS);
  });
}

/** @param {unknown} message For preload/effects.cjs, whose world shares only the DOM with this one. */
function tellPreload(message) {
  dispatch.call(window, new CustomEvent("electroscope:preload", { detail: stringify(message) }));
}

/** @type {Map<number, Cause>} */
const invokes = new Map();

/** @param {Event} event */
function onPreload(event) {
  const { action } = state;
  if (!action) return;
  const { step, call, channel, id } = parse(/** @type {CustomEvent} */ (event).detail);
  const cause = current();
  if (step === "heard") {
    if (id === action.id) action.heard += 1;
    enter(id === action.id ? action.own : id === null ? action.unknown : BACKGROUND);
  } else if (step === "answered") {
    enter(invokes.get(call) ?? BACKGROUND);
    invokes.delete(call);
    release(call);
  } else if (cause.id) {
    if (call) invokes.set(call, cause);
    if (call) hold(call, cause, `invoke ${channel}`);
    // With no mark, main takes it and all that it sets off for background work.
    if (isBookkeeping(channel)) return;
    if (cause.sure) action.sent += 1;
    tellPreload({ mark: cause.sure ? cause.id : null });
  }
}

/** @param {boolean} watching */
function linkPreload(watching) {
  // Added each time, since document.open() removes every listener.
  listen.call(window, "electroscope:page", onPreload);
  tellPreload({ watching });
}

function install() {
  carryTimer("setTimeout", "clearTimeout", "timer");
  carryTimer("setInterval", "clearInterval", "interval");
  carryTimer("requestAnimationFrame", "cancelAnimationFrame", "frame");
  carryTimer("requestIdleCallback", "cancelIdleCallback", "idle");
  carryTasks();
  carryRequests();
  carryMessages();
  const promised = {
    Blob: "text arrayBuffer",
    Clipboard: "read readText write writeText",
    CacheStorage: "open",
    StorageManager: "getDirectory",
    FileSystemDirectoryHandle: "getFileHandle getDirectoryHandle",
    FileSystemFileHandle: "getFile createWritable",
    SubtleCrypto: "digest encrypt decrypt sign verify deriveKey deriveBits generateKey importKey",
  };
  wrapAll(promised, carryPromise("browser call"));
  after({ FileReader: "readAsText readAsDataURL readAsArrayBuffer readAsBinaryString" }, (reader) =>
    expectEvents(reader, "loadend load", "file read"),
  );
  const queries = "get getAll getAllKeys count openCursor";
  const stores = { IDBFactory: "open", IDBIndex: queries, IDBObjectStore: `${queries} put add delete clear` };
  after(stores, (_store, request) => state.action && expectEvents(request, "success error", "IndexedDB"));
  after({ IDBDatabase: "transaction" }, (_database, transaction) => {
    if (state.action) expectEvents(transaction, "complete", "IndexedDB", SHORT_MS);
  });
}

module.exports = { install, linkPreload, after };
