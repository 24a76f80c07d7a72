// Finds webContents by id, and the native window that shows one.

const electron = require("electron");
const { fail } = require("../shared/fail.cjs");

/** @returns {Electron.BaseWindow[]} */
function allWindows() {
  // BaseWindow is public from Electron 30 on.
  return (electron.BaseWindow ?? electron.BrowserWindow).getAllWindows().sort((a, b) => a.id - b.id);
}

/**
 * @param {number} windowId
 * @returns {Electron.WebContents}
 */
function contentsOf(windowId) {
  const contents = electron.webContents.fromId(windowId);
  if (contents && !contents.isDestroyed()) return contents;
  return fail(
    "NOT_FOUND",
    "window_closed",
    `Window ${windowId} is closed.`,
    "Pick another from windows_list.",
  );
}

/**
 * @param {any} view
 * @param {Electron.WebContents} contents
 * @returns {boolean}
 */
function holds(view, contents) {
  return (
    view.webContents === contents || (view.children ?? []).some((/** @type {any} */ v) => holds(v, contents))
  );
}

/**
 * @param {Electron.WebContents} contents
 * @returns {Electron.BaseWindow | undefined} The window that it is, or that it is a view or webview in.
 */
function ownerOf(contents) {
  const outer = contents.hostWebContents ?? contents;
  return allWindows().find((/** @type {any} */ window) =>
    [window, window.contentView ?? {}, ...(window.getBrowserViews?.() ?? [])].some((view) =>
      holds(view, outer),
    ),
  );
}

/**
 * @param {any} view
 * @param {Electron.WebContents} contents
 * @returns {boolean} Whether it lies in a view, at or below this one, that is set not to be visible.
 */
function isHidden(view, contents) {
  if (!view || !holds(view, contents.hostWebContents ?? contents)) return false;
  return (
    view.getVisible?.() === false ||
    (view.children ?? []).some((/** @type {any} */ child) => isHidden(child, contents))
  );
}

/** Chromium sets the switch itself, once it has chosen. */
const onWayland = () => electron.app.commandLine.getSwitchValue("ozone-platform") === "wayland";

/** @type {WeakMap<object, boolean>} Whether a window has been on the screen. Unknown for one older than the agent. */
const wasShown = new WeakMap();

/**
 * Whether a hidden page draws only when it is asked for a copy. No other is asked: a copy that is still due
 * when its window goes back to rest never comes, and keeps the page drawing.
 * @param {Electron.WebContents} contents
 */
function needsNudging(contents) {
  const owner = ownerOf(contents);
  return !owner || !wasShown.get(owner);
}

module.exports = { needsNudging, wasShown, allWindows, contentsOf, isHidden, ownerOf, onWayland };
