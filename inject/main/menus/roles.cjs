// Carries out the roles that `MenuItem.click()` leaves to AppKit on macOS, alike on every system.

const electron = require("electron");

const { app, Menu } = electron;

/** Each is the name of a method of `webContents` too. */
const OF_PAGE = ["undo", "redo", "cut", "copy", "paste", "pasteAndMatchStyle", "delete", "selectAll"];
/** Each is the name of a method of a window too, on macOS alone. */
const OF_TABS = [
  "toggleTabBar",
  "selectNextTab",
  "selectPreviousTab",
  "showAllTabs",
  "mergeAllWindows",
  "moveTabToNewWindow",
];
/** @type {Record<string, (window: Electron.BaseWindow) => unknown>} */
const OF_WINDOW = {
  close: (window) => window.close(),
  minimize: (window) => window.minimizable && window.minimize(),
  togglefullscreen: (window) => window.setFullScreen(!window.isFullScreen()),
};
/** @type {Record<string, () => unknown>} */
const OF_APP = { quit: () => app.quit(), about: () => app.showAboutPanel() };
/** @type {Record<string, string>} Those that only AppKit can carry out. */
const SELECTORS = {
  clearrecentdocuments: "clearRecentDocuments:",
  front: "arrangeInFront:",
  hide: "hide:",
  hideothers: "hideOtherApplications:",
  showsubstitutions: "orderFrontSubstitutionsPanel:",
  startspeaking: "startSpeaking:",
  stopspeaking: "stopSpeaking:",
  togglesmartdashes: "toggleAutomaticDashSubstitution:",
  togglesmartquotes: "toggleAutomaticQuoteSubstitution:",
  toggletextreplacement: "toggleAutomaticTextReplacement:",
  unhide: "unhideAllApplications:",
  zoom: "performZoom:",
};

/**
 * @param {Electron.MenuItem} item
 * @param {Electron.BaseWindow | undefined} window
 * @param {Electron.WebContents | undefined} contents
 * @returns {(() => unknown) | undefined} Nothing for an item that its `click` is to run.
 */
function actionOfRole(item, window, contents) {
  const role = item.role?.toLowerCase() ?? "";
  /** @type {(owner: any, names: string[]) => (() => unknown) | undefined} */
  const method = (owner, names) =>
    owner?.[names.find((name) => name.toLowerCase() === role) ?? ""]?.bind(owner);
  const [ofWindow, selector] = [OF_WINDOW[role], SELECTORS[role]];
  if (ofWindow && window) return () => ofWindow(window);
  if (selector && Menu.sendActionToFirstResponder) return () => Menu.sendActionToFirstResponder(selector);
  const hasTabs = Boolean(Menu.sendActionToFirstResponder);
  return OF_APP[role] ?? method(contents, OF_PAGE) ?? method(window, hasTabs ? OF_TABS : []);
}

module.exports = { actionOfRole };
