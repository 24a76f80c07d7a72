// What a probe is given in a utility: a utility process, a child that runs Node, or a worker thread.
// It is the part of main's agent that needs no Electron.

const { Link } = require("../shared/link.cjs");

/**
 * What a parent hands to its utility.
 * @typedef {object} Ticket
 * @property {import("../shared/link.cjs").Address} address
 * @property {import("../protocol").Utility} utility
 * @property {boolean} ofMain Whether main is its parent.
 * @property {string} mark
 * @property {string} preload
 * @property {{stdout: boolean, stderr: boolean}} piped Which of its streams the supervisor reads.
 */

/**
 * Either kind of agent, to a probe that serves in both.
 * @typedef {Pick<import("../main/agent.cjs").Agent, "attached" | "fetchingForUs" | "emit" | "flush" | "guard" |
 *   "wrap" | "attempt" | "command" | "onDetach"> & {options: {mark: string, preload: string, piped?: unknown},
 *   ticket?: Ticket}} AnyAgent
 */

class UtilityAgent {
  attached = true;
  fetchingForUs = false;
  /** @type {(() => void)[]} */
  #undo = [];

  /** @param {Ticket} ticket */
  constructor(ticket) {
    this.ticket = this.options = ticket;
    this.link = new Link(ticket.address, ticket.utility.id, () => {
      this.attached = false;
      for (const undo of this.#undo.splice(0).reverse()) this.guard(undo)();
    });
    this.link.socket.tcp.unref();
    this.flush = () => this.link.flush();
  }

  /**
   * Sent at once: a thread that is terminated, or a process that is killed, gets no last word.
   * @type {import("../wire").Emit}
   */
  emit = (event, data, countAs) => {
    if (!this.attached) return;
    this.link.emit(event, data, countAs);
    this.link.flush();
  };

  /** @type {AnyAgent["attempt"]} */
  attempt(what, install) {
    try {
      return install();
    } catch (error) {
      this.emit("blind", { what: "processes", why: `${what} in ${this.ticket.utility.name}: ${error}` });
      return undefined;
    }
  }

  /** @type {AnyAgent["command"]} */
  command(name, handler) {
    this.link.commands[name] = handler;
  }

  /** @param {() => void} undo */
  onDetach(undo) {
    this.#undo.push(undo);
  }

  /** @type {AnyAgent["guard"]} */
  guard(observer) {
    return (...args) => {
      try {
        return observer(...args);
      } catch (error) {
        const where = `agent in ${this.ticket.utility.name}`;
        this.emit("fault", { where, error: String(/** @type {Error} */ (error)?.stack ?? error) });
        return undefined;
      }
    };
  }

  /** @type {AnyAgent["wrap"]} */
  wrap(owner, name, around) {
    let wanted = true;
    const own = Object.getOwnPropertyDescriptor(owner, name);
    const value = new Proxy(owner[name], {
      apply: (target, receiver, args) =>
        this.attached && wanted ? around(target, receiver, args) : Reflect.apply(target, receiver, args),
    });
    Object.defineProperty(owner, name, {
      value,
      writable: true,
      configurable: true,
      enumerable: own?.enumerable,
    });
    return () => {
      wanted = false;
    };
  }
}

exports.UtilityAgent = UtilityAgent;
