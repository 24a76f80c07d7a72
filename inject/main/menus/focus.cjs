// A real key or menu click comes from a focused window. Ours must not take the desktop's focus.

const electron = require("electron");
const { ownerOf } = require("../contents.cjs");

/**
 * Run a menu item's handler while Electron names `contents` and its window as the focused ones.
 * @template T
 * @param {import("../agent.cjs").Agent} agent
 * @param {Electron.WebContents | undefined} contents
 * @param {() => T} run
 * @returns {T}
 */
function asFocused(agent, contents, run) {
  if (!contents || contents.isDestroyed()) return run();
  const window = ownerOf(contents) ?? null;
  const browserWindow = window instanceof electron.BrowserWindow ? window : null;
  const undo = [
    agent.wrap(electron.webContents, "getFocusedWebContents", () => contents),
    agent.wrap(electron.BrowserWindow, "getFocusedWindow", () => browserWindow),
    electron.BaseWindow && agent.wrap(electron.BaseWindow, "getFocusedWindow", () => window),
  ];
  try {
    return run();
  } finally {
    for (const restore of undo.reverse()) restore?.();
  }
}

module.exports = { asFocused };
