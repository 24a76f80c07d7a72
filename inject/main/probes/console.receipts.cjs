// Sends a receipt for every console line of every window.
//
// CDP carries the full line, but loses the last ones of a document that unloads or a renderer that
// crashes. `console-message` loses none, so the controller fills the gaps from these.

const LEVELS = ["debug", "info", "warning", "error"];

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.eachContents((contents) => {
    const windowId = contents.id;
    // DevTools.
    if (contents.getType() === "remote") return;
    const onLine = agent.guard((/** @type {any[]} */ ...args) => {
      // Before Electron 35 the details are only positional; from then on, declaring them is deprecated.
      const [e, level = LEVELS.indexOf(e.level), text = e.message, line = e.lineNumber, url = e.sourceId] =
        args;
      if (agent.attached)
        agent.emit("receipt", { windowId, level, text, line, url: url.slice(0, 2000) }, "receipt");
    });
    contents.on("console-message", onLine);
  });
}

module.exports = { install };
