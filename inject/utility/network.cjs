// Reports a utility's requests, and applies mock rules to them.

const { watchNode } = require("../main/network/node.cjs");
const { Mocks } = require("../shared/mocks.cjs");

/** @param {import("./agent.cjs").UtilityAgent} agent */
function install(agent) {
  const mocks = new Mocks(agent, agent.ticket.utility.id);
  // A request that waits for the controller keeps the process alive, as one that waits for a server does.
  const { tcp } = agent.link.socket;
  mocks.onHolding = (holding) => (holding ? tcp.ref() : tcp.unref());
  watchNode(agent, mocks);
  // Electron 22 has no `net` there.
  if (agent.ticket.utility.kind === "utility" && require("electron").net)
    agent.attempt("network.net", () => require("../main/network/net.cjs").watchNet(agent, mocks));
}

module.exports = { install };
