// The main agent's entry point. It runs before the app's first line, or late in an attached app.

const fs = require("node:fs");
const path = require("node:path");
const { app } = require("electron");
const { makeLoader } = require("./loader.cjs");

const { setImmediate } = globalThis;

/**
 * @param {import("../shared/link.cjs").Address} address
 * @param {import("./agent.cjs").Options} options
 */
function start(address, options) {
  const load = makeLoader();
  /** @type {import("./agent.cjs").Agent} */
  const agent = new (load(path.join(__dirname, "agent.cjs")).Agent)(address, options);
  for (const file of fs.readdirSync(path.join(__dirname, "probes")).sort()) {
    agent.attempt(path.parse(file).name, () => load(path.join(__dirname, "probes", file)).install(agent));
  }
  agent.emit("hello", {
    pid: process.pid,
    versions: process.versions,
    early: options.early,
  });
  // After the app's own start, whose menu items then get the ids that they always do.
  const check = () => setImmediate(() => agent.runChecks());
  if (app.isReady()) check();
  else agent.listen(app, "ready", check);
  // The app finds nothing of ours in the module cache.
  const root = path.dirname(__dirname) + path.sep;
  for (const file of Object.keys(require.cache)) if (file.startsWith(root)) delete require.cache[file];
}

module.exports = { start };
