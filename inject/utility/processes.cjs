// Reports what a utility sends to its parent and over its ports, and follows the utilities that it starts.

const { adopt, threadPortWatcher, toParent, watchSending } = require("../main/processes/messages.cjs");
const { watchChildren, watchWorkers } = require("../main/processes/utilities.cjs");

/**
 * @param {import("./agent.cjs").UtilityAgent} agent
 * @param {Electron.ParentPort} parentPort
 */
function watchParentPort(agent, parentPort) {
  watchSending(agent, parentPort, "postMessage", toParent(agent));
  // Main counts the ports that it sends in the same way.
  let taken = 0;
  const take = agent.guard((/** @type {Electron.MessageEvent} */ { ports }) => {
    for (const port of ports) adopt(agent, port, `${agent.ticket.utility.id}#${++taken}`);
  });
  agent.wrap(parentPort, "emit", (emit, receiver, args) => {
    if (args[0] === "message" && args[1]?.ports) take(args[1]);
    return Reflect.apply(emit, receiver, args);
  });
}

/** @param {import("./agent.cjs").UtilityAgent} agent */
function install(agent) {
  const { kind, name } = agent.ticket.utility;
  const watchThreadPorts = threadPortWatcher(agent);
  watchChildren(agent);
  watchWorkers(agent, watchThreadPorts);
  if (kind === "worker") watchThreadPorts();
  else if (kind === "utility") watchParentPort(agent, process.parentPort);
  else if (process.send) watchSending(agent, process, "send", toParent(agent));

  // What the socket has not taken ends with the process. The controller reads the spool once more.
  const { link } = agent;
  agent.wrap(process, "emit", (emit, receiver, args) => {
    const result = Reflect.apply(emit, receiver, args);
    if (args[0] === "exit" && !link.socket.early && link.socket.backlog()) {
      link.socket.early = [];
      agent.emit("blind", { what: "processes", why: `${name} exited before its last reports were sent` });
    }
    return result;
  });
}

module.exports = { install };
