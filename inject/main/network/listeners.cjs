// Tells the controller that the app has `webRequest` listeners, which changes how windows are mocked.

const { observe } = require("./exchange.cjs");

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

/** @param {import("../agent.cjs").Agent} agent */
function watchListeners(agent) {
  const report = () => agent.emit("webrequest.used");
  // In an app that was running already, there is no telling.
  if (!agent.options.early) return report();
  agent.eachSession(({ webRequest }) => {
    for (const name of METHODS) observe(agent, webRequest, name, report);
  });
}

module.exports = { watchListeners };
