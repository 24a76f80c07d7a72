// Watches and mocks a `net.fetch` or `session.fetch` that does not go through `net.request`.

const { BODY_BYTES, headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf } = require("./exchange.cjs");
const { MAX_HOPS, nextHop } = require("./redirects.cjs");

const BODILESS = [204, 205, 304];
/** @type {{pass?: (url: string) => Promise<void>}} What a request that no rule answers must get past. */
const wayOut = {};

/**
 * Reads a clone's body, up to the limit: beyond it the original would pile up in the app's memory.
 * @param {Request | Response} copy
 * @param {(bytes: Buffer) => void} onBytes
 * @returns {Promise<boolean>} Whether that was all of it.
 */
async function readCopy({ body }, onBytes) {
  const reader = body?.getReader();
  for (let size = 0; reader && size <= BODY_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return true;
    size += value.length;
    onBytes(bytesOf(value));
  }
  reader?.cancel().catch(() => {});
  return !reader;
}

/**
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 * @param {Request} request
 * @param {MainExchange} exchange
 * @returns {Promise<import("../../shared/mocks.cjs").Answer["response"]>} When it is due. None: ask the server.
 */
async function applyRules(mocks, { method, url, signal }, exchange) {
  signal.throwIfAborted();
  const { mocked, abort, response, due } = await mocks.ask({ method, url });
  if (mocked) exchange.update({ mocked });
  if (!signal.aborted) await Promise.race([due, new Promise((end) => signal.addEventListener("abort", end))]);
  signal.throwIfAborted();
  if (abort) throw new Error("net::ERR_FAILED");
  return response;
}

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 * @param {(request: Request, init: object) => Promise<Response>} send
 * @param {RequestInfo} input
 * @param {RequestInit & {bypassCustomProtocolHandlers?: boolean}} [init]
 * @returns {Promise<Response>}
 */
async function fetchWatched(agent, mocks, send, input, init) {
  let request = new Request(input, init);
  /** @type {string | undefined} */
  let after;
  for (let hops = 0; ; hops++) {
    const { method, url, headers, signal, redirect, credentials } = request;
    const requestHeaders = headerText([...headers].flat());
    const exchange = new MainExchange(agent, { method, url, type: "net", requestHeaders, after });
    const sent = readCopy(request.clone(), (bytes) => exchange.data("request", bytes)).catch(() => {});
    try {
      if (hops > MAX_HOPS) throw new Error("net::ERR_TOO_MANY_REDIRECTS");
      const mock = mocks.matches(method, url) ? await applyRules(mocks, request, exchange) : undefined;
      if (mock) await sent;
      else if (wayOut.pass) await wayOut.pass(url);
      const response = mock
        ? new Response(BODILESS.includes(mock.status) ? null : Buffer.from(mock.body), {
            status: mock.status,
            statusText: mock.phrase,
            headers: mock.headers,
          })
        : await send(request, { bypassCustomProtocolHandlers: init?.bypassCustomProtocolHandlers });
      const { status, statusText } = response;
      exchange.respond(
        { status, statusText, responseHeaders: headerText([...response.headers].flat()) },
        true,
      );
      const next = mock && nextHop(request, mock);
      if (!next) {
        readCopy(response.clone(), (bytes) => exchange.receive(bytes)).then(
          (whole) => exchange.end(whole ? {} : { note: "It was followed only up to the limit for a body." }),
          (error) => exchange.close(error),
        );
        return response;
      }
      exchange.close();
      if (redirect !== "follow") throw new Error("Redirect was cancelled");
      const body = request.body && next.method === method ? await request.arrayBuffer() : null;
      request = new Request(next.url, { method: next.method, headers, body, signal, credentials });
      after = exchange.key;
    } catch (error) {
      exchange.close(error);
      throw error;
    }
  }
}

module.exports = { fetchWatched, wayOut };
