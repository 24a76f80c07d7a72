// The entry point in a preload's isolated world. It stays only if React runs there.

const { commands, hasReact, install, selectors } = require("./commands.cjs");
const { servePage } = require("./worlds.cjs");

const KEY = Symbol.for("electroscope");

/** @returns {boolean} Whether this world now answers the page's. */
function start() {
  if (KEY in globalThis) return true;
  if (!hasReact()) return false;
  install();
  servePage({ ...commands, select: (body) => selectors.react(document, body) });
  Object.defineProperty(globalThis, KEY, { value: Object.freeze({ selectors }) });
  return true;
}

module.exports = { start };
