// Names the workers of pages.

/** @type {WeakMap<object, string>} */
const names = new WeakMap();

/**
 * @param {import("./relay.cjs").Session} session
 * @param {string} title Chromium's: the name that the page gave it, or else a text with its address.
 */
function nameWorker(session, title) {
  const script = /^(blob|data):/.test(session.url)
    ? ""
    : session.url
        .replace(/[?#].*/, "")
        .split("/")
        .pop();
  const given = /^$|^Service Worker |^(blob|data):|:\/\//.test(title) ? "" : title;
  names.set(session, (given || script || "worker").slice(0, 200));
}

/**
 * @param {import("./relay.cjs").Session} session
 * @returns {string | undefined} Only a worker has one.
 */
const workerName = (session) => names.get(session);

module.exports = { nameWorker, workerName };
