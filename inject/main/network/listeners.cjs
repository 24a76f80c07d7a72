// Keeps track of the app's `webRequest` listeners, on which the mocking of windows depends.
//
// In Electron 41.1, while CDP intercepts, some requests of a session that has no listener at all fail
// with ERR_FAILED. Such a session is lent an idle listener for that time.

const { FAILS_WHILE_INTERCEPTED } = require("../versions.cjs");

const METHODS = [
  "onBeforeRequest",
  "onBeforeSendHeaders",
  "onSendHeaders",
  "onHeadersReceived",
  "onResponseStarted",
  "onBeforeRedirect",
  "onCompleted",
  "onErrorOccurred",
];
const NO_ADDRESS = { urls: ["http://electroscope.invalid/"] };

/**
 * @param {import("../agent.cjs").Agent} agent
 * @returns {(intercepting: boolean) => void}
 */
function watchListeners(agent) {
  // In an app that was running already there is no telling, and a listener of ours could replace its own.
  if (!agent.options.early) return () => {};
  /** @type {(() => void)[]} */
  const updates = [];
  let needed = false;

  agent.eachSession(({ webRequest }) => {
    const setIdle = /** @type {Function} */ (webRequest.onBeforeRedirect).bind(webRequest);
    const taken = new Set();
    let lent = false;
    const update = agent.guard(() => {
      if (lent !== (needed && !taken.size)) {
        lent = !lent;
        if (!taken.has("onBeforeRedirect")) setIdle(NO_ADDRESS, lent ? () => {} : null);
      }
      if (lent || taken.size) agent.emit("webrequest.used");
    });
    for (const name of METHODS) {
      agent.wrap(webRequest, name, (method, receiver, args) => {
        const result = Reflect.apply(method, receiver, args);
        if (args.some((arg) => typeof arg === "function")) taken.add(name);
        else taken.delete(name);
        if (name === "onBeforeRedirect") lent = false;
        update();
        return result;
      });
    }
    updates.push(update);
    update();
  });
  agent.emit("webrequest.watched");

  return (intercepting) => {
    needed = intercepting && FAILS_WHILE_INTERCEPTED;
    for (const update of updates) update();
  };
}

module.exports = { watchListeners };
