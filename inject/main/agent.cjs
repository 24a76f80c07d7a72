// What every probe is given: the link, safe ways to watch the app, and their undoing on detach.

const electron = require("electron");
const { Link } = require("../shared/link.cjs");

/**
 * @typedef {object} Options
 * @property {boolean} early Whether the agent runs before the app's first line.
 * @property {boolean} piped Whether the supervisor reads this process's stdout and stderr.
 * @property {string} mark The secret that sets main's console lines apart in that output.
 * @property {boolean} announce Whether the controller waits to hear of Chromium's debugging port.
 * @property {string[]} flags Command-line flags of ours, which the app should not see.
 * @property {string} preload A script to run in every window's preload world.
 */

class Agent {
  /** @type {(() => void)[]} */
  #undo = [];
  #link;
  /** @type {Map<NodeJS.EventEmitter, Map<string, {shared: Function, listeners: Function[]}>>} */
  #listeners = new Map();
  /** @type {{what: string, steps: (() => void)[]} | undefined} The part being installed, and its undoing. */
  #part;
  /** @type {Record<string, string>} Why each part that failed did so. */
  failed = {};
  /** @type {Map<string, () => unknown>} */
  #checks = new Map();

  /**
   * @param {import("../shared/link.cjs").Address} address
   * @param {Options} options
   */
  constructor(address, options) {
    this.options = options;
    this.attached = true;
    this.fetchingForUs = false;
    this.#link = new Link(address, "main", () => {
      this.attached = false;
      for (const undo of this.#undo.splice(0).reverse()) this.guard(undo)();
    });
    // The link alone must not keep a process alive.
    this.#link.socket.tcp.unref();
    this.emit = this.#link.emit.bind(this.#link);
    this.flush = this.#link.flush.bind(this.#link);
    this.listen(process, "exit", this.flush);
  }

  /**
   * Install a probe, or an optional part of one, whole or not at all. If `install` throws, its
   * wraps, listeners, commands and `onDetach` steps are undone, and the controller hears of it.
   * @template T
   * @param {string} what A probe's name, or `probe.part`.
   * @param {() => T} install
   * @returns {T | undefined} Undefined if it failed.
   */
  attempt(what, install) {
    const outer = this.#part;
    /** @type {(() => void)[]} */
    const steps = [];
    this.#part = { what, steps };
    try {
      const result = install();
      outer?.steps.push(...steps);
      return result;
    } catch (error) {
      for (const undo of steps.reverse()) this.guard(undo)();
      this.blind(what, error);
      return undefined;
    } finally {
      this.#part = outer;
    }
  }

  /**
   * Tell the controller, once, of something that cannot be seen in this run.
   * @param {string} what
   * @param {unknown} why
   */
  blind(what, why) {
    if (what in this.failed) return;
    this.failed[what] = String(why);
    this.emit("blind", { what, why: String(why), source: "main" });
  }

  /**
   * Give a probe its self-check. A capability is claimed only once that has passed.
   * @param {string} what
   * @param {() => unknown} check Runs once the app is ready, and throws if the probe does not work.
   */
  check(what, check) {
    this.#checks.set(what, check);
    this.#part?.steps.push(() => this.#checks.delete(what));
  }

  async runChecks() {
    for (const [what, check] of this.#checks) {
      try {
        await check();
        this.emit("works", { what });
      } catch (error) {
        this.blind(what, `Its self-check failed: ${/** @type {Error} */ (error)?.message}`);
      }
    }
    this.emit("checked");
    this.flush();
  }

  /** @type {import("../wire").Serve<import("../protocol").MainCommands>} */
  command(name, handler) {
    const { commands } = this.#link;
    const before = commands[name];
    commands[name] = handler;
    this.#part?.steps.push(() => {
      commands[name] = before;
    });
  }

  /** @param {() => void} undo Runs when the controller goes away, or its part fails to install. */
  onDetach(undo) {
    this.#undo.push(undo);
    this.#part?.steps.push(() => {
      this.#undo = this.#undo.filter((other) => other !== undo);
      undo();
    });
  }

  /**
   * @template {unknown[]} A
   * @template R
   * @param {(...args: A) => R} observer
   * @returns {(...args: A) => R | undefined} The observer, reporting what it throws instead of
   *   throwing into the app.
   */
  guard(observer) {
    return (...args) => {
      try {
        return observer(...args);
      } catch (error) {
        this.emit("fault", {
          where: "main agent",
          error: String(/** @type {Error} */ (error)?.stack ?? error),
        });
        return undefined;
      }
    };
  }

  /**
   * Listen, guarded, on an emitter that lives as long as the app. All probes share one listener,
   * since Node warns the app about more than ten.
   * @param {NodeJS.EventEmitter} emitter
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   */
  listen(emitter, event, listener) {
    const events = this.#listeners.get(emitter) ?? new Map();
    this.#listeners.set(emitter, events);
    if (!events.has(event)) {
      const shared = (/** @type {unknown[]} */ ...args) => {
        for (const one of events.get(event).listeners) one(...args);
      };
      if (!events.size && emitter.getMaxListeners()) emitter.setMaxListeners(emitter.getMaxListeners() + 1);
      emitter.on(event, shared);
      events.set(event, { shared, listeners: [] });
      this.#undo.push(() => emitter.off(event, shared));
    }
    const entry = events.get(event);
    const guarded = this.guard(listener);
    entry.listeners.push(guarded);
    this.#part?.steps.push(() => {
      entry.listeners = entry.listeners.filter((/** @type {Function} */ other) => other !== guarded);
      if (entry.listeners.length) return;
      emitter.off(event, entry.shared);
      events.delete(event);
    });
  }

  /**
   * Put `around` in the way of a method. The stand-in keeps the name, length and properties of
   * the original, and only passes calls on once the controller has gone.
   * @param {any} owner
   * @param {string} name
   * @param {(original: Function, receiver: any, args: any[]) => unknown} around Not guarded,
   *   because the original's exceptions must get through: guard the observing parts.
   * @returns {() => void} Takes the stand-in away. Under another's, it stays and only passes calls on.
   */
  wrap(owner, name, around) {
    const original = owner?.[name];
    if (typeof original !== "function") throw new Error(`${name} is not a function in this Electron`);
    const own = Object.getOwnPropertyDescriptor(owner, name);
    let wanted = true;
    const value = new Proxy(original, {
      apply: (target, receiver, args) =>
        this.attached && wanted ? around(target, receiver, args) : Reflect.apply(target, receiver, args),
    });
    Object.defineProperty(owner, name, {
      value,
      writable: true,
      configurable: true,
      enumerable: own?.enumerable,
    });
    const restore = () => {
      wanted = false;
      if (owner[name] !== value) return;
      if (own) Object.defineProperty(owner, name, own);
      else delete owner[name];
    };
    this.#part?.steps.push(restore);
    return restore;
  }

  /**
   * @template T
   * @param {(one: T) => void} visit
   * @returns {(one: T) => void} The same, as a late step of the part being installed: it too is whole or undone.
   */
  #continued(visit) {
    const what = this.#part?.what;
    return what ? (one) => this.attempt(what, () => visit(one)) : this.guard(visit);
  }

  /** @param {(contents: Electron.WebContents) => void} visit Runs for each one, present and future. */
  eachContents(visit) {
    const step = this.#continued(visit);
    this.listen(electron.app, "web-contents-created", (_event, contents) => step(contents));
    if (electron.app.isReady()) electron.webContents.getAllWebContents().forEach(step);
  }

  /** @param {(session: Electron.Session) => void} visit Runs once for each one, present and future. */
  eachSession(visit) {
    const seen = new WeakSet();
    const once = this.#continued((/** @type {Electron.Session} */ session) => {
      if (seen.has(session)) return;
      seen.add(session);
      visit(session);
    });
    this.listen(electron.app, "session-created", once);
    this.eachContents((contents) => once(contents.session));
  }
}

exports.Agent = Agent;
