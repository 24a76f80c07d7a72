// Tells who listens for pointer events, without wrapping addEventListener.

const { describe } = require("./naming.cjs");
const { dataOf } = require("../components/heap.cjs");
const { expando, propsOf } = require("../components/react/fibers.cjs");
const { ownListeners } = require("../installing.cjs");

/** @typedef {"down" | "move" | "up" | "leave" | "over" | "drop"} Kind */
/** @typedef {{listener: Function, useCapture: boolean, passive: boolean}} NativeListener */
/** @typedef {(target: EventTarget) => Record<string, NativeListener[]>} Lister */
/** @typedef {{kind: Kind, type: string, count: number, handler: unknown}} Listening */

/** @type {Record<Kind, string[]>} */
const EVENTS = {
  down: ["PointerDown", "MouseDown"],
  move: ["PointerMove", "MouseMove"],
  up: ["PointerUp", "MouseUp"],
  leave: ["PointerLeave", "MouseLeave", "PointerOut", "MouseOut"],
  over: ["DragOver"],
  drop: ["Drop"],
};

/** @type {Lister | null} */
let lister = null;

/**
 * Marks a listener as the agent's, so that it is not taken for the app's.
 * @param {(event: any) => unknown} listener
 */
function ours(listener) {
  ownListeners.add(listener);
  return listener;
}

/**
 * Keeps DevTools' `getEventListeners`, which only the console's command line is given.
 * @param {Lister} getEventListeners
 */
function borrowLister(getEventListeners) {
  lister = getEventListeners;
}

/** Whether native listeners can be seen in this frame. Without that, only React's handlers are known. */
function canList() {
  return lister !== null;
}

/**
 * Whether a listener is Playwright's or the agent's.
 * @param {EventTarget} target
 * @param {NativeListener} entry
 */
function isMachinery(target, { listener }) {
  return (
    ownListeners.has(listener) || (target === window && sourceOf(listener).includes("_hitTargetInterceptor"))
  );
}

/** @param {unknown} listener */
function sourceOf(listener) {
  return typeof listener === "function" ? Function.prototype.toString.call(listener) : "";
}

/**
 * How many of the listeners for one event are the app's. React binds a dispatcher to each phase on a root or
 * a portal's container, and marks the document either way; a class component's bound methods look the same.
 * @param {EventTarget} target
 * @param {NativeListener[]} entries
 */
function countOf(target, entries) {
  const found = entries.filter((entry) => !isMachinery(target, entry));
  const bound = found.filter(({ listener }) => sourceOf(listener).includes("[native code]"));
  const phases = new Set(bound.map(({ useCapture }) => useCapture));
  return found.length - (phases.size === 2 && expando(target, "_reactListening") ? 2 : 0);
}

/**
 * The app's newest listener. Vue wraps each, and keeps the app's function as its `value`.
 * @param {EventTarget} target
 * @param {NativeListener[]} entries
 */
function lastOf(target, entries) {
  const listener = entries.findLast((entry) => !isMachinery(target, entry))?.listener;
  return (listener && dataOf(listener, "value")) ?? listener;
}

/**
 * Svelte 5 listens at its root, and keeps an element's handlers on it: under a symbol, or in early versions by name.
 * @param {EventTarget} target
 * @param {string} type
 */
function delegatedBySvelte(target, type) {
  const key = Object.getOwnPropertySymbols(target).find(({ description }) => description === "events");
  const kept = key ? dataOf(target, key)?.[type] : dataOf(target, `__${type}`);
  const handler = Array.isArray(kept) ? kept[0] : kept;
  return typeof handler === "function" ? handler : null;
}

/**
 * @param {EventTarget} target
 * @returns {Listening[]}
 */
function listeningOn(target) {
  const native = lister?.(target) ?? {};
  const props = propsOf(target);
  /** @type {Listening[]} */
  const found = [];
  for (const [kind, names] of /** @type {[Kind, string[]][]} */ (Object.entries(EVENTS))) {
    for (const name of names) {
      const type = name.toLowerCase();
      const count = countOf(target, native[type] ?? []);
      if (count) found.push({ kind, type, count, handler: lastOf(target, native[type]) });
      const handler = props[`on${name}`] || props[`on${name}Capture`];
      if (handler) found.push({ kind, type: `on${name}`, count: 1, handler });
      const delegated = delegatedBySvelte(target, type);
      if (delegated) found.push({ kind, type: `on${type}`, count: 1, handler: delegated });
    }
  }
  return found;
}

/**
 * The events of other kinds of drag that the element waits for, and that a mouse will not bring it.
 * @param {Element | null} element
 */
function vainListeners(element) {
  if (!element) return [];
  const [native, props] = [lister?.(element) ?? {}, propsOf(element)];
  const names = element.closest("[draggable=true]") ? ["TouchStart"] : ["DragStart", "TouchStart"];
  return names
    .filter((name) => native[name.toLowerCase()] || props[`on${name}`])
    .map((name) => name.toLowerCase());
}

/**
 * The elements whose React handlers may be running, if the event is at a React root.
 * @param {Event} event
 */
function reactHandlersFor(event) {
  if (!event.currentTarget || !expando(event.currentTarget, "_reactListening")) return [];
  const prop = `on${event.type}${event.eventPhase === Event.CAPTURING_PHASE ? "capture" : ""}`;
  const handles = (/** @type {EventTarget} */ target) =>
    Object.entries(propsOf(target)).some(([name, value]) => value && name.toLowerCase() === prop);
  return event.composedPath().filter(handles);
}

/**
 * Whether the app listens for a press, a move or a release on any of these.
 * @param {EventTarget[]} targets
 */
function isListening(targets) {
  return targets.some((target) => listeningOn(target).some(({ kind }) => /down|move|up/.test(kind)));
}

/** The listeners that one drag has met. Steps refer to them by index. */
class Listeners {
  /** @type {{on: string, element: number | null, kind: Kind, type: string, added: number}[]} */
  table = [];
  /** @type {unknown[]} The function of each. */
  handlers = [];
  /** @type {Map<EventTarget, Map<string, number>>} */
  #indexes = new Map();
  /** @type {Map<EventTarget, Listening[]>} */
  #beforePress = new Map();
  #indexOfElement;

  /**
   * @param {Element[]} elements Those to compare with, once the press may have added listeners.
   * @param {(element: Element) => number | null} indexOfElement
   */
  constructor(elements, indexOfElement) {
    this.#indexOfElement = indexOfElement;
    for (const target of [...elements, document, window]) this.#beforePress.set(target, listeningOn(target));
  }

  /**
   * @param {Iterable<EventTarget>} targets
   * @param {Kind[]} kinds
   * @returns {number[]}
   */
  on(targets, kinds) {
    const found = [];
    for (const target of targets) {
      for (const now of listeningOn(target)) {
        if (kinds.includes(now.kind)) found.push(this.#index(target, now));
      }
    }
    return found;
  }

  /**
   * The listeners that an event does not get to, if it is stopped where it now is.
   * @param {Event} event
   */
  beyond(event) {
    const path = event.composedPath();
    const at = path.indexOf(/** @type {EventTarget} */ (event.currentTarget));
    const descends = event.eventPhase === Event.CAPTURING_PHASE;
    const missed = path.filter((target, index) => {
      const entries = (lister?.(target)[event.type] ?? []).filter((entry) => !isMachinery(target, entry));
      const bubbling = entries.every(({ useCapture }) => !useCapture);
      return descends ? index < at || bubbling : index > at && bubbling;
    });
    return this.on(missed, ["move", "up"]).filter((index) => this.table[index].type === event.type);
  }

  /** The move listeners that came with the press and are still there. */
  added() {
    return this.on(this.#beforePress.keys(), ["move"]).filter((index) => this.table[index].added);
  }

  /**
   * @param {EventTarget} target
   * @param {Listening} now
   */
  #index(target, { kind, type, count, handler }) {
    const before = this.#beforePress.get(target);
    const added = before ? Math.max(0, count - (before.find((old) => old.type === type)?.count ?? 0)) : 0;
    const indexes = this.#indexes.get(target) ?? new Map();
    this.#indexes.set(target, indexes);
    const key = `${type} ${added > 0}`;
    if (!indexes.has(key)) {
      const element = target instanceof Element ? target : null;
      const pageWide = !element || element === document.body || element === document.documentElement;
      const on = element ? describe(element) : target === window ? "window" : "document";
      indexes.set(key, this.table.length);
      this.handlers.push(handler);
      this.table.push({ on, element: pageWide ? null : this.#indexOfElement(element), kind, type, added });
    }
    return indexes.get(key);
  }
}

module.exports = {
  Listeners,
  borrowLister,
  canList,
  isListening,
  listeningOn,
  ours,
  reactHandlersFor,
  vainListeners,
};
