// Reports windows, views and webviews: which target each is, their state, and their crashes.

const electron = require("electron");
const { BACKGROUND } = require("../../shared/trail.cjs");
const cause = require("../effects/cause.cjs");
const { allWindows, contentsOf, isHidden, onWayland, ownerOf, needsNudging } = require("../contents.cjs");
const { WAKES_HIDDEN_WINDOWS } = require("../versions.cjs");

const NUDGE_MS = 16;
/** @type {WeakSet<Electron.BaseWindow>} */
const seenShown = new WeakSet();

/** @param {Electron.BaseWindow} window Whether it is hidden, and nothing can make it draw a frame. */
function isUnmapped(window) {
  if (window.isVisible()) seenShown.add(window);
  if (window.isVisible() || window.isMinimized()) return false;
  return onWayland() || (process.platform === "win32" && !WAKES_HIDDEN_WINDOWS && seenShown.has(window));
}

/**
 * @param {Electron.WebContents} contents
 * @returns {import("../../protocol").PageState}
 */
function describe(contents) {
  const owner = /** @type {Electron.BrowserWindow | undefined} */ (ownerOf(contents));
  const type = contents.getType();
  const isWindow = owner ? owner.webContents === contents : type === "window" && !electron.WebContentsView;
  const kind = type === "webview" ? type : isWindow ? "window" : type === "remote" ? "devtools" : "view";
  const visible = Boolean(owner?.isVisible()) && !isHidden(owner?.contentView, contents);
  const minimized = owner?.isMinimized();
  const unmapped = Boolean(owner && isUnmapped(owner));
  return { windowId: contents.id, kind, ownerId: owner?.id, visible, minimized, unmapped };
}

/** @param {Electron.BaseWindow} window */
function row(window) {
  const contents = /** @type {Partial<Electron.BrowserWindow>} */ (window).webContents;
  return {
    id: window.id,
    windowId: contents?.id ?? null,
    title: window.getTitle(),
    url: contents?.getURL() ?? "",
    focused: window.isFocused(),
    minimized: window.isMinimized(),
    maximized: window.isMaximized(),
    visible: window.isVisible(),
    destroyed: window.isDestroyed(),
    bounds: window.getBounds(),
  };
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const living = () => electron.webContents.getAllWebContents().filter((contents) => !contents.isDestroyed());
  const reportAll = agent.guard(() => agent.emit("windows.state", { windows: living().map(describe) }));
  const watched = new WeakSet();

  function watchWindows() {
    for (const window of allWindows().filter((one) => !watched.has(one))) {
      watched.add(window);
      window.on("show", reportAll).on("hide", reportAll).on("minimize", reportAll).on("restore", reportAll);
    }
  }

  agent.eachContents((contents) => {
    const windowId = contents.id;
    const onGone = agent.guard(
      (_event, /** @type {Electron.RenderProcessGoneDetails} */ { reason, exitCode }) =>
        agent.emit("window.crashed", { windowId, reason, exitCode }),
    );
    const onFailure = agent.guard((_event, code, error, url, isMainFrame) => {
      // -3 is a load that was replaced by another.
      if (isMainFrame && code !== -3)
        agent.emit("window.load_failed", { windowId, error: String(error), url: String(url) });
    });
    contents.on("render-process-gone", onGone);
    contents.on("render-process-gone", () =>
      contents.once("did-start-loading", () => agent.emit("window.reloading", { windowId })),
    );
    contents.on("did-fail-load", onFailure);
    // A view is often put into its window after it was made. BaseWindow announces no creation.
    const refresh = agent.guard(() => {
      watchWindows();
      reportAll();
    });
    contents.on("dom-ready", refresh);
  });

  // Views have no events for these. They are public from Electron 30 on.
  for (const name of ["addChildView", "removeChildView", "setVisible"]) {
    if (!(name in (electron.View?.prototype ?? {}))) continue;
    agent.wrap(electron.View.prototype, name, (original, view, args) => {
      const result = Reflect.apply(original, view, args);
      queueMicrotask(reportAll);
      return result;
    });
  }

  agent.command("windows.identify", ({ targetId }) => {
    const contents = electron.webContents.fromDevToolsTargetId(targetId);
    watchWindows();
    return contents && describe(contents);
  });
  agent.command("windows.list", () => ({
    windows: allWindows().map(row),
    views: living()
      .map((contents) => {
        const { minimized: _, unmapped: __, ...state } = describe(contents);
        return { ...state, title: contents.getTitle(), url: contents.getURL() };
      })
      .filter(({ kind }) => kind === "view" || kind === "webview")
      .sort((a, b) => a.windowId - b.windowId),
  }));
  /** @type {NodeJS.Timeout | undefined} */
  let nudging;
  /** @param {Electron.WebContents} contents One that was never shown draws only when asked for a copy. */
  function nudge(contents) {
    clearInterval(nudging);
    const pixel = { x: 0, y: 0, width: 1, height: 1 };
    const copy = () => {
      if (!cause.state.id || contents.isDestroyed()) clearInterval(nudging);
      else contents.capturePage(pixel, { stayHidden: true }).catch(() => {});
    };
    nudging = cause.within(BACKGROUND, () => setInterval(copy, NUDGE_MS).unref());
  }
  /** @type {Set<number>} Those whose throttling we have turned off. */
  const awake = new Set();
  /** @param {number} windowId */
  function rest(windowId) {
    if (awake.delete(windowId)) electron.webContents.fromId(windowId)?.setBackgroundThrottling(true);
  }
  // A hidden or minimized window draws a frame a second at best, and input waits for frames.
  agent.command("windows.wake", ({ windowId }) => {
    const contents = contentsOf(windowId);
    if (cause.state.id && needsNudging(contents)) nudge(contents);
    if (!contents.getBackgroundThrottling()) return;
    awake.add(windowId);
    contents.setBackgroundThrottling(false);
  });
  agent.command("windows.rest", ({ windowId }) => rest(windowId));
  agent.onDetach(() => awake.forEach(rest));
  agent.command("windows.focus", ({ windowId }) => {
    const contents = contentsOf(windowId);
    const owner = ownerOf(contents);
    if (!owner?.isVisible()) return;
    owner.focus();
    contents.focus();
  });
}

module.exports = { install };
