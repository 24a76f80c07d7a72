// Reports every IPC message of the app's, in both directions, and calls handlers for ipc_invoke.

const { serialize, deserialize } = require("node:v8");
const electron = require("electron");
const { now } = require("../../shared/clock.cjs");
const { fail } = require("../../shared/fail.cjs");
const { BACKGROUND } = require("../../shared/trail.cjs");
const { toJson, RESULT } = require("../../shared/values.cjs");
const cause = require("../cause.cjs");
const { contentsOf } = require("../contents.cjs");
const { Messages } = require("../messages.cjs");

/** @typedef {import("../messages.cjs").Message} Message */

/** @type {Record<string, string>} Electron's private events. */
const TYPES = {
  "-ipc-invoke": "invoke",
  "-ipc-message": "send",
  "-ipc-message-sync": "sendSync",
  "-ipc-ports": "postMessage",
  "-ipc-message-host": "sendToHost",
};
const LIMITS = { depth: 6, items: 50, total: 300, chars: 2000 };
const ELECTRONS_OWN = /^IMPORT_SHARED_TEXTURE_/;
const OUR_FRAME = /\n.*[\\/]probes[\\/]ipc\.cjs/;
const binding = /** @type {any} */ (process)._linkedBinding;
// From Electron 35 on a window's messages arrive on its session, before that on its contents.
const ON_SESSION = Number.parseInt(process.versions.electron, 10) >= 35;

/**
 * @param {any} [contents]
 * @param {any} [frame]
 * @returns {any[]} Where Electron looks for a listener or handler, in its order.
 */
function receivers(contents, frame) {
  return [frame?.ipc, contents?.ipc, electron.ipcMain].filter(Boolean);
}

/** @param {unknown} value */
function isSmall(value) {
  if (typeof value === "string") return value.length <= LIMITS.chars;
  return value === null || typeof value === "boolean" || Number.isFinite(value);
}

/**
 * A short cut past `toJson` for the flat data that floods consist of.
 * @param {any} value From a window, so it has no getters.
 */
function received(value) {
  if (isSmall(value)) return value;
  const values = value?.constructor === Object ? Object.values(value) : undefined;
  return values && values.length <= LIMITS.items && values.every(isSmall)
    ? { ...value }
    : toJson(value, LIMITS);
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  if (!(receivers()[0]._invokeHandlers instanceof Map)) {
    throw new Error("This Electron dispatches IPC in an unknown way");
  }
  const { getHiddenValue } = binding("electron_common_v8_util");
  /** @type {WeakMap<object, {id?: number | null, channel?: string}>} The last mark of each window that sends them. */
  const marks = new WeakMap();
  /** @type {Set<string>} */
  const chatty = new Set();
  const messages = new Messages(agent);

  /**
   * @param {Message} message
   * @param {any} reply
   */
  function reportReply(message, reply) {
    const { result, error } = message.type === "sendSync" ? { result: reply, error: undefined } : reply;
    messages.answer(message, isSmall(result) ? result : toJson(result, LIMITS), error);
  }
  const replied = agent.guard(reportReply);

  /**
   * @param {any} event
   * @param {Message} message
   */
  function watchReply(event, message) {
    const channel = event._replyChannel ?? event;
    const { sendReply } = channel;
    channel.sendReply = (/** @type {unknown} */ reply) => {
      // Sent first: a result that cannot be cloned throws here, and Electron then replies with that error.
      const sent = sendReply.call(channel, reply);
      replied(message, reply);
      return sent;
    };
  }

  /**
   * @param {any} contents
   * @param {string} channel
   * @returns {import("../../shared/trail.cjs").Cause | undefined}
   */
  function causeOf(contents, channel) {
    const mark = marks.get(contents);
    if (!mark) {
      // The window loaded before the agent did. A channel that is quiet between actions speaks for one.
      if (!cause.state.id && chatty.size < 1000) chatty.add(channel);
      return cause.state.id && !chatty.has(channel) ? cause.own() : undefined;
    }
    if (!cause.state.id) return undefined;
    marks.set(contents, {});
    if (mark.channel !== channel) return BACKGROUND;
    if (mark.id !== cause.state.id) return mark.id === null ? undefined : BACKGROUND;
    cause.state.received += 1;
    return cause.own();
  }

  /**
   * @param {any} contents
   * @param {string} type
   * @param {any} event
   * @param {string} channel
   * @param {any} payload
   */
  function reportIncoming(contents, type, event, channel, payload) {
    const why = causeOf(contents, channel);
    if (why?.id !== 0) cause.state.activity += 1;
    const given = type === "postMessage" ? [payload] : payload;
    const args = given.length <= 8 ? given.map(received) : toJson(given, LIMITS);
    /** @type {Message} */
    const message = {
      t: now(),
      windowId: contents?.id,
      type,
      direction: type === "sendToHost" ? "to_renderer" : "to_main",
      channel,
      args,
      cause: why?.id,
    };
    const unheard =
      type !== "invoke" &&
      type !== "sendToHost" &&
      !electron.ipcMain.listenerCount(channel) &&
      contents &&
      !contents.listenerCount(type === "sendSync" ? "ipc-message-sync" : "ipc-message") &&
      !receivers(contents, event.senderFrame).some((receiver) => receiver.listenerCount(channel));
    if (unheard) message.error = `No listener for '${channel}'`;
    else if (type === "invoke" || type === "sendSync") watchReply(event, message);
    messages.add(message);
    return why;
  }
  const incoming = agent.guard(reportIncoming);

  /** @param {any} emitter */
  function watchIncoming(emitter) {
    agent.wrap(emitter, "emit", (emit, receiver, args) => {
      const type = Object.hasOwn(TYPES, args[0]) && TYPES[args[0]];
      const dispatch = () => Reflect.apply(emit, receiver, args);
      if (!type) return dispatch();
      const event = args[1];
      const flagged = typeof args[2] === "boolean";
      if (flagged ? args[2] : getHiddenValue(event, "internal")) return dispatch();
      const [channel, payload] = args.slice(flagged ? 3 : 2);
      const contents = ON_SESSION ? event.sender : emitter;
      if (channel !== cause.MARK)
        return cause.within(incoming(contents, type, event, channel, payload), dispatch);
      if (contents) marks.set(contents, { id: payload[0], channel: payload[1] });
      return true;
    });
  }

  let outgoingWatched = false;
  /** Every way of sending to a window ends in these two methods of its frame. */
  function watchOutgoing() {
    if (outgoingWatched) return;
    outgoingWatched = true;
    const { prototype } = binding("electron_browser_web_frame_main").WebFrameMain;
    const { send } = prototype;
    const before = agent.guard((/** @type {any} */ frame) => {
      const contents = electron.webContents.fromFrame(frame);
      const id = cause.current()?.id;
      if (cause.state.id && id !== 0) {
        cause.state.activity += 1;
        if (contents && marks.has(contents)) {
          send.call(frame, cause.MARK, id ?? null);
          // Other frames have no preload, as a rule.
          if (id && !frame.parent) cause.state.told[contents.id] = (cause.state.told[contents.id] ?? 0) + 1;
        }
      }
      return { windowId: contents?.id, cause: id, t: now() };
    });
    for (const type of ["send", "postMessage"]) {
      agent.wrap(prototype, type, (original, frame, args) => {
        // A frame that is gone throws at every touch; the app is to hear that from its own call.
        const context = frame.isDestroyed?.() ? undefined : before(frame);
        const result = Reflect.apply(original, frame, args);
        const sent = toJson(args.slice(1, type === "send" ? undefined : 2), LIMITS);
        const { windowId, cause: id, t = now() } = context ?? {};
        const channel = String(args[0]);
        messages.add({ t, windowId, type, direction: "to_renderer", channel, args: sent, cause: id });
        return result;
      });
    }
  }

  if (ON_SESSION) agent.eachSession(watchIncoming);
  else agent.eachContents(watchIncoming);
  agent.eachContents(watchOutgoing);

  agent.command("ipc.invoke", async ({ windowId, channel, args }) => {
    const sender = windowId ? contentsOf(windowId) : undefined;
    const frame = sender?.mainFrame;
    const tables = receivers(sender, frame).map((receiver) => receiver._invokeHandlers);
    const handler = tables.find((table) => table.has(channel))?.get(channel);
    if (!handler) {
      const known = tables
        .flatMap((table) => [...table.keys()])
        .filter((name) => !ELECTRONS_OWN.test(name))
        .slice(0, 100);
      const hint = `Channels with a handler: ${known.join(", ") || "none"}.`;
      fail("NOT_FOUND", "no_handler", `No handler is registered for '${channel}'.`, hint);
    }
    const shown = toJson(args, LIMITS);
    /** @type {Message} */
    const message = {
      t: now(),
      windowId,
      type: "invoke",
      direction: "to_main",
      channel,
      args: shown,
      cause: 0,
      injected: true,
    };
    messages.add(message);
    try {
      const value = await new Promise((_reply, _throw) => {
        const from = { sender, senderFrame: frame, frameId: frame?.routingId, processId: frame?.processId };
        // Before Electron 25 a stored handler answers through the event.
        if (Number.parseInt(process.versions.electron, 10) < 25)
          handler({ ...from, _reply, _throw }, ...args);
        else _reply(handler({ type: "frame", ...from }, ...args));
      });
      // A window gets a structured clone, or an error where there can be none.
      const result = deserialize(serialize(value));
      messages.answer(message, toJson(result, LIMITS));
      return { value: toJson(result, RESULT) ?? null };
    } catch (error) {
      messages.answer(message, undefined, String(error));
      const [stack] = String(/** @type {Error} */ (error)?.stack ?? error).split(OUR_FRAME);
      const said = `The handler of '${channel}' threw: ${stack}`;
      return fail("ERROR", "handler_threw", said, "Check the arguments against the handler.");
    }
  });
}

module.exports = { install };
