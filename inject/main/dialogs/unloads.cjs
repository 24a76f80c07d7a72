// A page's `beforeunload`, asked and answered like a box.

const electron = require("electron");
const { messageBox, within } = require("./boxes.cjs");

// How long after a close or a quit an unload is taken to be its doing.
const CAUSE_MS = 1000;
const { nextTick } = process;

/**
 * Electron cancels an unload that the page objects to, and cannot wait. To leave after all, it is tried again.
 * @param {import("../agent.cjs").Agent} agent
 * @param {import("./held.cjs").Dialogs} dialogs
 */
function answerUnloads(agent, dialogs) {
  let quitAt = 0;
  /** @type {WeakMap<object, number>} */
  const closedAt = new WeakMap();
  agent.listen(electron.app, "before-quit", () => {
    quitAt = Date.now();
  });
  /** @param {Electron.BrowserWindow} window */
  const watch = (window) => window.on("close", () => closedAt.set(window, Date.now()));
  agent.listen(electron.app, "browser-window-created", (_event, window) => watch(window));
  if (electron.app.isReady()) electron.BrowserWindow.getAllWindows().forEach(watch);

  agent.eachContents((contents) => {
    const windowId = contents.id;
    const box = { type: "beforeunload", message: "The page asks to stay open.", windowId };
    const question = within(
      messageBox({ ...box, buttons: ["Leave", "Stay"], cancelId: 1 }, box.type),
      windowId,
    );
    let leaving = false;
    /** @type {AbortController | undefined} */
    let asking;

    async function ask() {
      const window = electron.BrowserWindow.fromWebContents(contents);
      const [quits, closes] = [quitAt, window && closedAt.get(window)].map(
        (t) => Date.now() - (t ?? 0) < CAUSE_MS,
      );
      quitAt = 0;
      if (window) closedAt.delete(window);
      asking = new AbortController();
      const { response } = await dialogs.ask(question, () => ({ response: 1 }), asking.signal);
      if (response !== 0 || contents.isDestroyed()) return;
      leaving = true;
      if (quits) electron.app.quit();
      else if (closes) window?.close();
      else agent.emit("dialog.leave", { windowId });
    }

    const onPrevented = (/** @type {Electron.Event} */ event) => {
      if (!agent.attached) return;
      asking?.abort();
      if (contents.listenerCount("will-prevent-unload") > 1) {
        // The app decides, often through a message box, for which the armed answer is kept.
        const state = () => (event.defaultPrevented ? "accepted" : "dismissed");
        nextTick(agent.guard(() => agent.emit("dialog", { ...box, state: state() })));
      } else if (!leaving && !(dialogs.armed && question.decide(dialogs.armed))) ask();
      else if (leaving || dialogs.answerNow(question).state === "accepted") event.preventDefault();
      leaving = false;
    };
    const moot = () => {
      leaving = false;
      asking?.abort();
    };
    contents.on("will-prevent-unload", agent.guard(onPrevented));
    contents.on("did-navigate", moot).once("destroyed", moot);
  });
}

module.exports = { answerUnloads };
