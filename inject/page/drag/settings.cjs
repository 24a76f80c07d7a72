// Finds the props, options and attributes that are in force around a drag, wherever a library keeps them.

const { componentsOf } = require("../components/adapters.cjs");
const { dataOf, heap } = require("../components/heap.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { now } = require("./deferred.cjs");

/** @typedef {import("../../protocol").Setting["side"]} Side */
/** @typedef {(name: string, value: any, side: Side, within: string) => void} Visit */

const DEPTH = 4;
const MAX_KEYS = 200;
const MAX_VISITS = 60_000;
const MAX_SCAN_MS = 1500;
const MAX_COMPONENTS = 30;
const MAX_SETTINGS = 200;
const MAX_FUNCTIONS = 40;
/** The frameworks' own trees lead everywhere. Their props come through the adapters. */
const FRAMEWORK_KEY = /^(__react|__v|_vnode|_reactListening|__svelte)/;
const FRAMEWORK_MARKS = [
  "memoizedProps",
  "$$typeof",
  "__v_isVNode",
  "subTree",
  "_reactInternals",
  "_reactName",
];

/** @type {(name: string) => string} `data-max-size`, `_maxSize` and `MAX_SIZE` are one name. */
const plain = (name) => name.replace(/^data-|[-_$]/g, "").toLowerCase();

/** @type {(value: unknown) => value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * Whether a value may be looked into. A window of another origin, and a revoked proxy, throw at any question.
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
function isOpen(value) {
  try {
    if (!isObject(value) || value instanceof EventTarget) return false;
    return !Object.getOwnPropertyDescriptor(value, "window")?.get;
  } catch {
    return false;
  }
}

/** @param {object} object */
function entriesOf(object) {
  if (ArrayBuffer.isView(object) || (Array.isArray(object) && object.length > MAX_KEYS)) return [];
  const own = Object.keys(object);
  // Options may be inherited from a plain object, which unlike a class's prototype has no constructor.
  const base = Object.getPrototypeOf(object);
  const inherited = base && !Object.hasOwn(base, "constructor") ? Object.keys(base) : [];
  return [...own, ...inherited.filter((key) => !Object.hasOwn(object, key))]
    .slice(0, MAX_KEYS)
    .map((key, n) => /** @type {[string, any]} */ ([key, dataOf(n < own.length ? object : base, key)]));
}

class Surroundings {
  /** @type {Map<unknown, Side>} */
  #sides = new Map();
  /** @type {Map<string, Side>} The ids and keys by which an entry of a list may stand for an element. */
  #ids = new Map();
  /** @type {Map<unknown, Side>} */
  #selectors = new Map();
  /** @type {Element[]} */
  #starts;
  #closures;

  /**
   * @param {Element | null} pressed
   * @param {Element | null} target What lay under the drag's end.
   * @param {Element[]} panes
   * @param {[holder: object, listensOn: EventTarget][]} closures
   */
  constructor(pressed, target, panes, closures) {
    this.#closures = closures;
    const [from, to] = [pressed, target].map((element) => (element ? ancestry(element) : []));
    this.pressed = pressed;
    this.#starts = [pressed, target, ...panes].filter((element) => element !== null);
    for (const element of panes) this.#sides.set(element, "pane");
    for (const element of to) this.#sides.set(element, "target");
    for (const element of from) this.#sides.set(element, to.includes(element) ? "shared" : "handle");
    for (const element of [...to, ...from]) {
      const side = this.#sides.get(element) ?? "shared";
      const ids = [...element.attributes].filter(({ name }) => /(id|key)$/.test(name));
      for (const { value } of ids) this.#ids.set(value, side);
      if (element === document.body || element === document.documentElement) this.#sides.delete(element);
    }
    // Some libraries know an element only by a selector.
    for (const [element, side] of /** @type {[Element, Side][]} */ ([...this.#sides])) {
      for (const name of [`#${element.id}`, ...[...element.classList].map((token) => `.${token}`)]) {
        const isBoth = (this.#selectors.get(name) ?? side) !== side;
        if (name.length > 1) this.#selectors.set(name, isBoth ? "shared" : side);
      }
    }
    for (const { key, element } of pressed ? componentsOf(pressed) : []) {
      if (key) this.#ids.set(key.replace(/^\.\$/, ""), this.#sides.get(element) ?? "shared");
    }
  }

  /**
   * Whose an entry of a list is, if an element has its id.
   * @param {object} entry
   * @returns {Side | null}
   */
  sideOfEntry(entry) {
    const id = ["id", "i", "key"].map((key) => dataOf(entry, key)).find((value) => value !== undefined);
    return id === undefined || isObject(id) ? null : (this.#ids.get(String(id)) ?? null);
  }

  /** @returns {[holder: object, side: Side][]} The objects that belong to the elements, nearest first. */
  #holders() {
    const elements = /** @type {[Element, Side][]} */ ([...this.#sides]).reverse();
    /** @type {[object, Side][]} */
    const holders = [];
    for (const start of this.#starts) {
      for (const { props, kept, element } of componentsOf(start).slice(0, MAX_COMPONENTS)) {
        const side = this.#sides.get(element) ?? "shared";
        holders.push([props(), side]);
        if (kept) holders.push([kept(), side]);
      }
    }
    for (const [element, side] of elements) {
      holders.push([Object.fromEntries([...element.attributes].map((a) => [a.name, a.value || true])), side]);
      // A hook may keep nothing of its options, and still announce this one.
      if (element.ariaDisabled === "true") holders.push([{ disabled: true }, side]);
      holders.push([
        Object.fromEntries(entriesOf(element).filter(([key]) => !FRAMEWORK_KEY.test(key))),
        side,
      ]);
    }
    for (const [object, target] of this.#closures) {
      holders.push([object, this.#sides.get(target) ?? (this.#leadsHere(object, 3) ? "shared" : "other")]);
    }
    const deadline = now() + MAX_SCAN_MS;
    for (const [count, object] of heap().entries()) {
      if (count % 1000 === 0 && now() > deadline) break;
      try {
        holders.push(...this.#heldBy(object, elements));
      } catch {
        // Prototypes pass for instances, and a window of another origin refuses to be read.
      }
    }
    return holders;
  }

  /**
   * An object belongs to an element that it refers to, or that is its key in a map.
   * @param {any} object
   * @param {[Element, Side][]} elements
   * @returns {[object, Side][]}
   */
  #heldBy(object, elements) {
    const map = object instanceof WeakMap ? WeakMap : object instanceof Map ? Map : null;
    if (map) {
      const get = /** @type {(key: unknown) => any} */ (map.prototype.get);
      return elements.flatMap(([element, side]) => {
        const value = get.call(object, element);
        return isObject(value) ? [/** @type {[object, Side]} */ ([value, side])] : [];
      });
    }
    if (typeof object === "function" || Array.isArray(object) || object instanceof Node) return [];
    const sides = this.#sidesIn(entriesOf(object));
    const side = /** @type {Side[]} */ (["shared", "handle", "target", "pane"]).find((one) => sides.has(one));
    return side ? [[object, side]] : [];
  }

  /** @param {[string, any][]} entries */
  #sidesIn(entries) {
    return new Set(entries.map(([, value]) => this.#sides.get(value) ?? this.#selectors.get(value)));
  }

  /**
   * Whether the object refers to one of the drag's elements, in so many steps.
   * @param {unknown} object
   * @param {number} steps
   * @returns {boolean}
   */
  #leadsHere(object, steps) {
    if (this.#sides.has(object)) return true;
    if (steps === 0 || !isOpen(object)) return false;
    return entriesOf(object).some(([, value]) => this.#leadsHere(value, steps - 1));
  }

  /**
   * What is reached from one element, and refers to another, is that other's.
   * @param {[string, any][]} entries
   * @param {Side} reachedFrom
   * @returns {Side}
   */
  #whose(entries, reachedFrom) {
    const sides = this.#sidesIn(entries);
    if (sides.has(reachedFrom) || reachedFrom === "pane") return reachedFrom;
    const isForeign = entries.some(
      ([, value]) =>
        value instanceof Element &&
        value.isConnected &&
        !this.#sides.has(value) &&
        !value.contains(document.body),
    );
    const own = /** @type {Side[]} */ (["handle", "target", "pane"]).filter((side) => sides.has(side));
    return own.length > 1 ? "shared" : (own[0] ?? (isForeign ? "other" : reachedFrom));
  }

  /**
   * Visits every property of those objects and of what they hold, breadth first.
   * @param {Visit} visit
   */
  walk(visit) {
    const pending = this.#holders().map(([object, side]) => ({ object, side, depth: 0, name: "" }));
    const seen = new Set(pending.map(({ object }) => object));
    for (const { object, side, depth, name } of pending) {
      if (FRAMEWORK_MARKS.some((mark) => Object.hasOwn(object, mark))) continue;
      const entries = entriesOf(object);
      const whose = depth ? this.#whose(entries, side) : side;
      for (const [key, value] of entries) {
        // An emitter keeps a list of functions under each event's name.
        visit(Array.isArray(object) && typeof value === "function" ? name : key, value, whose, name);
        if (!isOpen(value) || seen.has(value)) continue;
        if (depth >= DEPTH || seen.size > MAX_VISITS) continue;
        seen.add(value);
        const isListed = Array.isArray(object) ? object.length > 1 : dataOf(value, "id") === key;
        pending.push({
          object: value,
          side: this.sideOfEntry(value) ?? (isListed ? "other" : whose),
          depth: depth + 1,
          name: key,
        });
      }
    }
  }

  /**
   * Tries a selector on the press.
   * @param {unknown} value
   * @returns {{selects?: boolean, exists?: boolean}}
   */
  #trySelector(value) {
    if (value instanceof Element) return { selects: value.contains(this.pressed), exists: value.isConnected };
    if (typeof value !== "string" || !CSS.supports(`selector(:is(${value}))`)) return {};
    try {
      return {
        selects: Boolean(this.pressed?.closest(value)),
        exists: Boolean(document.querySelector(value)),
      };
    } catch {
      return {};
    }
  }

  /**
   * The settings that have one of these plain names.
   * @param {string[]} names
   * @param {import("../../protocol").Setting[]} selectors
   * @param {string[]} options Names that may be anything, so only the drag's own objects count.
   */
  settings(names, selectors, options) {
    const [wanted, optional] = [new Set(names), new Set(options)];
    /** @type {Map<string, import("../../protocol").Setting>} */
    const held = new Map();
    /** @type {Map<Function, string>} */
    const functions = new Map();
    /** @type {Map<string, import("../../protocol").Setting>} */
    const found = new Map();
    this.walk((key, value, side, within) => {
      const name = plain(key);
      const isOption = optional.has(name) && side !== "other" && value != null && within !== "style";
      if (isOption && typeof value === "function") {
        if (functions.size < MAX_FUNCTIONS) functions.set(value, name);
      } else if (isOption && held.size < MAX_SETTINGS) {
        const option = { name, value: reduced(value, 2), side, ...this.#trySelector(value) };
        held.set(JSON.stringify([name, option.value]), option);
      }
      if (!wanted.has(name) || value === undefined || value === null || found.size >= MAX_SETTINGS) return;
      const selector =
        /class(name)?$/.test(name) && /^[\w-]+$/.test(String(reduced(value, 0))) ? `.${value}` : value;
      const setting = { name, value: reduced(value, 2), side, ...this.#trySelector(selector) };
      found.set(JSON.stringify(setting), setting);
    });
    const tried = selectors.map((one) => ({ ...one, ...this.#trySelector(one.value) }));
    return { settings: [...found.values(), ...tried], held: [...held.values()], functions };
  }
}

/**
 * A value as JSON, without what is neither number, text nor truth.
 * @param {any} value
 * @param {number} depth
 * @returns {unknown}
 */
function reduced(value, depth) {
  if (typeof value === "string") return value.slice(0, 80);
  if (typeof value === "boolean" || Number.isFinite(value)) return value;
  if (!isOpen(value) || depth === 0) return null;
  const entries = entriesOf(value).slice(0, 8);
  const parts = entries.map(([key, inner]) => [key, reduced(inner, depth - 1)]);
  return Array.isArray(value) ? parts.map(([, inner]) => inner) : Object.fromEntries(parts);
}

module.exports = { Surroundings, isObject };
