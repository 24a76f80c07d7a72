// How Chromium treats a redirect, for the ones that a mock rule answers with.

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_HOPS = 20;

/** @typedef {{method: string, url: string}} Hop */

/**
 * @param {Hop} hop
 * @param {NonNullable<import("../../shared/mocks.cjs").Answer["response"]>} response
 * @returns {Hop | undefined} Where the response leads, if it is a redirect.
 */
function nextHop({ method, url }, { status, headers: { location } }) {
  if (!REDIRECTS.includes(status) || !location) return undefined;
  const toGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
  return { method: toGet ? "GET" : method, url: new URL(location, url).href };
}

module.exports = { MAX_HOPS, nextHop };
