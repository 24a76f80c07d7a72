// Watches Node's `fetch` and `WebSocket`, and the `undici` package, through undici's diagnostics channels.

const diagnostics = require("node:diagnostics_channel");
const { headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf, observe } = require("./exchange.cjs");
const { watchFrames } = require("./socket-messages.cjs");

const GLOBAL_DISPATCHER = Symbol.for("undici.globalDispatcher.1");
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
    observe(agent, request, "onData", (chunk) => exchange.receive(bytesOf(chunk)));
    observe(agent, request, "onUpgrade", (status, headers, socket) => {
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

  /**
   * Stands in for a dispatcher, so that `fetch` itself builds the Response and follows redirects.
   * @param {any} real
   * @param {any} options
   * @param {any} handler
   */
  async function dispatchMocked(real, options, handler) {
    const start = startOf(options);
    const exchange = new MainExchange(agent, start);
    let over = false;
    /** @param {unknown} error */
    const fail = (error) => {
      if (over) return;
      over = true;
      exchange.close(error ?? "aborted");
      handler.onError(error);
    };
    try {
      handler.onConnect(fail);
      const { mocked, abort, response, due } = await mocks.ask({ method: start.method, url: start.url });
      if (mocked) exchange.update({ mocked });
      if (abort || response)
        for await (const chunk of options.body ?? []) exchange.data("request", bytesOf(chunk));
      await due;
      if (over) return;
      if (abort) return fail(Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }));
      over = true;
      if (response) return respondWith(response, exchange, handler);
      resuming = exchange;
      real.dispatch(options, handler);
      resuming?.end({ note: "After its delay it was queued, and has another row." });
      resuming = undefined;
    } catch (error) {
      fail(error);
    }
  }

  /**
   * @param {any} init The app's, which may be a Request, whose fields are getters that a copy would lose.
   * @returns {object} The same, with a dispatcher that applies the rules.
   */
  function withMocks(init) {
    /** @type {(options: any, handler: any) => unknown} */
    const dispatch = (options, handler) => {
      const real = init?.dispatcher ?? /** @type {any} */ (globalThis)[GLOBAL_DISPATCHER];
      if (!mocks.matches(options.method, startOf(options).url)) return real.dispatch(options, handler);
      dispatchMocked(real, options, handler);
      return true;
    };
    const get = (/** @type {object} */ _, /** @type {string | symbol} */ key) =>
      key === "dispatcher" ? { dispatch } : init?.[key];
    return new Proxy({}, { get, has: (_, key) => get(_, key) !== undefined });
  }

  const onFailure = agent.guard((/** @type {any} */ error, /** @type {any[]} */ [input, init]) => {
    if (!NEVER_SENT.test(error?.cause?.message)) return;
    const method = String(init?.method ?? input?.method ?? "GET").toUpperCase();
    new MainExchange(agent, { method, url: String(input?.url ?? input), type: "fetch" }).close(error.cause);
  });

  // Electron 22 has no `fetch` in main.
  if (!globalThis.fetch) return;
  agent.wrap(globalThis, "fetch", (fetch, receiver, args) => {
    const mockable = mocks.patterns.length && typeof (args[1] ?? {}) === "object";
    const response = Reflect.apply(fetch, receiver, mockable ? [args[0], withMocks(args[1])] : args);
    // The app gets the derived promise, so a rejection that it does not handle is still unhandled.
    return response.catch((/** @type {unknown} */ error) => {
      onFailure(error, args);
      throw error;
    });
  });
}

/**
 * @param {NonNullable<import("../../shared/mocks.cjs").Answer["response"]>} response
 * @param {MainExchange} exchange
 * @param {any} handler
 */
function respondWith({ status, phrase, headers, body }, exchange, handler) {
  const bytes = Buffer.from(body);
  exchange.respond({ status, statusText: phrase, responseHeaders: headerText(headers) });
  exchange.receive(bytes);
  exchange.close();
  const raw = Object.entries(headers).flatMap((pair) => pair.map((text) => Buffer.from(text, "latin1")));
  handler.onHeaders(status, raw, () => {}, phrase);
  if (bytes.length) handler.onData(bytes);
  handler.onComplete([]);
}

module.exports = { watchFetch };
