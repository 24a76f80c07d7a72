// Watches Node's `fetch` and `WebSocket`, and the `undici` package, through undici's diagnostics channels.

const diagnostics = require("node:diagnostics_channel");
const { headerText } = require("../../shared/exchange.cjs");
const { mockDispatchers } = require("./dispatchers.cjs");
const { MainExchange, bytesOf, observe } = require("./exchange.cjs");
const { watchFrames } = require("./socket-messages.cjs");

// What `fetch` refuses by itself, so that no channel hears of it.
const NEVER_SENT = /^(bad port|unknown scheme|not implemented|Invalid URL)/;

/**
 * @param {any} request Undici's request, or the options that it is made from.
 */
function startOf({ method, origin, path, headers, upgrade }) {
  const url = path.startsWith("/") ? `${String(origin).replace(/\/$/, "")}${path}` : path;
  // Before undici 6, the headers are one text.
  const requestHeaders = typeof headers === "string" ? headers.replaceAll("\r", "") : headerText(headers);
  return upgrade === "websocket"
    ? { method, url: url.replace(/^http/, "ws"), type: "websocket", requestHeaders }
    : { method, url, type: "fetch", requestHeaders };
}

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 */
function watchFetch(agent, mocks) {
  /** @type {WeakMap<object, MainExchange>} */
  const exchanges = new WeakMap();
  /** @type {WeakSet<object>} To follow a redirect, `fetch` aborts the response that announced it. */
  const redirected = new WeakSet();
  /** @type {MainExchange | undefined} A delayed request, which has its row already, being sent. */
  let resuming;

  /**
   * @param {string} name
   * @param {(message: any) => void} observer
   */
  function subscribe(name, observer) {
    const channel = diagnostics.channel(`undici:${name}`);
    const guarded = agent.guard(observer);
    channel.subscribe(guarded);
    agent.onDetach(() => channel.unsubscribe(guarded));
  }

  subscribe("request:create", ({ request }) => {
    const exchange = resuming ?? new MainExchange(agent, startOf(request));
    resuming = undefined;
    exchanges.set(request, exchange);
    // The channels for bodies came only with undici 7, and there is none for an upgrade.
    observe(agent, request, "onBodySent", (chunk) => exchange.data("request", bytesOf(chunk)));
    // undici 8 has renamed these two.
    const [onData, onUpgrade] = request.onData
      ? ["onData", "onUpgrade"]
      : ["onResponseData", "onRequestUpgrade"];
    observe(agent, request, onData, (chunk) => exchange.receive(bytesOf(chunk)));
    observe(agent, request, onUpgrade, (status, headers, socket) => {
      exchange.respond({ status, responseHeaders: headerText(headers) });
      watchFrames(agent, exchange, socket);
    });
  });
  subscribe("client:sendHeaders", ({ request, headers, socket }) => {
    const requestWireHeaders = headers.replace(/^.*\r\n|\r/g, "");
    exchanges.get(request)?.update({ requestWireHeaders, address: socket?.remoteAddress });
  });
  subscribe("request:headers", ({ request, response: { statusCode: status, statusText, headers } }) => {
    if (status >= 200)
      exchanges.get(request)?.respond({ status, statusText, responseHeaders: headerText(headers) });
    if (status >= 300 && status < 400) redirected.add(request);
  });
  subscribe("request:trailers", ({ request }) => exchanges.get(request)?.close());
  subscribe("request:error", ({ request, error }) =>
    exchanges.get(request)?.close(redirected.has(request) ? undefined : error),
  );

  mockDispatchers(agent, mocks, startOf, (exchange, send) => {
    resuming = exchange;
    try {
      send();
    } finally {
      resuming?.end({ note: "After its delay it was queued, and has another row." });
      resuming = undefined;
    }
  });

  const onFailure = agent.guard((/** @type {any} */ error, /** @type {any[]} */ [input, init]) => {
    if (!NEVER_SENT.test(error?.cause?.message)) return;
    const method = String(init?.method ?? input?.method ?? "GET").toUpperCase();
    new MainExchange(agent, { method, url: String(input?.url ?? input), type: "fetch" }).close(error.cause);
  });

  // Electron 22 has no `fetch` in main.
  if (!globalThis.fetch) return;
  agent.wrap(globalThis, "fetch", (fetch, receiver, args) => {
    const response = Reflect.apply(fetch, receiver, args);
    // The app gets the derived promise, so a rejection that it does not handle is still unhandled.
    return response.catch((/** @type {unknown} */ error) => {
      onFailure(error, args);
      throw error;
    });
  });
}

module.exports = { watchFetch };
