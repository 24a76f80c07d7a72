// Watches and mocks the clients that every Node process has.

const { readStanding } = require("../../shared/standing.cjs");
const { watchFetch } = require("./fetch.cjs");
const { watchHttp } = require("./http.cjs");
const { watchHttp2 } = require("./http2.cjs");

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 */
function watchNode(agent, mocks) {
  mocks.set(readStanding(agent.options, "mocks") ?? []);
  agent.onDetach(() => mocks.close());
  agent.attempt("network.http", () => watchHttp(agent, mocks));
  agent.attempt("network.http2", () => watchHttp2(agent, mocks));
  agent.attempt("network.fetch", () => watchFetch(agent, mocks));
}

module.exports = { watchNode };
