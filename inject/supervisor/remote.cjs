// Attaches to an Electron that is already running. Stopping lets go of it, or asks a dev command's to quit.

const { QUIT, QUIT_MS } = require("./child.cjs");
const { injectLate } = require("./inspector.cjs");

/**
 * @typedef {object} Remote
 * @property {string} cdpUrl The browser's WebSocket address.
 * @property {string} [inspectUrl] Main's, if the agent is to be loaded from here.
 * @property {boolean} [ours] Whether a command of ours has started it.
 */

/**
 * @param {import("./index.cjs").Config} config
 * @param {import("../shared/link.cjs").Link} link
 * @param {(text: string) => void} onMessage
 * @param {(exit: () => void) => void} finish
 * @returns {import("./index.cjs").Upstream}
 */
function attachRemote(config, link, onMessage, finish) {
  const { cdpUrl, inspectUrl, ours } = /** @type {Remote} */ (config.remote);
  const socket = new WebSocket(cdpUrl);
  /** @type {string[]} */
  const early = [];
  let opened = false;
  let ended = false;

  /** @param {import("../protocol").Exit} status */
  function end(status) {
    if (ended) return;
    ended = true;
    link.emit("exit", status);
    finish(() => process.exit(0));
  }

  socket.onopen = () => {
    opened = true;
    for (const text of early.splice(0)) socket.send(text);
  };
  socket.onmessage = ({ data }) => onMessage(data);
  const lost = () => end(opened ? {} : { error: `no debugger answers at ${cdpUrl}`, unreachable: true });
  socket.onclose = lost;
  // Node 22 does not close a socket that never opened.
  socket.onerror = lost;
  if (inspectUrl) injectLate(inspectUrl, config, (error) => link.emit("agent.failed", { error }));

  return {
    send: (text) => void (socket.readyState === WebSocket.CONNECTING ? early.push(text) : socket.send(text)),
    stop() {
      if (!ours || socket.readyState !== WebSocket.OPEN) return end({});
      // Windows has no signal that asks. What is still there afterwards, the controller or the keeper kills.
      socket.send(QUIT);
      setTimeout(end, QUIT_MS, { forced: true });
    },
  };
}

module.exports = { attachRemote };
