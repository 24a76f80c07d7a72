// The main agent's entry point. It runs before the app's first line, or late in an attached app.

const fs = require("node:fs");
const path = require("node:path");
const { app } = require("electron");
const { Agent } = require("./agent.cjs");

/**
 * @param {import("../shared/link.cjs").Address} address
 * @param {import("./agent.cjs").Options} options
 */
function start(address, options) {
  const agent = new Agent(address, options);
  for (const file of fs.readdirSync(path.join(__dirname, "probes")).sort()) {
    agent.attempt(path.parse(file).name, () => require(`./probes/${file}`).install(agent));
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
  // A second attach gets a fresh agent, and the app finds nothing of ours in the module cache.
  const root = path.dirname(__dirname) + path.sep;
  for (const file of Object.keys(require.cache)) if (file.startsWith(root)) delete require.cache[file];
}

module.exports = { start };
