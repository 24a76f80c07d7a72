// Notes who keeps one of a drag's events from the listeners that wait for it.

const { describe } = require("./naming.cjs");
const { reactHandlersFor } = require("./listeners.cjs");

/** @typedef {"stopPropagation" | "stopImmediatePropagation" | "preventDefault"} Call */

/** Preventing one of these withholds other events: the mouse events, or the whole HTML5 drag. */
const PREVENTABLE = ["pointerdown", "dragstart"];
const STOPPABLE = /^(pointer|mouse)(move|up)$/;
const MAX_BLOCKS = 20;

class Blocks {
  /** @type {{call: Call, event: string, by: string, stack: string, silenced: number[]}[]} */
  table = [];
  /** @type {{target: EventTarget | null, key: string}[]} */
  #keys = [];
  /** @type {(() => void)[]} */
  #restorers = [];
  #listeners;

  /**
   * @param {InstanceType<typeof import("./listeners.cjs").Listeners>} listeners
   * @param {(index: number) => void} onBlock
   */
  constructor(listeners, onBlock) {
    this.#listeners = listeners;
    for (const call of /** @type {Call[]} */ ([
      "stopPropagation",
      "stopImmediatePropagation",
      "preventDefault",
    ])) {
      const original = Event.prototype[call];
      const apply = (/** @type {() => void} */ method, /** @type {Event} */ event) => {
        method.call(event);
        const matters =
          call === "preventDefault" ? PREVENTABLE.includes(event.type) : STOPPABLE.test(event.type);
        const index = matters && event.isTrusted && event.eventPhase ? this.#index(call, event, apply) : -1;
        if (index >= 0) onBlock(index);
      };
      const proxy = new Proxy(original, { apply });
      // A hardened page has frozen its prototypes, and then nothing is noted.
      Reflect.set(Event.prototype, call, proxy);
      this.#restorers.push(() => {
        if (Event.prototype[call] === proxy) Event.prototype[call] = original;
      });
    }
  }

  /**
   * @param {Call} call
   * @param {Event} event
   * @param {Function} below The stack is taken from its caller on.
   */
  #index(call, event, below) {
    const target = event.currentTarget;
    const handlers = reactHandlersFor(event);
    const culprit = handlers.length === 1 ? handlers[0] : target;
    const key = `${call} ${event.type} ${event.eventPhase}`;
    const known = this.#keys.findIndex((other) => other.target === culprit && other.key === key);
    if (known >= 0 || this.table.length >= MAX_BLOCKS) return known;
    const trace = { stack: "" };
    Error.captureStackTrace(trace, below);
    this.#keys.push({ target: culprit, key });
    this.table.push({
      call,
      event: event.type,
      by: culprit instanceof Element ? describe(culprit) : culprit === window ? "window" : "document",
      stack: String(trace.stack),
      silenced: call === "preventDefault" ? [] : this.#listeners.beyond(event),
    });
    return this.table.length - 1;
  }

  stop() {
    for (const restore of this.#restorers) restore();
  }
}

module.exports = { Blocks };
