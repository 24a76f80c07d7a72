// Follows the app's utilities and the messages over its ports, and reports the crash of a helper of Chromium's.

const electron = require("electron");
const { threadPortWatcher, watchChannels } = require("../processes/messages.cjs");
const { watchChildren, watchUtilityProcesses, watchWorkers } = require("../processes/utilities.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.attempt("processes.utilities", () => watchUtilityProcesses(agent, electron.utilityProcess));
  agent.attempt("processes.children", () => watchChildren(agent));
  agent.attempt("processes.workers", () => watchWorkers(agent, threadPortWatcher(agent)));
  agent.attempt("processes.ports", () => watchChannels(agent, electron.MessageChannelMain));
  agent.listen(electron.app, "child-process-gone", (_event, /** @type {Electron.Details} */ details) => {
    const { type, name, reason, exitCode, serviceName } = details;
    // A utility process that we saw start tells of its own end.
    const followed = serviceName === "node.mojom.NodeService" && agent.options.early;
    if (!followed && (reason === "crashed" || reason === "oom"))
      agent.emit("helper.crashed", { name: name ?? type, reason, exitCode });
  });
  agent.command("processes.renderers", () =>
    electron.webContents
      .getAllWebContents()
      .filter((contents) => !contents.isDestroyed())
      .flatMap((contents) =>
        (contents.mainFrame?.framesInSubtree ?? []).map((frame) => ({
          pid: frame.osProcessId,
          windowId: contents.id,
          name: (frame.parent ? `iframe ${frame.origin}` : contents.getTitle()).slice(0, 100),
        })),
      ),
  );
}

module.exports = { install };
