// Passes CDP between Playwright and Electron. Taps watch, withhold and add messages on the way.

const { fail } = require("../shared/fail.cjs");

// Far above Playwright's own ids, and within CDP's 32 bits.
const FIRST_ID = 1e9;
const NO_SUCH_METHOD = -32601;
const EVALUATES = new Set(["Runtime.evaluate", "Runtime.callFunctionOn"]);
/** The page agent, as an expression in a page. */
const PAGE_AGENT = 'globalThis[Symbol.for("electroscope")]';

/**
 * A target that Playwright, or a tap, is attached to.
 * @typedef {object} Session
 * @property {string} id
 * @property {string} type `page`, `iframe`, `worker`, `service_worker` or `shared_worker`.
 * @property {string} url As it was on attaching.
 * @property {string} [targetId] The target id of the page that it belongs to, if any. An event
 *   that carries this as `targetId` reaches Python with the `windowId` filled in.
 * @property {boolean} [crashed] Of an iframe, until it is loaded again.
 * @property {boolean} [adopted] Hidden from Playwright.
 */

/** @typedef {(params: any, session: Session | undefined, id: number) => unknown} Listener */

class Relay {
  /**
   * @param {import("./index.cjs").Config} config
   * @param {import("../shared/link.cjs").Link} link
   * @param {(text: string) => void} toPlaywright
   * @param {(text: string) => void} toApp
   * @param {() => void} stop
   */
  constructor(config, link, toPlaywright, toApp, stop) {
    this.config = config;
    this.link = link;
    this.toPlaywright = toPlaywright;
    this.toApp = toApp;
    this.stop = stop;
    /** @type {Map<string, Session>} */
    this.sessions = new Map();
    /** @type {Map<number, {sessionId?: string, resolve: (result: any) => void, reject: (error: Error) => void}>} */
    this.pending = new Map();
    this.nextId = FIRST_ID;
    /**
     * The session of each command of Playwright's. Its driver dies of an answer that it does not expect.
     * @type {Map<number, string | undefined>}
     */
    this.unanswered = new Map();
    /** @type {Record<"event" | "before" | "after", Map<string, {tap: string, listener: Listener}[]>>} */
    this.listeners = { event: new Map(), before: new Map(), after: new Map() };
    /** The tap whose code is running. */
    this.tap = "";
    /** @type {Set<string>} */
    this.reported = new Set();
    /** Whether a user holds one of Playwright's pages, and may listen to events that we would withhold. */
    this.shared = false;
    link.command("share", () => {
      this.shared = true;
    });
    link.command("cdp", ({ method, params, sessionId }) => {
      const answer = this.send(method, params, sessionId);
      this.notify("after", { id: 0, method, params, sessionId });
      return answer.catch((error) =>
        fail("ERROR", "cdp_error", `${method}: ${error.message}`, "Check the window with windows_list."),
      );
    });
  }

  /**
   * Install a tap whole or not at all.
   * @param {string} tap
   * @param {() => void} install
   */
  attempt(tap, install) {
    const { event, before, after } = this.listeners;
    const listeners = { event: new Map(event), before: new Map(before), after: new Map(after) };
    const { toApp } = this;
    const commands = { ...this.link.commands };
    this.tap = tap;
    try {
      install();
    } catch (error) {
      Object.assign(this, { listeners, toApp });
      this.link.commands = commands;
      this.blind(tap, String(error));
    } finally {
      this.tap = "";
    }
  }

  /**
   * Tell the controller, once, of something that cannot be seen.
   * @param {string} what A tap or a page feature.
   * @param {string} why
   * @param {string} [targetId] The page, if only that one is affected.
   */
  blind(what, why, targetId) {
    const key = `${what} ${targetId}`;
    if (!this.reported.has(key)) this.link.emit("blind", { what, why, targetId });
    this.reported.add(key);
  }

  /**
   * @param {"event" | "before" | "after"} when `event`: from Electron; a listener that returns
   *   false withholds it from Playwright. `before`: a command of Playwright's; one that returns
   *   false has dealt with it. `after`: a command of Playwright's or the controller's has
   *   just been passed on.
   * @param {string} method
   * @param {Listener} listener
   */
  on(when, method, listener) {
    const table = this.listeners[when];
    table.set(method, [...(table.get(method) ?? []), { tap: this.tap, listener }]);
  }

  /**
   * Send a command of our own.
   * @param {string} method
   * @param {object} [params]
   * @param {string} [sessionId]
   * @returns {Promise<any>}
   */
  send(method, params, sessionId) {
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.pending.set(id, { sessionId, resolve, reject });
      this.toApp(JSON.stringify({ id, method, params, sessionId }));
    });
  }

  /**
   * Like `send`, for a command whose target may be gone by then.
   * @param {string} method
   * @param {object} [params]
   * @param {string} [sessionId]
   */
  post(method, params, sessionId) {
    const { tap } = this;
    this.send(method, params, sessionId).catch((error) => {
      // Workers lack whole domains in any Chromium.
      const ofPage = this.sessions.get(sessionId ?? "")?.type === "page";
      if (tap && ofPage && error.code === NO_SUCH_METHOD) this.blind(tap, error.message);
    });
  }

  /**
   * Fail the commands that a closed or crashed target will never answer.
   * @param {string} sessionId
   * @param {string} why
   */
  abandon(sessionId, why) {
    for (const [id, call] of this.pending) {
      if (call.sessionId !== sessionId) continue;
      this.pending.delete(id);
      call.reject(new Error(why));
    }
  }

  /**
   * @param {"event" | "before" | "after"} when
   * @param {{id: number, method: string, params: unknown, sessionId?: string}} message
   * @returns {boolean} Whether the message goes on.
   */
  notify(when, { id, method, params, sessionId }) {
    let pass = true;
    const session = sessionId ? this.sessions.get(sessionId) : undefined;
    // Sessions that a user opens with Playwright's new_cdp_session are the user's alone.
    if (sessionId && !session) return true;
    const outer = this.tap;
    for (const { tap, listener } of this.listeners[when].get(method) ?? []) {
      this.tap = tap;
      try {
        if (listener(params, session, id) === false) pass = false;
      } catch (error) {
        this.link.emit("fault", { where: method, error: String(/** @type {Error} */ (error).stack) });
      }
    }
    this.tap = outer;
    return pass && !session?.adopted;
  }

  /** @param {string} text */
  fromApp(text) {
    const message = JSON.parse(text);
    if (message.method) {
      if (this.notify("event", message)) this.toPlaywright(text);
    } else if (message.id >= FIRST_ID) {
      const call = this.pending.get(message.id);
      this.pending.delete(message.id);
      if (message.error)
        call?.reject(Object.assign(new Error(message.error.message), { code: message.error.code }));
      else call?.resolve(message.result);
    } else if (this.unanswered.has(message.id)) {
      const sessionId = this.unanswered.get(message.id);
      this.unanswered.delete(message.id);
      this.toPlaywright(message.sessionId === sessionId ? text : JSON.stringify({ ...message, sessionId }));
    }
  }

  /** @param {string} text */
  fromPlaywright(text) {
    const message = JSON.parse(text);
    if (!this.notify("before", message)) return;
    this.forward(message, text);
    this.notify("after", message);
  }

  /**
   * Pass on a command of Playwright's, or a tap's replacement for it.
   * @param {{id: number, method: string, params?: unknown, sessionId?: string}} message
   * @param {string} [text]
   */
  forward(message, text = JSON.stringify(message)) {
    const { id, method, sessionId } = message;
    if (EVALUATES.has(method) && this.sessions.get(sessionId ?? "")?.crashed) {
      // Chromium would keep it until the frame is loaded again.
      const result = { exceptionDetails: { text: "Target crashed" } };
      this.toPlaywright(JSON.stringify({ id, sessionId, result }));
    } else {
      this.unanswered.set(id, sessionId);
      this.toApp(text);
    }
  }
}

exports.Relay = Relay;
exports.PAGE_AGENT = PAGE_AGENT;
