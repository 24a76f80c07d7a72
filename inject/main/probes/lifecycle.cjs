// Reports what explains an app's end or its lack of a window, and takes over its relaunch.

const electron = require("electron");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const { app } = electron;
  agent.wrap(app, "requestSingleInstanceLock", (request, receiver, args) => {
    const granted = Reflect.apply(request, receiver, args);
    if (!granted) agent.emit("lock.refused");
    agent.flush();
    return granted;
  });
  // Electron's own relaunch would repeat our flags, and wait for an inspector that never comes.
  // Under a dev command it would die with the command, or outlive its server.
  if (agent.options.early) {
    agent.wrap(app, "relaunch", (_relaunch, _receiver, [options]) => {
      agent.emit("relaunch", { args: options?.args, execPath: options?.execPath });
      agent.flush();
    });
  }
}

module.exports = { install };
