// Puts CDP's account of a response or a failure into the fields of an exchange.

const { headerText } = require("../../shared/exchange.cjs");

const BODILESS = [204, 205, 304];

/**
 * @param {any} response
 * @param {number} clock See `Hop`.
 */
function describeResponse(response, clock) {
  const { timing } = response;
  /** @type {(name: string) => number | undefined} */
  const span = (name) =>
    timing?.[`${name}Start`] >= 0 ? timing[`${name}End`] - timing[`${name}Start`] : undefined;
  const cached = response.fromDiskCache || response.fromPrefetchCache;
  return {
    status: response.status,
    statusText: response.statusText,
    responseHeaders: headerText(response.headers),
    mimeType: response.mimeType,
    protocol: response.protocol,
    address: response.remoteIPAddress || undefined,
    servedBy: response.fromServiceWorker ? "service_worker" : cached ? "cache" : undefined,
    phases: timing && { dns: span("dns"), connect: span("connect"), ssl: span("ssl"), send: span("send") },
    sentAt: timing?.sendEnd > 0 ? clock + timing.requestTime * 1000 + timing.sendEnd : undefined,
  };
}

/**
 * @param {import("./requests.cjs").Hop} hop
 * @param {any} failure The parameters of `loadingFailed`.
 * @returns {{error?: string, note?: string, status?: number}}
 */
function describeFailure(hop, { errorText, canceled, blockedReason, corsErrorStatus }) {
  // Chromium also calls it "aborted" when a page lets go of a response that it has no more use for.
  if (canceled && hop.status) {
    if (BODILESS.includes(hop.status) || hop.method === "HEAD" || hop.received === hop.length) return {};
    if (hop.type === "eventsource") return {};
    if (!hop.received && hop.type === "fetch") return { note: "The page did not read the body." };
  }
  const cause = corsErrorStatus
    ? `CORS: ${corsErrorStatus.corsError}`
    : blockedReason && `blocked: ${blockedReason}`;
  const error = errorText && cause ? `${errorText} (${cause})` : errorText || cause || "net::ERR_FAILED";
  return { error, status: hop.status ?? hop.wireStatus };
}

/**
 * @param {any} initiator
 * @returns {string | undefined} The innermost calls that led to a request, as a stack.
 */
function initiatorOf(initiator) {
  return initiator?.stack?.callFrames
    .filter((/** @type {any} */ frame) => !/^($|data:|electroscope:)/.test(frame.url))
    .slice(0, 4)
    .map((/** @type {any} */ frame) => `at ${frame.url}:${frame.lineNumber + 1}:${frame.columnNumber + 1}`)
    .join("\n");
}

module.exports = { describeFailure, describeResponse, initiatorOf };
