// Takes main or a utility offline, or delays its requests. It lies below capture and the mock rules, so a request still
// gets its row, and a rule still answers. `session.enableNetworkEmulation` has no effect (electron#21250).

const diagnostics = require("node:diagnostics_channel");
const http = require("node:http");
const { Socket } = require("node:net");
const { wayOut } = require("../network/net-fetch.cjs");

/** @typedef {import("../../protocol").Scene} Scene */
/** @typedef {import("../../utility/agent.cjs").AnyAgent} Agent */

const WEB = /^https?:/i;

const disconnected = () => new Error("net::ERR_INTERNET_DISCONNECTED");
const unreachable = () =>
  Object.assign(new Error("connect ENETUNREACH"), { code: "ENETUNREACH", syscall: "connect" });

/**
 * @param {Agent} agent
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
 * @param {Agent} agent
 * @param {() => Scene} scene
 * @returns {(() => void)[]} The undoing.
 */
function conditionNet(agent, scene) {
  // Children and threads have no Electron, and Electron 22 has no `net` in a utility process.
  const net = !agent.ticket || agent.ticket.utility.kind === "utility" ? require("electron").net : undefined;
  if (!net) return [];
  /** @type {WeakSet<object>} Requests for the web, as against files and the app's own schemes, not yet sent. */
  const unsent = new WeakSet();
  /** @type {Parameters<typeof agent.wrap>[2]} Node calls `_write` and `_final` with a callback last. */
  const send = (step, request, args) => {
    if (!unsent.delete(request)) return Reflect.apply(step, request, args);
    const { offline, latencyMs } = scene();
    if (offline) return args.at(-1)(disconnected());
    return void setTimeout(() => request.destroyed || Reflect.apply(step, request, args), latencyMs ?? 0);
  };
  // In a utility process, `net.fetch` does not go through `net.request`.
  wayOut.pass = async (url) => {
    if (!WEB.test(url)) return;
    if (scene().offline) throw disconnected();
    await new Promise((resolve) => setTimeout(resolve, scene().latencyMs));
  };
  let wrapped = false;
  const undo = [
    () => void delete wayOut.pass,
    agent.wrap(net, "request", (create, receiver, args) => {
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
      if (WEB.test(url)) unsent.add(request);
      return request;
    }),
    agent.wrap(net, "isOnline", (isOnline) => !scene().offline && isOnline()),
  ];
  return undo;
}

/**
 * @param {Agent} agent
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
