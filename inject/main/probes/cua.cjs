// Says where the app's windows are on the screen, and lets real input reach what is native.

const electron = require("electron");
const { allWindows, contentsOf, ownerOf } = require("../contents.cjs");

/**
 * @param {any} view
 * @returns {number | undefined} The id of the first page in a window or view.
 */
function firstPage(view) {
  return view.webContents?.id ?? (view.contentView ?? view).children?.map(firstPage).find(Boolean);
}

/** @param {Electron.BaseWindow} window */
function row(window) {
  const content = window.getContentBounds();
  const scale = electron.screen.getDisplayMatching(content).scaleFactor;
  const { x, y, width, height } = content;
  const isLinux = process.platform === "linux";
  // On Windows each monitor has a scale of its own.
  const pixels =
    process.platform === "win32"
      ? electron.screen.dipToScreenRect(null, content)
      : { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
  return {
    pageId: firstPage(window) ?? 0,
    nativeId: isLinux ? window.getNativeWindowHandle().readUInt32LE(0) : null,
    title: window.getTitle(),
    bounds: [pixels.x, pixels.y, pixels.width, pixels.height].map(Math.round),
    visible: window.isVisible(),
    minimized: window.isMinimized(),
    focused: window.isFocused(),
  };
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.command("desktop.windows", () => ({
    name: electron.app.getName(),
    windows: allWindows()
      .map(row)
      .filter(({ pageId }) => pageId),
  }));
  agent.command("desktop.raise", ({ windowId }) => {
    const owner = ownerOf(contentsOf(windowId));
    if (owner?.isMinimized()) owner.restore();
    electron.app.focus({ steal: true });
    owner?.moveTop();
    owner?.focus();
  });
  agent.command("desktop.showNative", ({ on }) => {
    Object.assign(agent, { showNative: on });
  });
  // As the system hands a link to an app that is already running.
  agent.command("desktop.openUrl", ({ url }) => {
    const event = { preventDefault() {} };
    return process.platform === "darwin"
      ? electron.app.emit("open-url", event, url)
      : electron.app.emit("second-instance", event, [...process.argv, url], process.cwd(), null);
  });
}

module.exports = { install };
