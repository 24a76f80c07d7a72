// The user has gone to another app. The desktop's own focus stays where it is.

const electron = require("electron");
const { allWindows } = require("../contents.cjs");

/** @param {Electron.BaseWindow & {blurWebView?: () => void}} window */
const blurPage = (window) => window.isDestroyed() || window.blurWebView?.();

/** A page takes the focus again when it loads, and when it gets input. */
function blurPages() {
  if (electron.app.isReady()) allWindows().forEach(blurPage);
}

/**
 * @param {import("../agent.cjs").Agent} agent
 * @returns {() => void} The user comes back.
 */
function goAway(agent) {
  const classes = [electron.BaseWindow, electron.BrowserWindow].filter(Boolean);
  const windows = Object.getPrototypeOf(electron.BrowserWindow.prototype);
  const { emit } = windows;
  const shown = electron.app.isReady() ? allWindows().filter((window) => window.isVisible()) : [];
  // With no window manager, none may have the focus, though their pages believe so.
  const left = shown.find((window) => window.isFocused()) ?? shown[0];
  /** @type {(window: Electron.BaseWindow | undefined, name: string) => void} From a task of its own, as Electron does. */
  const tell = (window, name) =>
    void setImmediate(
      () => window?.isDestroyed() === false && emit.call(window, name, { preventDefault() {} }),
    );

  const undo = [
    agent.wrap(windows, "isFocused", () => false),
    agent.wrap(electron.webContents, "getFocusedWebContents", () => null),
    ...classes.map((kind) => agent.wrap(kind, "getFocusedWindow", () => null)),
    agent.wrap(windows, "emit", (original, window, args) => {
      if (args[0] === "focus") setImmediate(blurPage, window);
      return args[0] === "focus" || args[0] === "blur" ? false : Reflect.apply(original, window, args);
    }),
  ];
  tell(left, "blur");
  return () => {
    for (const step of undo.reverse()) step();
    const back = /** @type {Electron.BrowserWindow | undefined} */ (
      allWindows().find((window) => window.isFocused()) ?? left
    );
    if (back?.isDestroyed() === false) back.focusOnWebView?.();
    tell(back, "focus");
  };
}

module.exports = { blurPages, goAway };
