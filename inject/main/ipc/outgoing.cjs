// Sees what main sends to windows, by each of the documented ways.

const electron = require("electron");
const { now } = require("../../shared/clock.cjs");
const cause = require("../effects/cause.cjs");
const { methodWrapper } = require("../classes.cjs");
const { give } = require("../processes/messages.cjs");
const { shown } = require("./messages.cjs");

/** @typedef {() => Electron.WebFrameMain | null | undefined} FindFrame */

class Outgoing {
  /** One way of sending may call another. Only the outermost is reported. */
  #sending = false;

  /**
   * @param {import("../agent.cjs").Agent} agent
   * @param {import("./messages.cjs").Messages} messages
   * @param {import("./marks.cjs").Marks} marks
   */
  constructor(agent, messages, marks) {
    this.agent = agent;
    this.report = agent.guard((/** @type {any[]} */ ...[type, [channel, ...given], context]) => {
      const args = shown(type === "send" ? given : given.slice(0, 1));
      const { windowId, id, t = now() } = context ?? {};
      if (type === "postMessage") for (const port of given[1] ?? []) give(agent, port, { windowId });
      messages.add({
        t,
        windowId,
        type,
        direction: "to_renderer",
        channel: String(channel),
        args,
        cause: id,
      });
    });
    this.announce = (/** @type {FindFrame} */ find) => {
      const frame = find();
      const contents = frame && electron.webContents.fromFrame(frame);
      const id = cause.current()?.id;
      if (cause.state.id && id !== 0) {
        cause.state.activity += 1;
        if (contents && marks.hasPreload(contents)) {
          frame.send(cause.MARK, id ?? null);
          // Other frames have no preload, as a rule.
          if (id && !frame.parent) cause.state.told[contents.id] = (cause.state.told[contents.id] ?? 0) + 1;
        }
      }
      return { windowId: contents?.id, id, t: now() };
    };
  }

  /**
   * @param {import("./messages.cjs").Message["type"]} type
   * @param {FindFrame} find
   * @param {unknown[]} args From the channel on.
   * @param {() => unknown} send
   */
  #pass(type, find, args, send) {
    if (this.#sending || !this.agent.attached) return send();
    this.#sending = true;
    try {
      let context;
      try {
        context = this.announce(find);
      } catch {
        // A window or frame that is gone throws at every touch; the app is to hear that from its own call.
      }
      const result = send();
      // `sendToFrame` found no such frame.
      if (result !== false) this.report(type, args, context);
      return result;
    } finally {
      this.#sending = false;
    }
  }

  /** @param {Electron.IpcMainEvent} event */
  watchReply(event) {
    const { reply, processId, frameId } = event;
    if (!reply) return;
    const find = () => electron.webFrameMain.fromId(processId, frameId);
    Reflect.set(event, "reply", (/** @type {unknown[]} */ ...args) =>
      this.#pass("send", find, args, () => Reflect.apply(reply, event, args)),
    );
  }

  watch() {
    const { agent } = this;
    /** @param {(receiver: any) => ReturnType<FindFrame>} frameOf */
    const wrappers = (frameOf) =>
      /** @type {const} */ (["send", "postMessage"]).map((type) =>
        methodWrapper(agent, type, (original, receiver, args) => {
          const find = () => frameOf(receiver);
          return this.#pass(type, find, args, () => Reflect.apply(original, receiver, args));
        }),
      );
    const ofFrames = wrappers((frame) => frame);
    const ofContents = wrappers((contents) => contents.mainFrame);
    const toFrame = methodWrapper(agent, "sendToFrame", (original, contents, args) => {
      const [id, ...rest] = args;
      const find = () => {
        const [processId, frameId] = Array.isArray(id) ? id : [contents.mainFrame.processId, id];
        return electron.webFrameMain.fromId(processId, frameId);
      };
      return this.#pass("send", find, rest, () => Reflect.apply(original, contents, args));
    });
    agent.eachContents((contents) => {
      for (const wrap of ofContents) wrap(contents);
      if ("sendToFrame" in contents) toFrame(contents);
      if (contents.mainFrame) for (const wrap of ofFrames) wrap(contents.mainFrame);
    });
  }
}

module.exports = { Outgoing };
