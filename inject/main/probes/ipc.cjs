// Reports every IPC message of the app's, in both directions, and calls handlers for ipc_invoke.

const assert = require("../assert.cjs");
const electron = require("electron");
const cause = require("../effects/cause.cjs");
const { Handlers } = require("../ipc/handlers.cjs");
const { Incoming } = require("../ipc/incoming.cjs");
const { Marks } = require("../ipc/marks.cjs");
const { Messages } = require("../ipc/messages.cjs");
const { IpcMocks } = require("../ipc/mocks.cjs");
const { Outgoing } = require("../ipc/outgoing.cjs");
const { watchDispatch } = require("../versions.cjs");

/** @param {string} channel */
const noHandler = (channel) => `Error: No handler registered for '${channel}'`;

/**
 * Our preload speaks by `invoke`, which no listener of the app's can hear. It tells of the two kinds of
 * message that reach no code of the app's in main.
 * @param {Incoming} incoming
 * @returns {(event: Electron.IpcMainInvokeEvent, step: string, ...told: any[]) => unknown}
 */
function hearPreload(incoming) {
  const { agent, marks } = incoming;
  let checked = false;
  return agent.guard((/** @type {any[]} */ ...[event, step, channel, args, id]) => {
    const { sender } = event;
    if (!agent.attached) return false;
    if (step === "hello") {
      marks.set(event);
      // The answer asks for a `send`, and for word that it has gone.
      return !checked;
    }
    if (step === "sent" && !checked) {
      checked = true;
      if (incoming.checks.has(sender)) agent.emit("works", { what: "ipc.windows" });
      else agent.blind("ipc.listeners", "A window's test message was not seen in main");
    } else if (step === "mark") marks.set(event, id);
    else if (step === "sendToHost" || step === "unhandled") {
      const why = marks.read(id);
      if (step === "sendToHost") incoming.report(sender, step, channel, args, { why });
      else incoming.report(sender, "invoke", channel, args, { why, error: noHandler(channel) });
    }
    return false;
  });
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const messages = new Messages(agent);
  const marks = new Marks();
  const outgoing = new Outgoing(agent, messages, marks);
  const incoming = new Incoming(agent, messages, marks, new IpcMocks(agent), (event) =>
    outgoing.watchReply(event),
  );
  const handlers = new Handlers(incoming);
  agent.attempt("ipc.listeners", () => incoming.watch());
  agent.attempt("ipc.outgoing", () => outgoing.watch());
  agent.attempt("ipc.handlers", () => {
    handlers.watch();
    agent.command("ipc.invoke", (request) => handlers.invoke(request));
  });
  const hear = hearPreload(incoming);
  agent.eachContents(({ ipc }) => {
    // That of an earlier attach stays, since its preload does.
    ipc.removeHandler(cause.MARK);
    ipc.handle(cause.MARK, hear);
  });

  // A window that loaded before attach_app has no preload of ours to tell of these.
  if (!agent.options.early) {
    watchDispatch(agent, (type, event, channel, args) => {
      const { sender } = event;
      if (!sender || marks.hasPreload(sender) || (type === "invoke" && handlers.receiverFor(event, channel)))
        return;
      if (type === "invoke" && agent.failed["ipc.handlers"]) return;
      const error = type === "invoke" ? noHandler(channel) : undefined;
      incoming.report(sender, type, channel, args, { why: marks.take(event, channel), error });
    });
  }

  // Taken now: the app may put methods of its own over these, and is not to hear the check.
  const { emit, handle, removeHandler } = electron.ipcMain;
  agent.check("ipc", () => {
    const { ipcMain } = electron;
    const sender = {};
    emit.call(ipcMain, cause.MARK, { sender });
    assert(incoming.checks.has(sender), "A test message was not seen");
    handle.call(ipcMain, cause.MARK, hear);
    const known = handlers.receiverFor({}, cause.MARK);
    removeHandler.call(ipcMain, cause.MARK);
    assert(known, "A test handler was not seen");
  });
}

module.exports = { install };
