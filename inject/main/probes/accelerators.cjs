// Tells whether a key set off a menu item. Chromium fires no accelerator of a window that is not active.

const electron = require("electron");
const { contentsOf, ownerOf } = require("../contents.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  let fired = 0;
  agent.wrap(electron.Menu.prototype, "_executeCommand", (execute, menu, args) => {
    fired++;
    return Reflect.apply(execute, menu, args);
  });
  agent.command("accelerators.state", ({ windowId }) => ({
    fired,
    active: Boolean(windowId && ownerOf(contentsOf(windowId))?.isFocused()),
  }));
}

module.exports = { install };
