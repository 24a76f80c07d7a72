// Takes main offline, or delays its requests. It lies below capture and the mock rules, so a request still
// gets its row, and a rule still answers. `session.enableNetworkEmulation` has no effect (electron#21250).

const diagnostics = require("node:diagnostics_channel");
const http = require("node:http");
const { Socket } = require("node:net");
const electron = require("electron");

/** @typedef {import("../../protocol").Scene} Scene */

const unreachable = () =>
  Object.assign(new Error("connect ENETUNREACH"), { code: "ENETUNREACH", syscall: "connect" });

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {() => Scene} scene
 * @returns {(() => void)[]} The undoing.
 */
function conditionNode(agent, scene) {
  /** @type {WeakSet<Socket>} Sockets to a path, which need no network. */
  const local = new WeakSet();

  // The socket is about to carry a request, and may have been kept alive from before.
  const hold = agent.guard((/** @type {Socket} */ socket) => {
    // A mock rule's socket leads nowhere.
    if (local.has(socket) || !(socket.connecting || socket.remoteAddress)) return;
    const { offline, latencyMs } = scene();
    if (!offline && !latencyMs) return;
    socket.cork();
    // Later, when the request listens for the socket's errors.
    setTimeout(() => (offline ? socket.destroy(unreachable()) : socket.uncork()), offline ? 0 : latencyMs);
  });

  const channel = diagnostics.channel("undici:client:sendHeaders");
  const onHeaders = (/** @type {any} */ { socket }) => hold(socket);
  channel.subscribe(onHeaders);
  return [
    () => channel.unsubscribe(onHeaders),
    agent.wrap(http.ClientRequest.prototype, "onSocket", (take, request, args) => {
      if (args[0]) hold(args[0]);
      return Reflect.apply(take, request, args);
    }),
    agent.wrap(Socket.prototype, "connect", (connect, socket, args) => {
      const [to] = args.flat();
      if (to?.path || (typeof to === "string" && Number.isNaN(Number(to)))) local.add(socket);
      if (local.has(socket) || !scene().offline || agent.fetchingForUs)
        return Reflect.apply(connect, socket, args);
      socket.connecting = true;
      setTimeout(() => socket.destroy(unreachable()));
      return socket;
    }),
  ];
}

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {() => Scene} scene
 * @returns {(() => void)[]} The undoing.
 */
function conditionNet(agent, scene) {
  /** @type {WeakSet<object>} Requests for the web, as against files and the app's own schemes, not yet sent. */
  const unsent = new WeakSet();
  /** @type {Parameters<typeof agent.wrap>[2]} Node calls `_write` and `_final` with a callback last. */
  const send = (step, request, args) => {
    if (!unsent.delete(request)) return Reflect.apply(step, request, args);
    const { offline, latencyMs } = scene();
    if (offline) return args.at(-1)(new Error("net::ERR_INTERNET_DISCONNECTED"));
    return void setTimeout(() => request.destroyed || Reflect.apply(step, request, args), latencyMs ?? 0);
  };
  let wrapped = false;
  const undo = [
    agent.wrap(electron.net, "request", (create, receiver, args) => {
      if (agent.fetchingForUs) return Reflect.apply(create, receiver, args);
      if (!wrapped) {
        // Of a request that is never sent, since capture takes a request's methods as it is made.
        agent.fetchingForUs = true;
        try {
          const prototype = Object.getPrototypeOf(create.call(receiver, "http://localhost/"));
          undo.push(agent.wrap(prototype, "_write", send), agent.wrap(prototype, "_final", send));
          wrapped = true;
        } finally {
          agent.fetchingForUs = false;
        }
      }
      const request = Reflect.apply(create, receiver, args);
      const url = typeof args[0] === "string" ? args[0] : (args[0].url ?? "http:");
      if (/^https?:/i.test(url)) unsent.add(request);
      return request;
    }),
    agent.wrap(electron.net, "isOnline", (isOnline) => !scene().offline && isOnline()),
  ];
  return undo;
}

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {() => Scene} scene
 * @returns {() => void} The undoing.
 */
function conditionNetwork(agent, scene) {
  const parts = [conditionNode(agent, scene), conditionNet(agent, scene)];
  return () => {
    for (const undo of parts.flat().reverse()) undo();
  };
}

module.exports = { conditionNetwork };
