// Puts the scene in force in a utility.

const { nodeStage } = require("../main/emulation/node.cjs");

/** @param {import("./agent.cjs").UtilityAgent} agent */
function install(agent) {
  const { first, set } = nodeStage(agent);
  agent.command("emulation.set", ({ scene }) => {
    set(scene);
    return {};
  });
  agent.onDetach(() => set({}));
  set(first);
}

module.exports = { install };
