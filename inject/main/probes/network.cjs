// Reports the requests that main makes, which DevTools cannot see, and applies mock rules to them.

const { Mocks } = require("../../shared/mocks.cjs");
const { watchDownloads } = require("../network/downloads.cjs");
const { MainExchange } = require("../network/exchange.cjs");
const { HeldBodies } = require("../network/held-bodies.cjs");
const { watchNode } = require("../network/node.cjs");
const { mockProtocols } = require("../network/protocols.cjs");
const { watchListeners } = require("../network/listeners.cjs");
const { watchNet } = require("../network/net.cjs");
const { watchNetSockets } = require("../network/net-socket.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const setIntercepting = agent.attempt("network.listeners", () => watchListeners(agent)) ?? (() => {});
  const onRules = () => mocks.patterns.length && setIntercepting(true);
  /** @type {Mocks} */
  const mocks = new Mocks(agent, "main", onRules);
  agent.command("mock.idle", () => setIntercepting(mocks.patterns.length > 0));
  agent.onDetach(() => setIntercepting(false));
  MainExchange.held = new HeldBodies(agent);
  watchNode(agent, mocks);
  agent.attempt("network.protocols", () => mockProtocols(agent, mocks));
  agent.attempt("network.downloads", () => watchDownloads(agent));
  agent.attempt("network.net", () => agent.eachSession(watchNet(agent, mocks)));
  agent.attempt("network.websocket", () => watchNetSockets(agent));
}

module.exports = { install };
