// Keeps hidden pages painting while their picture is taken, and says where a window's views lie.

const electron = require("electron");
const { contentsOf, ownerOf, needsNudging, wasShown } = require("../contents.cjs");

const NUDGE_MS = 40;
const PIXELS_PER_INCH = 96;
const { setInterval, clearInterval } = globalThis;

/** @typedef {{contents: Electron.WebContents, bounds: Electron.Rectangle}} Placed */

/**
 * @param {any} parent
 * @param {number} left
 * @param {number} top
 * @returns {Placed[]} Back to front.
 */
function placedIn(parent, left, top) {
  return parent.children.flatMap((/** @type {any} */ view) => {
    if (view.getVisible?.() === false) return [];
    const { x, y, width, height } = view.getBounds();
    const bounds = { x: left + x, y: top + y, width, height };
    return [{ contents: view.webContents, bounds }, ...placedIn(view, bounds.x, bounds.y)];
  });
}

/**
 * @param {any} owner
 * @returns {Placed[]}
 */
function viewsOf(owner) {
  const { width, height } = owner.getContentBounds();
  const root = owner.contentView;
  /** @type {Placed[]} */
  const placed = root?.children
    ? [{ contents: root.webContents, bounds: { x: 0, y: 0, width, height } }, ...placedIn(root, 0, 0)]
    : // Before Electron 30 there are only BrowserViews.
      owner
        .getBrowserViews()
        .map((/** @type {any} */ v) => ({ contents: v.webContents, bounds: v.getBounds() }));
  return placed.filter(
    ({ contents, bounds }) =>
      contents &&
      contents !== owner.webContents &&
      !contents.isDestroyed() &&
      Math.min(bounds.x + bounds.width, width) > Math.max(bounds.x, 0) &&
      Math.min(bounds.y + bounds.height, height) > Math.max(bounds.y, 0),
  );
}

/**
 * @param {Electron.WebContents} contents
 * @returns {Promise<Electron.NativeImage | null>} The last frame that the page drew, if there is one.
 */
const lastFrame = (contents) => contents.capturePage(undefined, { stayHidden: true }).catch(() => null);

/**
 * A window that has been hidden draws nothing while it is throttled, and one that was never shown draws
 * only when it is asked for a copy.
 * @param {Electron.WebContents} contents
 * @returns {() => void} Undoes it.
 */
function keepPainting(contents) {
  const throttled = contents.getBackgroundThrottling();
  contents.setBackgroundThrottling(false);
  const nudge = () => contents.isDestroyed() || lastFrame(contents);
  const timer = needsNudging(contents) ? setInterval(nudge, NUDGE_MS).unref() : undefined;
  return () => {
    clearInterval(timer);
    if (throttled && !contents.isDestroyed()) contents.setBackgroundThrottling(true);
  };
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.listen(electron.app, "browser-window-created", (_event, window) => {
    wasShown.set(window, false);
    window.once("show", () => wasShown.set(window, true));
  });
  /** @type {(() => void)[]} */
  const awake = [];
  const rest = () => {
    for (const undo of awake.splice(0)) undo();
  };
  agent.onDetach(rest);

  agent.command("pictures.begin", ({ windowId }) => {
    rest();
    const contents = contentsOf(windowId);
    const owner = /** @type {Electron.BrowserWindow | undefined} */ (ownerOf(contents));
    const views = owner ? viewsOf(owner) : [];
    const outer = contents.hostWebContents ?? contents;
    const drawn = [owner?.webContents, ...views.map((view) => view.contents)];
    const shown = Boolean(owner?.isVisible() && !owner.isMinimized()) && drawn.includes(outer);
    if (!shown)
      for (const page of new Set([contents, outer, ...drawn])) if (page) awake.push(keepPainting(page));
    return {
      width: owner?.getContentBounds().width,
      height: owner?.getContentBounds().height,
      density: owner && electron.screen.getDisplayMatching(owner.getBounds()).scaleFactor,
      background: owner?.getBackgroundColor(),
      pageId: owner?.webContents?.id,
      views: views.map((view) => ({ windowId: view.contents.id, ...view.bounds })),
      awake: !shown,
      // Chromium resizes the page to draw all of it, and never finishes that in a window that has been hidden.
      stretches: !contents.hostWebContents && (shown || Boolean(owner && wasShown.get(owner) === false)),
    };
  });
  agent.command("pictures.end", rest);
  agent.command("pictures.print", async ({ windowId, width, height }) => {
    const pdf = await contentsOf(windowId).printToPDF({
      pageSize: { width: width / PIXELS_PER_INCH, height: height / PIXELS_PER_INCH },
      margins: { top: 0, bottom: 0, left: 0, right: 0 },
      printBackground: true,
      pageRanges: "1",
    });
    return pdf.toString("base64");
  });
  agent.command("pictures.last", async ({ windowId }) => {
    const image = await lastFrame(contentsOf(windowId));
    return !image || image.isEmpty() ? null : image.toPNG().toString("base64");
  });
}

module.exports = { install };
