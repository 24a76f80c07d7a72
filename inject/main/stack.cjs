// Who is calling. It leaves the app's `Error` alone, which may be frozen or have a formatter of its own.

const { runInNewContext } = require("node:vm");

const CAPTURE = `Error.prepareStackTrace = (_error, sites) => sites;
(limit) => { Error.stackTraceLimit = limit + 2; return new Error().stack.slice(2); }`;

/** @type {((limit: number) => NodeJS.CallSite[]) | undefined} */
let capture;

/**
 * @param {number} limit
 * @returns {NodeJS.CallSite[]} The caller's frame first.
 */
function callSites(limit) {
  capture ??= runInNewContext(CAPTURE, undefined, { filename: __filename });
  return capture?.(limit) ?? [];
}

module.exports = { callSites };
