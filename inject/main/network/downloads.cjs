// Reports downloads and where they were saved, without a say in either.

const { MainExchange } = require("./exchange.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function watchDownloads(agent) {
  /**
   * @param {Electron.Event} event
   * @param {Electron.DownloadItem} item
   * @param {Electron.WebContents} [contents]
   */
  function onDownload(event, item, contents) {
    const url = item.getURL();
    const exchange = new MainExchange(agent, {
      source: contents ? "renderer" : "main",
      windowId: contents?.id,
      method: "GET",
      url: url.startsWith("data:") ? `${url.slice(0, 40)}…` : url,
      type: "download",
      mimeType: item.getMimeType(),
    });
    const onDone = (/** @type {unknown} */ _event, /** @type {string} */ state) => {
      const sizes = { response: item.getReceivedBytes() };
      if (state === "completed") exchange.end({ savedTo: item.getSavePath(), sizes });
      else exchange.end({ error: `The download was ${state}` });
    };
    item.once("done", agent.guard(onDone));
    // After the app's own listeners. A download that they refuse is never "done".
    setImmediate(() => event.defaultPrevented && exchange.end({ error: "The app refused the download" }));
  }

  agent.eachSession((session) => agent.listen(session, "will-download", onDownload));
}

module.exports = { watchDownloads };
