// Moves, sizes, shows and zooms windows, and tells what they really became.

const { fail } = require("../../shared/fail.cjs");
const { contentsOf, onWayland, ownerOf } = require("../contents.cjs");

// A window manager answers in its own time, and may refuse.
const MANAGER_MS = 1000;
const { setTimeout } = globalThis;

/**
 * @param {Electron.BaseWindow} window
 * @returns {import("../../protocol").Arranged["state"]}
 */
function stateOf(window) {
  if (window.isMinimized()) return "minimized";
  if (!window.isVisible()) return "hidden";
  if (window.isFullScreen()) return "fullscreen";
  return window.isMaximized() ? "maximized" : "normal";
}

/** @param {() => boolean} done */
async function until(done) {
  const end = Date.now() + MANAGER_MS;
  while (!done() && Date.now() < end) await new Promise((resolve) => setTimeout(resolve, 10));
}

/**
 * @param {Electron.BaseWindow} window
 * @param {string} state
 */
async function enter(window, state) {
  if (state === "hidden") window.hide();
  else if (state === "minimized") window.minimize();
  else {
    /** @type {Record<string, () => void>} Leaving one state may uncover another. */
    const leave = {
      minimized: () => window.restore(),
      hidden: () => window.show(),
      fullscreen: () => window.setFullScreen(false),
      maximized: () => window.unmaximize(),
    };
    for (const [from, undo] of Object.entries(leave)) {
      if (stateOf(window) !== from || from === state) continue;
      undo();
      await until(() => stateOf(window) !== from);
    }
    if (state === "maximized") window.maximize();
    if (state === "fullscreen") window.setFullScreen(true);
  }
  await until(() => stateOf(window) === state);
}

/**
 * @param {Electron.BaseWindow} window
 * @returns {Promise<void>} Once its bounds have stood still for a moment.
 */
async function settle(window) {
  let last = "";
  let since = 0;
  await until(() => {
    const bounds = JSON.stringify(window.getBounds());
    if (bounds !== last) [last, since] = [bounds, Date.now()];
    return Date.now() - since > 60;
  });
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.command("windows.arrange", async ({ windowId, bounds, state, zoom, focus }) => {
    const contents = contentsOf(windowId);
    const window = ownerOf(contents);
    if (!window)
      return fail("NOT_FOUND", "no_window", `View ${windowId} is in no window.`, "See windows_list.");
    if (zoom) contents.setZoomFactor(zoom);
    const moves = Object.keys(bounds).length > 0;
    if (moves) {
      if (/^(maximized|fullscreen)$/.test(stateOf(window))) {
        await enter(window, "normal");
        await settle(window);
      }
      const now = window.getBounds();
      // Under Wayland, Electron would report a place that it has no way to take.
      window.setBounds({ ...now, ...bounds, ...(onWayland() && { x: now.x, y: now.y }) });
    }
    if (state) await enter(window, state);
    if (focus) {
      window.focus();
      contents.focus();
      await until(() => window.isFocused());
    }
    if (moves || state) await settle(window);
    return {
      bounds: window.getBounds(),
      state: stateOf(window),
      zoom: Number(contents.getZoomFactor().toFixed(4)),
      focused: window.isFocused(),
      content: /** @type {any} */ (window).webContents === contents ? window.getContentBounds() : null,
      minimum: window.getMinimumSize(),
      maximum: window.getMaximumSize(),
      wayland: onWayland(),
      resizable: window.isResizable(),
    };
  });
}

module.exports = { install };
