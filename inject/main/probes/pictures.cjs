// Captures pages, hidden ones too, and says where a window's views lie.

const { contentsOf, ownerOf } = require("../contents.cjs");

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

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.command("pictures.layout", ({ windowId }) => {
    const contents = contentsOf(windowId);
    const owner = /** @type {Electron.BrowserWindow | undefined} */ (ownerOf(contents));
    if (!owner) return null;
    const { width, height } = owner.getContentBounds();
    return {
      width,
      height,
      background: owner.getBackgroundColor(),
      pageId: owner.webContents?.id ?? null,
      views: viewsOf(owner).map((view) => ({ windowId: view.contents.id, ...view.bounds })),
    };
  });
  agent.command("pictures.capture", async ({ windowId, discard }) => {
    // It rejects, or gives an empty image, while the page has no frame to copy.
    const image = await contentsOf(windowId)
      .capturePage(undefined, { stayHidden: true })
      .catch(() => null);
    return !image || image.isEmpty() || discard ? null : image.toPNG().toString("base64");
  });
}

module.exports = { install };
