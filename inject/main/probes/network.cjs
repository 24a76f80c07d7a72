// Reports the requests that main makes, which DevTools cannot see, and applies mock rules to them.

const { Mocks } = require("../../shared/mocks.cjs");
const { watchDownloads } = require("../network/downloads.cjs");
const { watchFetch } = require("../network/fetch.cjs");
const { watchHttp } = require("../network/http.cjs");
const { watchListeners } = require("../network/listeners.cjs");
const { watchNet } = require("../network/net.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const mocks = new Mocks(agent.emit, agent.command.bind(agent), "main");
  agent.onDetach(() => mocks.close());
  watchHttp(agent, mocks);
  watchFetch(agent, mocks);
  watchDownloads(agent);
  watchListeners(agent);
  watchNet(agent, mocks);
}

module.exports = { install };
