// Logpoints in main and in each utility. Nothing is loaded, and the debugger is off, until there is one.

const { readStanding } = require("../../shared/standing.cjs");

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
function install(agent) {
  const source = agent.ticket ? "utility" : "main";
  /** @type {((points: import("../../protocol").Wanted[]) => void) | undefined} */
  let own;

  /** @param {import("../../protocol").Wanted[]} points */
  function set(points) {
    if (points.length)
      own ??= require("../../shared/logpoints/in-process.cjs").ownLogpoints(agent.emit, source, agent.flush);
    own?.(points);
  }

  agent.command("logpoints.set", ({ points }) => set(points));
  agent.onDetach(() => set([]));
  set(readStanding(agent.options, "logpoints") ?? []);
}

module.exports = { install };
