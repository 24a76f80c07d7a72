// What every probe is given: the link, safe ways to watch the app, and their undoing on detach.

const electron = require("electron");
const { Link } = require("../shared/link.cjs");

/**
 * @typedef {object} Options
 * @property {boolean} early Whether the agent runs before the app's first line.
 * @property {boolean} piped Whether the supervisor reads this process's stdout and stderr.
 * @property {string[]} flags Command-line flags of ours, which the app should not see.
 * @property {string} preload A script to run in every window's preload world.
 */

class Agent {
  /** @type {(() => void)[]} */
  #undo = [];
  #link;
  /** @type {Map<NodeJS.EventEmitter, Map<string, Function[]>>} */
  #listeners = new Map();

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
   * Serve a command of the controller's. It may be async, and may `fail(...)`.
   * @param {string} name
   * @param {(params: any) => unknown} handler
   */
  command(name, handler) {
    this.#link.commands[name] = handler;
  }

  /** @param {() => void} undo Runs when the controller goes away. */
  onDetach(undo) {
    this.#undo.push(undo);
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
        this.emit("fault", { where: "main agent", error: /** @type {Error} */ (error)?.stack });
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
      events.set(event, []);
      const shared = (/** @type {unknown[]} */ ...args) => {
        for (const one of events.get(event)) one(...args);
      };
      if (events.size === 1 && emitter.getMaxListeners())
        emitter.setMaxListeners(emitter.getMaxListeners() + 1);
      emitter.on(event, shared);
      this.onDetach(() => emitter.off(event, shared));
    }
    events.get(event).push(this.guard(listener));
  }

  /**
   * Put `around` in the way of a method. The stand-in keeps the name, length and properties of
   * the original, and only passes calls on once the controller has gone.
   * @param {any} owner
   * @param {string} name
   * @param {(original: Function, receiver: any, args: any[]) => unknown} around Not guarded,
   *   because the original's exceptions must get through: guard the observing parts.
   * @returns {() => void} Takes the stand-in away, unless another has been put over it.
   */
  wrap(owner, name, around) {
    const original = owner[name];
    if (typeof original !== "function") throw new Error(`${name} is not a function in this Electron`);
    const own = Object.getOwnPropertyDescriptor(owner, name);
    const value = new Proxy(original, {
      apply: (target, receiver, args) =>
        this.attached ? around(target, receiver, args) : Reflect.apply(target, receiver, args),
    });
    Object.defineProperty(owner, name, {
      value,
      writable: true,
      configurable: true,
      enumerable: own?.enumerable,
    });
    return () => {
      if (owner[name] !== value) return;
      if (own) Object.defineProperty(owner, name, own);
      else delete owner[name];
    };
  }

  /** @param {(contents: Electron.WebContents) => void} visit Runs for each one, present and future. */
  eachContents(visit) {
    this.listen(electron.app, "web-contents-created", (_event, contents) => visit(contents));
    if (electron.app.isReady()) electron.webContents.getAllWebContents().forEach(this.guard(visit));
  }

  /** @param {(session: Electron.Session) => void} visit Runs once for each one, present and future. */
  eachSession(visit) {
    const seen = new WeakSet();
    /** @param {Electron.Session} session */
    const once = (session) => {
      if (seen.has(session)) return;
      seen.add(session);
      visit(session);
    };
    this.listen(electron.app, "session-created", once);
    this.eachContents((contents) => once(contents.session));
  }
}

exports.Agent = Agent;
