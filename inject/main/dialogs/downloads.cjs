// Where a download is saved. Electron asks that from native code.

const { copyFile } = require("node:fs");
const path = require("node:path");
const { fileBox, within } = require("./boxes.cjs");

const { nextTick } = process;

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {import("./held.cjs").Dialogs} dialogs
 */
function answerDownloads(agent, dialogs) {
  /** Where Playwright looks for downloads, once a user holds one of its pages. */
  let folder = "";
  agent.command("dialogs.shareDownloads", (given) => {
    folder = given.folder;
  });

  /**
   * @param {Electron.DownloadItem} item
   * @param {number} windowId
   * @returns {string} Where its file is to be for Playwright.
   */
  function share(item, windowId) {
    const guid = require("node:crypto").randomUUID();
    const file = path.join(folder, guid);
    agent.emit("download.began", { windowId, guid, url: item.getURL(), filename: item.getFilename() });
    const end = (/** @type {unknown} */ failed) => agent.emit("download.ended", { guid, saved: !failed });
    item.once("done", (_event, state) => {
      if (state !== "completed" || item.getSavePath() === file) end(state !== "completed");
      else copyFile(item.getSavePath(), file, end);
    });
    return file;
  }

  /**
   * @param {Electron.DownloadItem} item
   * @param {number} [windowId]
   */
  function save(item, windowId) {
    const shared = folder && windowId ? share(item, windowId) : "";
    if (item.getSavePath()) return;
    const defaultPath = item.getSaveDialogOptions().defaultPath || item.getFilename();
    const question = within(fileBox({ title: "Save the download", defaultPath }, "save"), windowId);
    const armed = dialogs.armed && question.decide(dialogs.armed);
    const file = shared && !armed ? shared : dialogs.answerNow(question).filePaths?.[0];
    if (file) item.setSavePath(file);
    else item.cancel();
  }

  agent.eachSession((session) =>
    agent.listen(session, "will-download", (event, /** @type {Electron.DownloadItem} */ item, contents) => {
      const wanted = () => !event.defaultPrevented && item.getState() === "progressing";
      // After the app's own listeners, which may set the path.
      nextTick(agent.guard(() => wanted() && save(item, contents?.id)));
    }),
  );
}

module.exports = { answerDownloads };
