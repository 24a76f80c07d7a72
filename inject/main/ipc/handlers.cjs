// Stands between Electron and each `handle` handler, from the moment the app registers it.

const { serialize, deserialize } = require("node:v8");
const electron = require("electron");
const { now } = require("../../shared/clock.cjs");
const { fail } = require("../../shared/fail.cjs");
const { toJson, RESULT } = require("../../shared/values.cjs");
const cause = require("../effects/cause.cjs");
const { methodWrapper } = require("../classes.cjs");
const { contentsOf } = require("../contents.cjs");
const { ELECTRONS_CHANNELS, replaceHandlers } = require("../versions.cjs");
const { isFromApp, receiversOf } = require("./incoming.cjs");
const { isUnclonable, shown } = require("./messages.cjs");
const { answerBy } = require("./mocks.cjs");

/** @typedef {import("./messages.cjs").Message} Message */

const OUR_FRAME = /\n.*[\\/]ipc[\\/](handlers|mocks)\.cjs/;

class Handlers {
  /** @type {WeakMap<object, Map<string, {handler: Function, once: boolean}>>} */
  #tables = new WeakMap();
  /** Electron's `handleOnce` calls `handle`. */
  #registering = false;
  /** @type {Set<string>} The channels on which `ipcMain` has a handler of ours, for a rule's sake. */
  #lent = new Set();
  #lend = () => {};
  /** @type {(channel: string) => unknown} */
  #giveWay = () => {};

  /** @param {import("./incoming.cjs").Incoming} incoming */
  constructor(incoming) {
    const { agent, messages, marks, mocks } = incoming;
    this.mocks = mocks;
    this.agent = agent;
    this.messages = messages;
    this.arrive = agent.guard((/** @type {any[]} */ ...[receiver, event, channel, args]) => {
      if (channel === cause.MARK || !isFromApp(receiver, event)) return undefined;
      const why = marks.take(event, channel);
      const rule = mocks.take(channel);
      return { why, rule, message: incoming.report(event.sender, "invoke", channel, args, { why, rule }) };
    });
    this.refuse = agent.guard(messages.refuse.bind(messages));
    this.answer = agent.guard((/** @type {Message} */ message, /** @type {unknown} */ result) => {
      if (Object(result) === result && isUnclonable(result))
        messages.refuse(message, "Error: An object could not be cloned.");
      else messages.answer(message, result);
    });
  }

  /** @param {object} receiver */
  #table(receiver) {
    if (!this.#tables.has(receiver)) this.#tables.set(receiver, new Map());
    return /** @type {Map<string, {handler: Function, once: boolean}>} */ (this.#tables.get(receiver));
  }

  /**
   * @param {any} event
   * @param {string} channel
   * @returns {Electron.IpcMain | undefined} The one whose handler Electron would call.
   */
  receiverFor(event, channel) {
    return receiversOf(event).find((receiver) => this.#table(receiver).has(channel));
  }

  /**
   * @param {Message} message
   * @param {() => unknown} handle
   */
  #follow(message, handle) {
    try {
      const result = handle();
      if (Object(result) !== result) {
        this.answer(message, result);
        return result;
      }
      // Electron gets this promise, so that a thenable, such as a query builder, runs only once.
      const promise = Promise.resolve(result);
      promise.then(
        (value) => this.answer(message, value),
        (error) => this.refuse(message, error),
      );
      return promise;
    } catch (error) {
      this.refuse(message, error);
      throw error;
    }
  }

  /**
   * @param {object} receiver
   * @param {string} channel
   * @param {Function} handler
   * @param {boolean} once
   */
  #standIn(receiver, channel, handler, once) {
    return (/** @type {unknown} */ event, /** @type {unknown[]} */ ...args) => {
      const handle = () => handler(event, ...args);
      const call = this.agent.attached ? this.arrive(receiver, event, channel, args) : undefined;
      const rule = call?.rule;
      if (once) {
        this.#table(receiver).delete(channel);
        // Electron has taken it away already, though it is not going to run.
        if (rule?.answers)
          /** @type {Electron.IpcMain} */ (receiver).handleOnce(channel, /** @type {any} */ (handler));
      }
      if (!call) return handle();
      return cause.within(call.why, () => this.#follow(call.message, () => answerBy(rule, handle)));
    };
  }

  /** A rule needs a handler to stand in front of. Ours gives way whenever the app registers its own. */
  #lendHandlers() {
    const { ipcMain } = electron;
    // Taken now: the app may put methods of its own over these.
    const { handle, removeHandler } = ipcMain;
    this.#lend = this.agent.guard(() => {
      const wanted = this.mocks.channels;
      for (const channel of this.#lent) {
        if (wanted.has(channel)) continue;
        this.#lent.delete(channel);
        removeHandler.call(ipcMain, channel);
      }
      for (const channel of wanted) {
        if (this.#table(ipcMain).has(channel)) continue;
        try {
          handle.call(ipcMain, channel, () => {
            throw new Error(`No handler registered for '${channel}'`);
          });
          this.#lent.add(channel);
        } catch {
          // It has one from before attach_app, which the blind spot tells of.
        }
      }
    });
    this.#giveWay = (channel) => this.#lent.delete(channel) && removeHandler.call(ipcMain, channel);
    this.mocks.onChange = this.#lend;
    this.#lend();
  }

  /**
   * @param {boolean} once
   * @returns {Parameters<import("../agent.cjs").Agent["wrap"]>[2]}
   */
  #around(once) {
    return (register, receiver, args) => {
      const [channel, handler] = args;
      if (this.#registering || typeof handler !== "function") return Reflect.apply(register, receiver, args);
      const watched = this.#standIn(receiver, channel, handler, once);
      this.#registering = true;
      try {
        if (receiver === electron.ipcMain) this.#giveWay(channel);
        const result = register.call(receiver, channel, watched);
        this.#table(receiver).set(channel, { handler, once });
        return result;
      } finally {
        this.#registering = false;
      }
    };
  }

  watch() {
    const { agent } = this;
    const wrappers = [
      methodWrapper(agent, "handle", this.#around(false)),
      methodWrapper(agent, "handleOnce", this.#around(true)),
      methodWrapper(agent, "removeHandler", (remove, receiver, args) => {
        this.#table(receiver).delete(args[0]);
        if (receiver === electron.ipcMain) this.#lent.delete(args[0]);
        const result = Reflect.apply(remove, receiver, args);
        // Later, so that Electron's `handleOnce` and the app's own `handle` come first.
        if (this.mocks.channels.has(args[0])) queueMicrotask(this.#lend);
        return result;
      }),
    ];
    /** @param {Electron.IpcMain} receiver Each has methods of its own. */
    const watch = (receiver) => {
      for (const wrap of wrappers) wrap(receiver);
      return replaceHandlers(receiver, (channel, handler) => {
        if (this.#table(receiver).has(channel)) return undefined;
        this.#table(receiver).set(channel, { handler, once: false });
        return this.#standIn(receiver, channel, handler, false);
      });
    };
    if (!watch(electron.ipcMain) && !agent.options.early)
      agent.blind("ipc.handlers", "Calls of handlers that were registered before attach_app are not seen");
    this.#lendHandlers();
    agent.eachContents((contents) => {
      watch(contents.ipc);
      const watchFrames = agent.guard(() => {
        for (const frame of contents.mainFrame?.framesInSubtree ?? []) if (frame) watch(frame.ipc);
      });
      watchFrames();
      contents.on("did-navigate", watchFrames);
      contents.on(
        "frame-created",
        agent.guard((_event, /** @type {any} */ { frame }) => frame && watch(frame.ipc)),
      );
    });
    agent.attempt("ipc.service_workers", () =>
      agent.eachSession(({ serviceWorkers }) => {
        // Their IPC is there from Electron 35 on.
        if (!serviceWorkers.getWorkerFromVersionID) return;
        const watchWorker = (/** @type {{versionId: number | string}} */ { versionId }) => {
          const worker = serviceWorkers.getWorkerFromVersionID(Number(versionId));
          if (worker) watch(/** @type {any} */ (worker.ipc));
        };
        agent.listen(serviceWorkers, "running-status-changed", watchWorker);
        for (const versionId of Object.keys(serviceWorkers.getAllRunning())) watchWorker({ versionId });
      }),
    );
  }

  /** @param {import("../../protocol").MainCommands["ipc.invoke"]["params"]} request */
  async invoke({ windowId, channel, args }) {
    const sender = windowId ? contentsOf(windowId) : undefined;
    const frame = sender?.mainFrame;
    const ids = { frameId: frame?.routingId, processId: frame?.processId };
    const event = { type: "frame", sender, senderFrame: frame, ...ids };
    const receiver = this.receiverFor(event, channel);
    const entry = receiver && this.#table(receiver).get(channel);
    if (!entry) {
      const known = receiversOf(event)
        .flatMap((one) => [...this.#table(one).keys()])
        .filter((name) => name !== cause.MARK && !ELECTRONS_CHANNELS.test(name))
        .slice(0, 100);
      const unseen = this.agent.failed["ipc.handlers"];
      const hint = `Channels with a handler: ${known.join(", ") || "none"}.${unseen ? ` ${unseen}.` : ""}`;
      return fail("NOT_FOUND", "no_handler", `No handler is registered for '${channel}'.`, hint);
    }
    const rule = this.mocks.take(channel);
    if (entry.once && !rule?.answers) receiver.removeHandler(channel);
    /** @type {Message} */
    const message = {
      t: now(),
      windowId: windowId ?? undefined,
      type: "invoke",
      direction: "to_main",
      channel,
      args: shown(args),
      cause: 0,
      injected: true,
      mocked: rule && true,
    };
    this.messages.add(message);
    try {
      const { handler } = entry;
      // A window gets a structured clone, or an error where there can be none.
      const result = deserialize(serialize(await answerBy(rule, () => handler(event, ...args))));
      this.messages.answer(message, result);
      return { value: toJson(result, RESULT) ?? null };
    } catch (error) {
      this.messages.refuse(message, error);
      const [stack] = String(/** @type {Error} */ (error)?.stack ?? error).split(OUR_FRAME);
      const said = `The handler of '${channel}' threw: ${stack}`;
      return fail("ERROR", "handler_threw", said, "Check the arguments against the handler.");
    }
  }
}

module.exports = { Handlers };
