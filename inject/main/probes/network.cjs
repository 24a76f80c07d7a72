// Reports the requests that main makes, which DevTools cannot see, and applies mock rules to them.

const { Mocks } = require("../../shared/mocks.cjs");
const { watchDownloads } = require("../network/downloads.cjs");
const { watchFetch } = require("../network/fetch.cjs");
const { watchHttp } = require("../network/http.cjs");
const { watchListeners } = require("../network/listeners.cjs");
const { watchNet } = require("../network/net.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const setIntercepting = watchListeners(agent);
  const onRules = () => mocks.patterns.length && setIntercepting(true);
  /** @type {Mocks} */
  const mocks = new Mocks(agent.emit, agent.command.bind(agent), "main", onRules);
  agent.command("mock.idle", () => setIntercepting(mocks.patterns.length > 0));
  agent.onDetach(() => {
    mocks.close();
    setIntercepting(false);
  });
  watchHttp(agent, mocks);
  watchFetch(agent, mocks);
  watchDownloads(agent);
  watchNet(agent, mocks);
}

module.exports = { install };
