// Applies mock rules in every copy of undici: Node's own, the app's package, and one inside a bundle.
// All that undici sends, by `fetch`, `request` or `WebSocket`, passes the `dispatch` of one base class.

const { EventEmitter } = require("node:events");
const { headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf } = require("./exchange.cjs");

const GLOBAL_DISPATCHERS = [1, 2].map((version) => Symbol.for(`undici.globalDispatcher.${version}`));
/** Holds the address that has been let through, as the options pass from an agent to a pool to a client. */
const PASSED = Symbol("passed");

/** @typedef {NonNullable<import("../../shared/mocks.cjs").Answer["response"]>} MockResponse */

/**
 * @param {object} dispatcher
 * @returns {object | undefined} The prototype of undici's `DispatcherBase`, if that is among its classes.
 */
function baseOf(dispatcher) {
  const has = (/** @type {object} */ one) =>
    ["dispatch", "close", "destroy"].every((name) => Object.hasOwn(one, name));
  for (let one = Object.getPrototypeOf(dispatcher); one; one = Object.getPrototypeOf(one)) {
    const parent = Object.getPrototypeOf(one);
    if (parent && has(one) && "destroyed" in one && has(parent)) return one;
  }
  return undefined;
}

/** @param {any} dispatcher A client or a pool, whose requests need not name their origin. */
function originOf(dispatcher) {
  const key = Object.getOwnPropertySymbols(dispatcher).find((symbol) => symbol.description === "url");
  return key && dispatcher[key]?.origin;
}

/**
 * A handler's methods, which have other names from undici 7 on.
 * @param {any} handler
 * @param {(error: unknown) => void} abort
 * @returns {{start: () => void, fail: (error: unknown) => void, respond: (response: MockResponse) => void}}
 */
function drive(handler, abort) {
  const controller = { abort, pause() {}, resume() {}, aborted: false, paused: false, reason: null };
  const newer = typeof handler.onRequestStart === "function";
  return {
    start: () => (newer ? handler.onRequestStart(controller, {}) : handler.onConnect(abort)),
    fail: (error) => (newer ? handler.onResponseError(controller, error) : handler.onError(error)),
    respond({ status, phrase, headers, body }) {
      const rawHeaders = Object.entries(headers).flatMap((pair) =>
        pair.map((text) => Buffer.from(text, "latin1")),
      );
      if (newer) {
        handler.onResponseStart?.(Object.assign(controller, { rawHeaders }), status, { ...headers }, phrase);
        if (body) handler.onResponseData?.(controller, Buffer.from(body));
        handler.onResponseEnd?.(controller, {});
      } else {
        handler.onHeaders(status, rawHeaders, () => {}, phrase);
        if (body) handler.onData(Buffer.from(body));
        handler.onComplete([]);
      }
    },
  };
}

/**
 * @param {any} body Anything that undici takes.
 * @param {MainExchange} exchange
 */
async function drain(body, exchange) {
  const parts = body?.stream?.() ?? (typeof body === "string" || body?.byteLength >= 0 ? [body] : body);
  if (parts?.[Symbol.asyncIterator] || parts?.[Symbol.iterator])
    for await (const chunk of parts) exchange.data("request", bytesOf(chunk));
}

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 * @param {(options: any) => {method: string, url: string, type: string}} startOf
 * @param {(exchange: MainExchange, send: () => void) => void} resume Sends a request that has its row already.
 */
function mockDispatchers(agent, mocks, startOf, resume) {
  /**
   * @param {ReturnType<typeof startOf>} start
   * @param {any} body
   * @param {any} handler
   * @param {() => void} send
   */
  async function hold(start, body, handler, send) {
    const exchange = new MainExchange(agent, start);
    let over = false;
    /** @param {unknown} error */
    const fail = (error) => {
      if (over) return;
      over = true;
      exchange.close(error ?? "aborted");
      app.fail(error ?? Object.assign(new Error("Request aborted"), { name: "AbortError" }));
    };
    const app = drive(handler, fail);
    try {
      app.start();
      const { mocked, abort, response, due } = await mocks.ask({ method: start.method, url: start.url });
      if (mocked) exchange.update({ mocked });
      if (abort || response) await drain(body, exchange);
      await due;
      if (over) return;
      if (abort) return fail(Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }));
      if (response) {
        const sent = start.method === "HEAD" ? "" : response.body;
        const responseHeaders = headerText(response.headers);
        exchange.respond({ status: response.status, statusText: response.phrase, responseHeaders });
        exchange.receive(Buffer.from(sent));
        exchange.close();
        app.respond({ ...response, body: sent });
      } else resume(exchange, send);
      over = true;
    } catch (error) {
      fail(error);
    }
  }

  const matching = agent.guard((/** @type {object} */ dispatcher, /** @type {any} */ options) => {
    if (typeof options?.path !== "string" || options.method === "CONNECT") return undefined;
    const start = startOf({ ...options, origin: options.origin ?? originOf(dispatcher) });
    return options[PASSED] !== start.url && mocks.matches(start.method, start.url) ? start : undefined;
  });
  const wrapped = new WeakSet();
  const watch = agent.guard((/** @type {object} */ dispatcher) => {
    const base = baseOf(dispatcher);
    if (!base || wrapped.has(base)) return;
    wrapped.add(base);
    agent.wrap(base, "dispatch", (dispatch, receiver, args) => {
      const [options, handler] = args;
      const start = mocks.patterns.length && handler && matching(receiver, options);
      if (!start) return Reflect.apply(dispatch, receiver, args);
      hold(start, options.body, handler, () =>
        dispatch.call(receiver, { ...options, [PASSED]: start.url }, handler),
      );
      return true;
    });
  });

  // No copy announces itself, but each dispatcher is an EventEmitter.
  agent.wrap(EventEmitter, "init", (init, emitter, args) => {
    if (emitter && "dispatch" in emitter) watch(emitter);
    return Reflect.apply(init, emitter, args);
  });
  for (const key of GLOBAL_DISPATCHERS) if (key in globalThis) watch(Reflect.get(globalThis, key));
}

module.exports = { mockDispatchers };
