// Sees what windows send to main's listeners, where Electron emits it: on a webContents, then on each IpcMain.

const electron = require("electron");
const { now } = require("../../shared/clock.cjs");
const cause = require("../effects/cause.cjs");
const { methodWrapper } = require("../classes.cjs");
const { takeFromWindow } = require("../processes/messages.cjs");
const { received } = require("./messages.cjs");

/** @typedef {import("../../shared/trail.cjs").Cause} Cause */
/** @typedef {import("./messages.cjs").Message} Message */
/** @typedef {import("./mocks.cjs").Taken} Rule */

/** @type {Map<string, import("./messages.cjs").Message["type"]>} */
const OF_CONTENTS = new Map([
  ["ipc-message", "send"],
  ["ipc-message-sync", "sendSync"],
]);

/**
 * @param {any} event
 * @returns {Electron.IpcMain[]} Where Electron looks for a listener or handler, in its order.
 */
function receiversOf({ sender, senderFrame, serviceWorker }) {
  return serviceWorker
    ? [serviceWorker.ipc]
    : [senderFrame?.ipc, sender?.ipc, electron.ipcMain].filter(Boolean);
}

/**
 * Electron's own traffic passes an IpcMain of its own, and an app may emit events that no window sent.
 * @param {unknown} receiver
 * @param {any} event
 */
function isFromApp(receiver, event) {
  if (typeof event?.frameId !== "number" && event?.type !== "service-worker") return false;
  return receiver === electron.ipcMain || receiversOf(event).some((one) => one === receiver);
}

/** Electron may skip an event that has no listener. */
function keepEmitting() {}

/**
 * @param {any} event
 * @param {import("./messages.cjs").Message["type"]} type
 * @param {string} channel
 */
function isHeard(event, type, channel) {
  if (electron.ipcMain.listenerCount(channel)) return true;
  const name = type === "sendSync" ? "ipc-message-sync" : "ipc-message";
  const general = type === "postMessage" ? [] : (event.sender?.listeners(name) ?? []);
  return (
    general.some((/** @type {unknown} */ listener) => listener !== keepEmitting) ||
    receiversOf(event).some((receiver) => receiver.listenerCount(channel))
  );
}

/**
 * `returnValue` cannot be redefined, so the listeners of a `sendSync` get a stand-in for the event.
 * @param {any} event
 * @param {(value: unknown) => void} onAnswer
 */
function answerable(event, onAnswer) {
  return new Proxy(event, {
    get(target, key) {
      const value = target[key];
      // A native method refuses a proxy for its `this`.
      return key === "preventDefault" ? value?.bind(target) : value;
    },
    set(target, key, value) {
      const done = Reflect.set(target, key, value);
      if (key === "returnValue") onAnswer(value);
      return done;
    },
  });
}

class Incoming {
  /** The senders whose message for the self-check has been seen. */
  checks = new WeakSet();
  /** @type {WeakMap<object, {why?: Cause, event: object, rule?: Rule}>} One message is emitted several times. */
  #seen = new WeakMap();

  /**
   * @param {import("../agent.cjs").Agent} agent
   * @param {import("./messages.cjs").Messages} messages
   * @param {import("./marks.cjs").Marks} marks
   * @param {import("./mocks.cjs").IpcMocks} mocks
   * @param {(event: Electron.IpcMainEvent) => void} watchReply
   */
  constructor(agent, messages, marks, mocks, watchReply) {
    this.mocks = mocks;
    this.agent = agent;
    this.messages = messages;
    this.marks = marks;
    this.watchReply = watchReply;
  }

  /**
   * @param {Electron.WebContents} contents
   * @param {import("./messages.cjs").Message["type"]} type
   * @param {string} channel
   * @param {unknown[]} args
   * @param {{why?: Cause, error?: string, rule?: Rule}} known
   * @returns {Message}
   */
  report(contents, type, channel, args, { why, error, rule }) {
    if (why?.id !== 0) cause.state.activity += 1;
    /** @type {Message} */
    const message = {
      t: now(),
      windowId: contents?.id,
      type,
      direction: type === "sendToHost" ? "to_renderer" : "to_main",
      channel,
      args: received(args),
      cause: why?.id,
      error,
      mocked: rule && true,
    };
    this.messages.add(message);
    return message;
  }

  /**
   * @param {import("./messages.cjs").Message["type"]} type
   * @param {any} event
   * @param {string} channel
   * @param {unknown[]} args
   */
  #arrive(type, event, channel, args) {
    const why = this.marks.take(event, channel);
    const rule = this.mocks.take(channel);
    const unheard = isHeard(event, type, channel) ? undefined : `No listener for '${channel}'`;
    const error = rule?.answers ? rule.error && `Error: ${rule.error}` : unheard;
    const message = this.report(event.sender, type, channel, args, { why, error, rule });
    this.watchReply(event);
    takeFromWindow(this.agent, event.ports, event.sender?.id);
    const answer = (/** @type {unknown} */ value) => this.messages.answer(message, value);
    const seen = {
      why,
      rule,
      event: type === "sendSync" ? answerable(event, this.agent.guard(answer)) : event,
    };
    this.#seen.set(event, seen).set(seen.event, seen);
    if (rule?.answers && type === "sendSync") {
      const reply = () => Reflect.set(seen.event, "returnValue", rule.value ?? null);
      if (rule.due) rule.due.then(this.agent.guard(reply));
      else reply();
    }
    return seen;
  }

  watch() {
    const { agent } = this;
    const arrive = agent.guard(this.#arrive.bind(this));
    const typeAtIpcMain = agent.guard((/** @type {unknown} */ receiver, /** @type {any} */ event) => {
      if (!isFromApp(receiver, event)) return undefined;
      if (Object.hasOwn(event, "returnValue")) return "sendSync";
      if (event.ports) return "postMessage";
      // An invoke's event, which a handler passes on, has no `reply`.
      return event.reply || event.serviceWorker ? "send" : undefined;
    });
    /**
     * @param {boolean} onContents Its events have the channel third, and an IpcMain's have it first.
     * @returns {Parameters<typeof agent.wrap>[2]}
     */
    const around = (onContents) => (emit, receiver, args) => {
      const [name, event] = args;
      if (onContents && !OF_CONTENTS.has(name)) return Reflect.apply(emit, receiver, args);
      const channel = onContents ? args[2] : name;
      if (channel === cause.MARK) {
        if (event?.sender) this.checks.add(event.sender);
        return true;
      }
      let seen = this.#seen.get(event);
      if (!seen && event) {
        const type = onContents ? OF_CONTENTS.get(name) : typeAtIpcMain(receiver, event);
        if (type) seen = arrive(type, event, channel, args.slice(onContents ? 3 : 2));
      }
      if (!seen) return Reflect.apply(emit, receiver, args);
      args[1] = seen.event;
      const { why, rule } = seen;
      const deliver = () => cause.within(why, () => Reflect.apply(emit, receiver, args));
      if (!rule?.answers && !rule?.due) return deliver();
      // From a task of its own, so that a listener's exception is the app's uncaught error, as usual.
      if (!rule.answers) rule.due?.then(() => setImmediate(deliver));
      return true;
    };
    const watchIpcMain = methodWrapper(agent, "emit", around(false));
    const watchContents = methodWrapper(agent, "emit", around(true));
    watchIpcMain(electron.ipcMain);
    agent.eachContents((contents) => {
      watchContents(contents);
      watchIpcMain(contents.ipc);
      contents.on("ipc-message", keepEmitting);
    });
  }
}

exports.Incoming = Incoming;
exports.isFromApp = isFromApp;
exports.receiversOf = receiversOf;
