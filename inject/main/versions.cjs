// Every private or version-bound name of Electron's that the main agent knows.
//
// Each is found by looking for it, and may only add detail to what the documented API gives.

const path = require("node:path");
const { callSites } = require("./stack.cjs");

const OURS = path.dirname(__dirname) + path.sep;
/** For tests: the agent then finds none of them, as in an Electron that has dropped them all. */
const HIDDEN = process.env.ELECTROSCOPE_PUBLIC_API_ONLY === "1";

const NAMES = {
  binding: "_linkedBinding",
  invokeHandlers: "_invokeHandlers",
  roleAccelerator: "getDefaultRoleAccelerator",
};

/**
 * @param {any} owner
 * @param {keyof typeof NAMES} member
 * @returns {string | undefined} The private member's name, if `owner` has it.
 */
const nameIn = (owner, member) => (!HIDDEN && owner && NAMES[member] in owner ? NAMES[member] : undefined);

/**
 * @param {any} owner
 * @param {keyof typeof NAMES} member
 * @returns {any} The private member's value, if `owner` has it.
 */
function peek(owner, member) {
  const name = nameIn(owner, member);
  return name && owner[name];
}

// While CDP intercepts, Electron 41 can fail requests of a session that has no `webRequest` listener
// (electron#50744). It does so at random, so this one fact cannot be looked for.
const FAILS_WHILE_INTERCEPTED = String(process.versions.electron).startsWith("41.");

// From 28 on, `setBackgroundThrottling(false)` also wakes the compositor of a window that was hidden.
const WAKES_HIDDEN_WINDOWS = Number.parseInt(String(process.versions.electron), 10) >= 28;

/** Channels on which Electron itself listens in the app's `ipcMain`. */
const ELECTRONS_CHANNELS = /^IMPORT_SHARED_TEXTURE_/;

/**
 * @param {string} name
 * @returns {any} One of Electron's native modules, if it can be had.
 */
function binding(name) {
  return peek(process, "binding")?.call(process, name);
}

/** @param {"Tray" | "Notification"} name The class that it holds. */
const nativeModule = (name) => binding(`electron_browser_${name.toLowerCase()}`);

/**
 * Put stand-ins in the place of the handlers that an IpcMain already has.
 * @param {Electron.IpcMain} receiver
 * @param {(channel: string, handler: Function) => Function | undefined} standIn Nothing leaves one as it is.
 * @returns {boolean} Whether they could be reached.
 */
function replaceHandlers(receiver, standIn) {
  const table = peek(receiver, "invokeHandlers");
  if (!(table instanceof Map)) return false;
  for (const [channel, stored] of table) {
    // Before Electron 25, what is stored answers through the event.
    const byEvent = /\._reply\(.*\._throw\(/s.test(String(stored));
    const returning = (/** @type {any[]} */ ...[event, ...args]) =>
      new Promise((_reply, _throw) => stored({ ...event, _reply, _throw }, ...args));
    const next = standIn(channel, byEvent ? returning : stored);
    const answering = (/** @type {any[]} */ ...args) => next?.(...args).then(args[0]._reply, args[0]._throw);
    if (next) table.set(channel, byEvent ? answering : next);
  }
  return true;
}

/**
 * Hear each `invoke` and `sendToHost` of the app's before Electron looks for who takes it.
 * @param {import("./agent.cjs").Agent} agent
 * @param {(type: "invoke" | "sendToHost", event: any, channel: string, args: unknown[]) => void} hear
 */
function watchDispatch(agent, hear) {
  const hiddenValue = binding("electron_common_v8_util")?.getHiddenValue;
  if (!hiddenValue) return;
  /**
   * @param {NodeJS.EventEmitter} emitter
   * @param {string} name
   * @param {"invoke" | "sendToHost"} type
   */
  function listen(emitter, name, type) {
    const listener = agent.guard((/** @type {any[]} */ ...[event, ...rest]) => {
      // Before Electron 35 a flag comes first.
      const internal = typeof rest[0] === "boolean" ? rest.shift() : hiddenValue(event, "internal");
      if (!internal && agent.attached) hear(type, event, rest[0], rest[1]);
    });
    emitter.prependListener(name, listener);
  }
  // An invoke arrives on the session from Electron 35 on, and on the contents before.
  agent.eachSession((session) => listen(session, "-ipc-invoke", "invoke"));
  agent.eachContents((contents) => {
    listen(contents, "-ipc-invoke", "invoke");
    listen(contents, "-ipc-message-host", "sendToHost");
  });
}

/**
 * @param {NodeJS.EventEmitter} contents
 * @param {(type?: string) => void} hear Gets `alert` or `confirm` just before Electron asks for a box for
 *   that page, and nothing just after.
 * @returns {boolean} Whether this Electron tells of them.
 */
function watchPageDialogs(contents, hear) {
  if (HIDDEN || !contents.listenerCount("-run-dialog")) return false;
  contents.prependListener("-run-dialog", ({ dialogType }) => hear(dialogType));
  contents.on("-run-dialog", () => hear());
  return true;
}

/** Whether the nearest caller outside the agent is Electron's own JavaScript. */
function calledByElectron() {
  const caller = callSites(8)
    .map((site) => site.getFileName())
    .find((file) => file && !file.startsWith(OURS));
  return Boolean(caller?.startsWith("node:electron/"));
}

module.exports = {
  WAKES_HIDDEN_WINDOWS,
  calledByElectron,
  ELECTRONS_CHANNELS,
  FAILS_WHILE_INTERCEPTED,
  replaceHandlers,
  nativeModule,
  watchDispatch,
  watchPageDialogs,
  nameIn,
  peek,
};
