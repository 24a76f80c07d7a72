// Applies mock rules through the Fetch domain, which is on only while there are rules.

const { headerIn, headerText } = require("../../shared/exchange.cjs");
const { Mocks } = require("../../shared/mocks.cjs");
const { workerName } = require("../workers.cjs");
const { Detour } = require("./detour.cjs");

// A page that is stuck, or held by a dialog, takes the rules when it wakes.
const PATIENCE_MS = 1500;
const MET_KEPT = 10_000;

/** @param {Record<string, string>} headers */
function entriesOf(headers) {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}

/**
 * @param {import("../relay.cjs").Relay} relay
 * @param {import("./requests.cjs").Requests} requests
 */
function installMocks(relay, requests) {
  /** @type {WeakSet<import("../relay.cjs").Session>} Where a user's `page.route` intercepts everything. */
  const routed = new WeakSet();
  /** @type {WeakSet<import("../relay.cjs").Session>} */
  const intercepting = new WeakSet();
  const detour = new Detour();
  /**
   * A service worker that starts from disk runs before its own session can intercept. The browser's
   * interceptor is in place by then. It lies nearer the network, so it also gets what a session let pass.
   * @type {import("../relay.cjs").Session}
   */
  const browser = { id: /** @type {any} */ (undefined), type: "browser", url: "" };
  /** @type {Set<string>} The requests that a session has held. */
  const met = new Set();
  /** @type {WeakSet<import("../relay.cjs").Session>} Chromium can intercept one only from its start. */
  const unreachable = new WeakSet();
  let paused = 0;
  const mocks = new Mocks(relay.link, "relay", applyToAll);

  function applyToAll() {
    const applied = Promise.allSettled([browser, ...relay.sessions.values()].map(apply));
    if (!paused && !mocks.patterns.length) applied.then(() => relay.link.emit("mock.idle"));
    return Promise.race([applied, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS).unref())]);
  }

  /** @param {import("../relay.cjs").Session} session */
  async function apply(session) {
    // A dedicated worker has no Fetch domain: its requests pause in its page's.
    if (routed.has(session) || session.type === "worker") return;
    if (mocks.patterns.length) {
      intercepting.add(session);
      const patterns = mocks.patterns.map(({ wildcard }) => ({ urlPattern: wildcard }));
      const enabled = relay.send("Fetch.enable", { patterns }, session.id);
      // Empties the renderer's memory cache, whose hits never reach the interceptor.
      for (const cacheDisabled of session === browser ? [] : [true, false])
        relay.post("Network.setCacheDisabled", { cacheDisabled }, session.id);
      await enabled;
    } else if (!paused && intercepting.delete(session)) {
      if (session.type === "shared_worker") unreachable.add(session);
      // Not sooner: it would let the paused requests through.
      await relay.send("Fetch.disable", {}, session.id);
    }
  }

  /**
   * @param {any} params Of `Fetch.requestPaused`.
   * @param {import("../relay.cjs").Session} session
   * @param {Parameters<Mocks["ask"]>[0]} question
   */
  async function answer(params, session, question) {
    const { requestId, networkId } = params;
    paused++;
    const { mocked, abort, response, overNetwork, due } = await mocks.ask(question);
    if (mocked && networkId)
      requests.markMocked(networkId, { url: question.url, answered: Boolean(response) });
    await due;
    if (abort) {
      relay.post("Fetch.failRequest", { requestId, errorReason: "Failed" }, session.id);
    } else if (response && overNetwork && question.preflight === undefined && /^https?:/.test(question.url)) {
      // With the headers given again, Electron 36 does not refuse the referrer as too full for another origin.
      const headers = entriesOf(params.request.headers);
      const url = await detour.offer(response, question.url);
      relay.post("Fetch.continueRequest", { requestId, url, headers }, session.id);
    } else if (response) {
      const fulfilment = {
        requestId,
        responseCode: response.status,
        responsePhrase: response.phrase,
        responseHeaders: entriesOf(response.headers),
        body: Buffer.from(response.body).toString("base64"),
      };
      relay.post("Fetch.fulfillRequest", fulfilment, session.id);
    } else if (routed.has(session)) {
      relay.toPlaywright(JSON.stringify({ method: "Fetch.requestPaused", params, sessionId: session.id }));
    } else relay.post("Fetch.continueRequest", { requestId }, session.id);
    if (!--paused && !mocks.patterns.length) applyToAll();
  }

  relay.link.command("mock.unreachable", () =>
    [...relay.sessions.values()].flatMap(
      (session) => (unreachable.has(session) && workerName(session)) || [],
    ),
  );
  relay.on("after", "Network.enable", (_params, session) => {
    if (session?.type === "shared_worker" && !mocks.patterns.length) unreachable.add(session);
    if (session) apply(session).catch(() => {});
  });
  relay.on("after", "Fetch.enable", (_params, session) => void (session && routed.add(session)));
  relay.on("after", "Fetch.disable", (_params, session) => {
    if (session && routed.delete(session)) apply(session).catch(() => {});
  });
  relay.on("event", "Fetch.requestPaused", (params, session = browser) => {
    const again = session === browser && met.has(params.networkId);
    if (session !== browser && params.networkId) met.add(params.networkId);
    if (met.size > MET_KEPT) met.delete(String(met.values().next().value));
    const { url } = params.request;
    const headers = headerText(params.request.headers);
    const intended =
      params.request.method === "OPTIONS" && headerIn(headers, "access-control-request-method");
    const method = intended || params.request.method;
    if (!again && mocks.matches(method, url)) {
      const preflight = intended ? (headerIn(headers, "access-control-request-headers") ?? "") : undefined;
      answer(params, session, { method, url, preflight, origin: headerIn(headers, "origin") });
    } else if (routed.has(session)) return true;
    else relay.post("Fetch.continueRequest", { requestId: params.requestId }, session.id);
    return false;
  });
}

module.exports = { installMocks };
