// Watches `net.WebSocket`. Electron exports the class in a way that cannot be replaced, so a socket is
// first seen when the app listens to it or uses it, or when it has an event.

const { net } = require("electron");
const { MESSAGE_BYTES } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf } = require("./exchange.cjs");

const OPEN = 1;
const NO_HANDSHAKE = "net.WebSocket does not show the headers of its handshake.";

/** @param {import("../agent.cjs").Agent} agent */
function watchNetSockets(agent) {
  const prototype = /** @type {any} */ (net).WebSocket?.prototype;
  if (!prototype) return;
  const { addEventListener } = prototype;
  /** @type {WeakMap<WebSocket, (direction: "sent" | "received", data: unknown) => void>} */
  const reporters = new WeakMap();

  /** @param {WebSocket} socket */
  function watch(socket) {
    if (reporters.has(socket)) return;
    const start = { method: "GET", url: socket.url, type: "websocket", requestHeaders: "" };
    const exchange = new MainExchange(agent, start);
    exchange.update({ note: NO_HANDSHAKE });
    /** @type {Promise<unknown>} A Blob takes time to read, and what follows must not overtake it. */
    let queue = Promise.resolve();
    const inTurn = (/** @type {() => unknown} */ step) => {
      queue = queue.then(step).catch(() => {});
    };
    /** @type {(direction: "sent" | "received", data: any) => void} */
    const report = (direction, data) => {
      if (data instanceof Blob) {
        const read = async () => bytesOf(await data.slice(0, MESSAGE_BYTES).arrayBuffer());
        return inTurn(async () => exchange.message(direction, "binary", await read(), data.size));
      }
      const binary = typeof data?.byteLength === "number";
      const bytes = bytesOf(binary ? data : String(data));
      const kept = Buffer.from(bytes.subarray(0, MESSAGE_BYTES));
      inTurn(() => exchange.message(direction, binary ? "binary" : "text", kept, bytes.length));
    };
    reporters.set(socket, report);
    const opened = () => exchange.respond({ status: 101, responseHeaders: "" });
    // After an attach, it may be open already.
    if (socket.readyState === OPEN) opened();
    /** @type {Record<string, (event: any) => void>} */
    const listeners = {
      open: opened,
      message: ({ data }) => report("received", data),
      close: ({ wasClean, code, reason }) =>
        inTurn(() => exchange.close(wasClean ? undefined : `Closed with code ${code} ${reason}`.trim())),
    };
    for (const [type, listener] of Object.entries(listeners))
      addEventListener.call(socket, type, agent.guard(listener));
  }

  /** @type {Parameters<typeof agent.wrap>[2]} */
  const watching = (method, socket, args) => {
    agent.guard(watch)(socket);
    return Reflect.apply(method, socket, args);
  };
  for (const name of ["addEventListener", "dispatchEvent", "close"]) agent.wrap(prototype, name, watching);
  for (const name of ["onopen", "onmessage", "onerror", "onclose"]) {
    const accessor = Object.getOwnPropertyDescriptor(prototype, name);
    if (!accessor?.set) continue;
    agent.wrap(accessor, "set", watching);
    Object.defineProperty(prototype, name, accessor);
  }
  agent.wrap(prototype, "send", (send, socket, args) => {
    const result = watching(send, socket, args);
    if (socket.readyState === OPEN) agent.guard(() => reporters.get(socket)?.("sent", args[0]))();
    return result;
  });
}

module.exports = { watchNetSockets };
