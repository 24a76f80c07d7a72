// What the listeners around a drag close over. Many libraries keep their options nowhere else, and only DevTools
// can look into a function.

const { ancestry } = require("../components/react/dom.cjs");
const { listeningOn } = require("./listeners.cjs");

const MAX_FUNCTIONS = 40;
const MAX_SCOPES = 4;
/** A larger scope is a whole library's. */
const MAX_VARIABLES = 120;
/** A function that closes over no more than this may only wrap the real listener. */
const WRAPPER_VARIABLES = 6;

class Closures {
  /** @type {[holder: object, listensOn: EventTarget][]} */
  holders = [];
  /** @type {Map<Function, EventTarget>} */
  #listensOn = new Map();
  #given = 0;

  /** @param {(Element | null)[]} elements The listeners of these, and of all around them, are looked into. */
  constructor(elements) {
    const around = elements.flatMap((element) => (element ? ancestry(element) : []));
    for (const target of new Set([...around, document, window])) {
      for (const { kind, handler } of listeningOn(target)) if (kind !== "leave") this.#add(handler, target);
    }
  }

  /**
   * @param {unknown} value
   * @param {EventTarget} target
   */
  #add(value, target) {
    if (typeof value === "function") {
      if (!this.#listensOn.has(value) && this.#listensOn.size < MAX_FUNCTIONS)
        this.#listensOn.set(value, target);
    } else if (typeof value === "object" && value && !(value instanceof EventTarget))
      this.holders.push([value, target]);
  }

  /** The functions that DevTools has yet to look into. */
  unopened() {
    const functions = [...this.#listensOn.keys()].slice(this.#given);
    this.#given += functions.length;
    return functions;
  }

  /**
   * @param {Function} opened
   * @param {{description: string, object: object}[] | undefined} scopes Innermost first.
   * @param {unknown[]} bound The target and `this` of a bound function.
   */
  take(opened, scopes, ...bound) {
    const target = this.#listensOn.get(opened) ?? window;
    for (const value of bound) this.#add(value, target);
    const inner = Array.from(scopes ?? []).filter(({ description }) => /^(Closure|Block)/.test(description));
    // A bundle is one function with no name.
    if (inner.at(-1)?.description === "Closure") inner.pop();
    for (const [depth, { object }] of inner.slice(0, MAX_SCOPES).entries()) {
      const values = Object.values(object);
      if (values.length <= MAX_VARIABLES) this.holders.push([object, target]);
      if (depth > 0 || values.length > WRAPPER_VARIABLES) continue;
      for (const value of values) if (typeof value === "function") this.#add(value, target);
    }
  }
}

module.exports = { Closures };
