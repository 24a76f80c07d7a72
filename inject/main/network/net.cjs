// Watches `net.request`, `net.fetch` and `session.fetch`. It wraps them, because a session has room for
// only one `webRequest` listener: the app's.

const { net } = require("electron");
const { fetchWatched } = require("./net-fetch.cjs");
const { NetRequest } = require("./net-request.cjs");

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 * @returns {(session: Electron.Session) => void} Watches that session's `fetch` too.
 */
function watchNet(agent, mocks) {
  let inFetch = false;

  agent.wrap(net, "request", (original, receiver, args) => {
    const request = Reflect.apply(original, receiver, args);
    const create = (/** @type {object} */ options) => original.call(receiver, options);
    if (!agent.fetchingForUs) agent.guard(() => new NetRequest(agent, mocks, request, args[0], create))();
    return request;
  });

  /**
   * Electron may build its `fetch` on `net.request`, where each hop of a redirect shows. It does not
   * promise to, so a trial finds out.
   * @param {Function} fetch
   */
  function usesRequest(fetch) {
    let used = false;
    // On top of whatever the app has put there, which thus never hears of the trial.
    const restore = agent.wrap(net, "request", () => {
      used = true;
      throw new Error("Only a trial");
    });
    (async () => fetch("data:,"))().catch(() => {});
    restore();
    return used;
  }

  /** @param {object} owner */
  function watchFetchOf(owner) {
    /** @type {boolean | undefined} */
    let seenAsRequest;
    agent.wrap(owner, "fetch", (fetch, receiver, args) => {
      if (inFetch || agent.fetchingForUs) return Reflect.apply(fetch, receiver, args);
      // One `fetch` may call the other.
      const send = (/** @type {unknown[]} */ ...given) => {
        inFetch = true;
        try {
          return Reflect.apply(fetch, receiver, given);
        } finally {
          inFetch = false;
        }
      };
      seenAsRequest ??= agent.guard(usesRequest)(send);
      return seenAsRequest ? send(...args) : fetchWatched(agent, mocks, send, args[0], args[1]);
    });
  }

  // Electron 22 has no `fetch` of its own.
  if (!("fetch" in net)) return () => {};
  watchFetchOf(net);
  const watched = new WeakSet();
  return (session) => {
    const owner = Object.hasOwn(session, "fetch") ? session : Object.getPrototypeOf(session);
    if (!watched.has(owner)) watchFetchOf(owner);
    watched.add(owner);
  };
}

module.exports = { watchNet };
