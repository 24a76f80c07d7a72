// Follows the timers and frames that a drag's handlers ask for: hold delays, throttles and late resets.

const nativeTimeout = setTimeout.bind(globalThis);
const nativeFrame = requestAnimationFrame.bind(globalThis);
const now = performance.now.bind(performance);

/**
 * Resolves in the next frame, or soon in a window that draws none.
 * @returns {Promise<void>}
 */
function nextFrame() {
  return new Promise((resolve) => {
    nativeFrame(() => resolve());
    nativeTimeout(resolve, 100);
  });
}

/**
 * Resolves after the tasks already queued, among them the render that React scheduled for the last event.
 * @returns {Promise<void>}
 */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** One task for React's render, and one for its effects. */
async function afterRender() {
  await nextTask();
  await nextTask();
}

/**
 * Waits for a promise, but no longer than that.
 * @param {number} ms
 * @param {Promise<void>} promise
 */
function within(ms, promise) {
  return Promise.race([promise, new Promise((resolve) => nativeTimeout(resolve, ms))]);
}

const MAX_ENTRANCE_MS = 1000;

class Deferred {
  /** Whether a callback that a handler asked for is running, or has just thrown. */
  running = false;
  /** Whether a handler has asked for one at all. */
  used = false;
  /** @type {Map<unknown, {delay: number, due: number}>} */
  #timers = new Map();
  /** @type {(() => void)[]} */
  #restorers = [];

  /** @param {() => boolean} inHandler Whether one of the drag's events is being handled. */
  constructor(inHandler) {
    const follow = (/** @type {Function} */ schedule, /** @type {any[]} */ [callback, ...rest]) => {
      if (typeof callback !== "function" || !inHandler()) return schedule(callback, ...rest);
      const self = this;
      this.used = true;
      /** @this {unknown} @param {unknown[]} args */
      function run(...args) {
        if (rest.length) self.#timers.delete(id);
        self.running = true;
        // No catch: the exception must reach the page as the app's own.
        callback.apply(this, args);
        self.running = false;
      }
      /** @type {unknown} */
      const id = schedule(run, ...rest);
      const delay = Number(rest[0]) || 0;
      if (rest.length) this.#timers.set(id, { delay, due: now() + delay });
      return id;
    };
    this.#wrap("setTimeout", follow);
    this.#wrap("requestAnimationFrame", follow);
    this.#wrap("clearTimeout", (clear, args) => {
      this.#timers.delete(args[0]);
      return clear(...args);
    });
  }

  /**
   * @param {string} name
   * @param {(original: Function, args: any[]) => unknown} around
   */
  #wrap(name, around) {
    const scope = /** @type {Record<string, any>} */ (globalThis);
    const original = scope[name];
    const proxy = new Proxy(original, { apply: (target, _, args) => around(target.bind(globalThis), args) });
    scope[name] = proxy;
    this.#restorers.push(() => {
      if (scope[name] === proxy) scope[name] = original;
    });
  }

  /**
   * The longest delay among the timers that have not fired, up to a limit; null if there is none.
   * @param {number} limit
   */
  pending(limit) {
    // A timer cleared through a reference taken before the drag is never seen to end.
    const live = [...this.#timers.values()].filter(({ delay, due }) => delay <= limit && now() < due + 100);
    return live.length ? Math.max(...live.map(({ delay }) => delay)) : null;
  }

  stop() {
    for (const restore of this.#restorers) restore();
  }
}

/**
 * Waits for an element that is still coming in. One that never rests is taken as it is.
 * @param {Element} element
 */
async function atRest(element) {
  const look = () => JSON.stringify(element.getBoundingClientRect());
  for (let [seen, end] = ["", now() + MAX_ENTRANCE_MS]; seen !== look() && now() < end; await nextFrame()) {
    seen = look();
  }
}

module.exports = { Deferred, afterRender, atRest, nextFrame, nextTask, now, within };
