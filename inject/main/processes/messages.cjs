// Reports the messages that pass between processes and threads outside `ipcMain`.
//
// Each is reported by its sender. Only an Electron port also reports what it gets, since its other end
// may be a window's. The controller knows who holds each end, and so keeps one report of each.

const threads = require("node:worker_threads");
const cause = require("../effects/cause.cjs");
const { shown } = require("../ipc/messages.cjs");
const { callSites } = require("../stack.cjs");

/** @typedef {import("../../utility/agent.cjs").AnyAgent} Agent */
/** @typedef {Pick<import("../../protocol").ProcessMessage, "direction" | "to" | "port">} Route */

/** @type {WeakMap<object, string>} The name of each Electron port. The ends of a channel end in `.1` and `.2`. */
const ends = new WeakMap();
let channels = 0;
let watchingPorts = false;

/**
 * @param {Agent} agent
 * @param {Route & {type?: "send", received?: boolean}} route
 * @param {unknown} message
 */
function report(agent, route, message) {
  const why = route.received ? undefined : cause.current()?.id;
  agent.emit("process.message", { ...route, args: shown([message]), cause: why }, "ipc");
  // What it sets off may hang or crash this process.
  if (route.received) agent.flush();
}

/** @param {any} transfer */
const portsIn = (transfer) => (Array.isArray(transfer) ? transfer : []);

/**
 * @param {Agent} agent
 * @param {any} owner
 * @param {"postMessage" | "send"} method
 * @param {Route | ((sender: any) => Route | undefined)} route
 * @param {(ports: object[]) => void} [onTransfer]
 */
function watchSending(agent, owner, method, route, onTransfer) {
  const sent = agent.guard((/** @type {any[]} */ ...[sender, [message, transfer]]) => {
    const found = typeof route === "function" ? route(sender) : route;
    // Node's own traffic, such as `cluster`'s.
    if (!found || (method === "send" && /^NODE_/.test(message?.cmd))) return;
    report(agent, { ...found, type: method === "send" ? method : undefined }, message);
    onTransfer?.(portsIn(transfer));
  });
  agent.wrap(owner, method, (send, sender, args) => {
    // Before it goes: sending detaches buffers, and the other end may end this one at once.
    sent(sender, args);
    return Reflect.apply(send, sender, args);
  });
}

/**
 * Follow an Electron port under this name.
 * @param {Agent} agent
 * @param {Electron.MessagePortMain} port
 * @param {string} name
 */
function adopt(agent, port, name) {
  ends.set(port, name);
  if (watchingPorts) return;
  watchingPorts = true;
  // Electron does not export the class.
  const prototype = Object.getPrototypeOf(port);
  watchSending(agent, prototype, "postMessage", (sender) => ({ port: ends.get(sender) ?? "?" }));
  const heard = agent.guard((/** @type {any[]} */ ...[receiver, { data, ports }]) => {
    const own = ends.get(receiver) ?? "?";
    // Whoever sent a port is taken to hold its other end.
    for (const one of portsIn(ports)) ends.set(one, own);
    report(agent, { port: own, received: true }, data);
  });
  agent.wrap(prototype, "emit", (emit, receiver, args) => {
    if (args[0] === "message" && args[1]) heard(receiver, args[1]);
    return Reflect.apply(emit, receiver, args);
  });
  agent.wrap(prototype, "start", (start, receiver, args) => {
    if (!agent.ticket) agent.guard(give)(agent, receiver, {});
    return Reflect.apply(start, receiver, args);
  });
}

/**
 * Say who holds a port from now on: a window, a utility, or with neither, main.
 * @param {Agent} agent
 * @param {object} port
 * @param {Omit<import("../../protocol").PortGiven, "port">} holder
 */
function give(agent, port, holder) {
  const name = ends.get(port);
  if (!name) return;
  agent.emit("port.given", { port: name, ...holder });
  agent.flush();
}

/**
 * @param {Agent} agent
 * @param {unknown} ports Those that came with a window's IPC message.
 * @param {number | undefined} windowId
 */
function takeFromWindow(agent, ports, windowId) {
  for (const port of portsIn(ports)) {
    adopt(agent, port, `${++channels}.1`);
    agent.emit("port.given", { port: `${channels}.2`, windowId });
  }
}

/**
 * The class cannot be replaced, so a new channel is seen as its ports are assigned.
 * @param {Agent} agent
 * @param {typeof Electron.MessageChannelMain} channel
 */
function watchChannels(agent, { prototype }) {
  for (const end of [1, 2]) {
    const set = /** @this {object} */ function (/** @type {Electron.MessagePortMain} */ value) {
      Object.defineProperty(this, `port${end}`, {
        value,
        writable: true,
        configurable: true,
        enumerable: true,
      });
      if (agent.attached) agent.guard(adopt)(agent, value, `${end === 1 ? ++channels : channels}.${end}`);
    };
    Object.defineProperty(prototype, `port${end}`, { set, configurable: true });
    agent.onDetach(() => Reflect.deleteProperty(prototype, `port${end}`));
  }
}

/**
 * Node's own ports, over which only threads talk. `parentPort` is one of them.
 * @param {Agent} agent
 * @returns {() => void} Begins, unless it has.
 */
function threadPortWatcher(agent) {
  /** @type {WeakMap<object, boolean>} Node uses such ports too, as for a worker's stdout. */
  const isApps = new WeakMap();
  /** @type {(port: object) => Route | undefined} */
  const routeOf = (port) => {
    if (port === threads.parentPort) return toParent(agent);
    if (!isApps.has(port)) {
      const files = callSites(8).map((site) => site.getFileName() ?? "");
      const caller = files.find((file) => !/[\\/](processes[\\/]messages|agent)\.cjs$/.test(file));
      isApps.set(port, !caller?.startsWith("node:"));
    }
    return isApps.get(port) ? { direction: "to_thread" } : undefined;
  };
  let begun = false;
  return () => {
    if (!begun) watchSending(agent, threads.MessagePort.prototype, "postMessage", routeOf);
    begun = true;
  };
}

/**
 * @param {Agent} agent A utility's.
 * @returns {Route}
 */
const toParent = (agent) => ({ direction: agent.ticket?.ofMain ? "to_main" : "to_utility" });

module.exports = { adopt, give, takeFromWindow, threadPortWatcher, toParent, watchChannels, watchSending };
