// Follows each CDP request through its redirects, and reports every hop as an exchange.

const { BODY_BYTES, Exchange, headerIn, headerText } = require("../../shared/exchange.cjs");
const { workerName } = require("../workers.cjs");
const { Bodies } = require("./bodies.cjs");
const { describeFailure, describeResponse, initiatorOf } = require("./describe.cjs");

/** @typedef {import("../relay.cjs").Session} Session */
/** @typedef {{url: string, answered: boolean}} Mark */
/** @typedef {import("../../shared/exchange.cjs").Side} Side */

/**
 * One leg of a request.
 * @typedef {object} Hop
 * @property {string} requestId
 * @property {Session} session Where it was last heard of: a frame's document moves to the frame's own.
 * @property {Exchange} exchange
 * @property {string} url
 * @property {string} method
 * @property {string} type
 * @property {string} [loaderId]
 * @property {number} clock Added to a CDP timestamp, in milliseconds, gives the wall-clock time.
 * @property {number} received Bytes of the body that the page has been given.
 * @property {number} [status]
 * @property {number} [wireStatus] Known even when CORS hides the response from the page.
 * @property {number} [length] What the response's headers promise.
 * @property {boolean} [uploadOwed] Its body is a Blob or a form with files, which has to be asked for.
 * @property {Promise<unknown>} [stream] Set once its body comes along with `dataReceived`.
 * @property {Hop} [next] Where it was redirected to, if it is streamed.
 * @property {boolean} [answered] By a mock rule.
 */

/**
 * The headers on the wire come from another process than the rest, before or after it.
 * @typedef {object} Trail
 * @property {Hop} [hop] The latest.
 * @property {Record<Side, Hop[]>} waiting
 * @property {Record<Side, any[]>} early
 * @property {Mark} [mark] A rule took a hop that has not been announced yet.
 * @property {boolean} [idle]
 */

const SWEEP_MS = 5000;
/** How long after a shared worker's start the end of its script may still be told. */
const SCRIPT_MS = 1000;
const SIDES = /** @type {const} */ (["request", "response"]);
// Chromium would hold 200 MB of bodies in each of the app's renderers.
const BUFFERS = {
  maxTotalBufferSize: 2 * BODY_BYTES,
  maxResourceBufferSize: BODY_BYTES,
  maxPostDataSize: BODY_BYTES,
};

class Requests {
  /** @param {import("../relay.cjs").Relay} relay */
  constructor(relay) {
    this.relay = relay;
    this.emit = relay.link.emit.bind(relay.link);
    this.bodies = new Bodies(relay);
    /** @type {Map<string, Trail>} */
    this.trails = new Map();
    setInterval(() => this.sweep(), SWEEP_MS).unref();

    relay.on("after", "Network.enable", (_params, session) =>
      relay.post("Network.enable", BUFFERS, session?.id),
    );
    this.on("requestWillBeSent", (params, session) => this.start(params, session));
    this.on("requestWillBeSentExtraInfo", (params) => this.wire("request", params));
    this.on("responseReceivedExtraInfo", (params) => this.wire("response", params));
    this.onHop("requestServedFromCache", (hop) => hop.exchange.update({ servedBy: "cache" }));
    this.onHop("responseReceived", (hop, params) => {
      this.respond(hop, params.response, params.timestamp);
      this.bodies.follow(hop);
    });
    this.onHop("dataReceived", (hop, params) => this.bodies.receive(hop, params));
    this.onHop("loadingFinished", (hop, { timestamp }) => {
      // Electron 36 announces no response for a shared worker's script.
      this.finish(hop, { t: hop.clock + timestamp * 1000, status: hop.status ?? hop.wireStatus });
      this.bodies.fetch(hop);
    });
    this.onHop("loadingFailed", (hop, params) => {
      this.finish(hop, { t: hop.clock + params.timestamp * 1000, ...describeFailure(hop, params) });
      if (hop.received) this.bodies.fetch(hop);
    });

    relay.on("event", "Runtime.executionContextCreated", (_params, session) => {
      if (session?.type === "shared_worker") setTimeout(() => this.endScriptOf(session), SCRIPT_MS).unref();
    });
    // Chromium says nothing more of the requests that a document or worker leaves behind.
    relay.on("event", "Page.frameNavigated", ({ frame }, session) => {
      if (session?.type !== "page" || frame.parentId) return;
      this.abandon(
        "The page navigated away",
        (hop) => hop.session === session && hop.loaderId !== frame.loaderId,
      );
    });
    relay.on("event", "Target.detachedFromTarget", ({ sessionId }) => {
      this.abandon("Its window, frame or worker closed", (hop) => hop.session.id === sessionId);
    });
    relay.on("event", "Inspector.targetCrashed", (_params, session) => {
      this.abandon("The renderer crashed", (hop) => hop.session === session);
    });
  }

  /**
   * Listen to an event of the Network domain. Playwright makes objects for every request, so until
   * a user holds one of its pages it hears only of navigations, whose ids have no dot.
   * @param {string} event
   * @param {(params: any, session: Session) => void} listener
   */
  on(event, listener) {
    this.relay.on("event", `Network.${event}`, (params, session) => {
      if (session) listener(params, session);
      return this.relay.shared || !params.requestId.includes(".");
    });
  }

  /**
   * @param {string} event
   * @param {(hop: Hop, params: any) => void} listener Runs if the event's request is under way.
   */
  onHop(event, listener) {
    this.on(event, (params, session) => {
      const hop = this.trails.get(params.requestId)?.hop;
      if (!hop || hop.exchange.ended) return;
      hop.session = session;
      listener(hop, params);
    });
  }

  /** @param {string} requestId */
  trail(requestId) {
    const trail = this.trails.get(requestId) ?? {
      waiting: { request: [], response: [] },
      early: { request: [], response: [] },
    };
    this.trails.set(requestId, trail);
    return trail;
  }

  /**
   * @param {string} requestId
   * @param {Session} session
   * @param {{method: string, url: string, type: string} & Record<string, unknown>} start
   * @returns {Hop}
   */
  open(requestId, session, start) {
    const context = session.type === "page" ? undefined : session.type;
    const origin = { context, process: workerName(session) };
    const exchange = new Exchange(this.emit, { ...start, source: "renderer", ...origin }, session.targetId);
    const { method, url, type } = start;
    const hop = { requestId, session, exchange, method, url, type, clock: 0, received: 0 };
    this.trail(requestId).hop = hop;
    return hop;
  }

  /**
   * @param {any} params Of `requestWillBeSent`.
   * @param {Session} session
   */
  start(params, session) {
    const { requestId, request, redirectResponse, timestamp, wallTime } = params;
    // A DevTools window is known for what it is only once this, its page, has come.
    if (
      request.url.startsWith("data:") ||
      (params.type === "Document" && request.url.startsWith("devtools:"))
    )
      return;
    const trail = this.trail(requestId);
    const last = trail.hop;
    const t = wallTime * 1000;
    // A frame's or worker's first request is announced both to its parent and to itself.
    if (last && (!redirectResponse || (last.url === request.url && last.session !== session))) return;
    if (last) {
      this.respond(last, redirectResponse, timestamp);
      this.finish(last, { t });
      if (params.redirectHasExtraInfo === false)
        for (const side of SIDES) trail.waiting[side] = trail.waiting[side].filter((hop) => hop !== last);
    }
    const hop = this.open(requestId, session, {
      t,
      method: request.method,
      url: request.url,
      type: (params.initiator?.type === "preflight" ? "preflight" : (params.type ?? "other")).toLowerCase(),
      requestHeaders: headerText(request.headers),
      initiator: initiatorOf(params.initiator),
      after: last?.exchange.key,
    });
    hop.loaderId = params.loaderId;
    hop.clock = t - timestamp * 1000;
    if (trail.mark) this.markMocked(requestId, trail.mark);
    this.bodies.expect(hop, last);
    if (request.hasPostData) this.bodies.upload(hop, request);
    for (const side of SIDES) {
      trail.waiting[side].push(hop);
      if (trail.early[side].length) this.wire(side, trail.early[side].shift());
    }
  }

  /**
   * Electron 36 does not hold a shared worker back for us, and only the worker is told that its script has come.
   * @param {Session} worker
   */
  endScriptOf(worker) {
    for (const { hop } of this.trails.values()) {
      if (hop?.url !== worker.url || hop.type !== "script" || hop.exchange.ended || hop.status) continue;
      const note =
        "Its worker began before it could be watched, so its time and body are not known, " +
        "and the worker's first requests may be missing.";
      this.finish(hop, { status: hop.wireStatus, note });
    }
  }

  /**
   * @param {Side} side
   * @param {any} params The headers as they were on the wire, with cookies.
   */
  wire(side, params) {
    const trail = this.trail(params.requestId);
    const hop = trail.waiting[side].shift();
    if (!hop) return void trail.early[side].push(params);
    // Those are the headers of its detour.
    if (hop.answered && side === "request") return;
    // A revalidation's answer has only some of the headers that the page gets.
    if (params.statusCode === 304) return hop.exchange.update({ servedBy: "cache" });
    const text = headerText(params.headers);
    hop.exchange.update({ [`${side}WireHeaders`]: text });
    if (side === "response") hop.wireStatus = params.statusCode;
    else if (hop.uploadOwed) this.bodies.fetchUpload(hop, Number(headerIn(text, "content-length")));
  }

  /**
   * @param {Hop} hop
   * @param {any} response
   * @param {number} timestamp
   */
  respond(hop, response, timestamp) {
    const fields = describeResponse(response, hop.clock);
    hop.status = response.status;
    if (!headerIn(fields.responseHeaders, "content-encoding"))
      hop.length = Number(headerIn(fields.responseHeaders, "content-length"));
    hop.exchange.update({ t: hop.clock + timestamp * 1000, ...fields });
  }

  /**
   * @param {Hop} hop
   * @param {Record<string, unknown>} fields
   */
  finish(hop, fields) {
    if (hop.uploadOwed) this.bodies.fetchUpload(hop);
    hop.exchange.end(fields);
  }

  /**
   * @param {string} requestId
   * @param {Mark} mark
   */
  markMocked(requestId, mark) {
    const trail = this.trail(requestId);
    const hop = trail.hop?.url === mark.url ? trail.hop : undefined;
    trail.mark = hop ? undefined : mark;
    if (!hop) return;
    hop.answered = mark.answered;
    hop.exchange.update({ mocked: true });
  }

  /**
   * @param {string} why
   * @param {(hop: Hop) => boolean} affected
   */
  abandon(why, affected) {
    for (const { hop } of this.trails.values()) {
      if (!hop || hop.exchange.ended || !affected(hop)) continue;
      // A beacon is meant to outlive its page, and a stream to last as long.
      const failed = hop.status === undefined && hop.type !== "ping";
      this.finish(hop, failed ? { error: why } : { note: `${why} before the response had ended.` });
    }
  }

  /** Forget the requests that have been over for a whole round. */
  sweep() {
    for (const [requestId, trail] of this.trails) {
      const over = trail.hop?.exchange.ended ?? true;
      if (over && trail.idle) this.trails.delete(requestId);
      trail.idle = over;
    }
  }
}

exports.Requests = Requests;
