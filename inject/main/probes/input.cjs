// Tells whether a window can take a user's input.

const { contentsOf, ownerOf } = require("../contents.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.command("input.blocker", ({ windowId }) => {
    const owner = ownerOf(contentsOf(windowId));
    // Not every platform disables the parent of a modal window.
    const modal = owner?.getChildWindows().find((child) => child.isModal() && child.isVisible());
    if (!modal) return owner?.isEnabled() === false ? {} : null;
    const contents = /** @type {Partial<Electron.BrowserWindow>} */ (modal).webContents;
    return { title: modal.getTitle(), windowId: contents?.id };
  });
}

module.exports = { install };
