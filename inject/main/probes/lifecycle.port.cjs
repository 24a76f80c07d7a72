// Under a dev command, tells the controller where Chromium's debugger listens. Chromium also prints
// that, but so can anything else that the command runs.

const fs = require("node:fs");
const path = require("node:path");
const { app } = require("electron");

const POLL_MS = 10;
const PATIENCE_MS = 15_000;
const { setTimeout } = globalThis;

/**
 * @param {string} file
 * @param {number} since A file from before this is an earlier run's.
 * @returns {string | undefined}
 */
function addressIn(file, since) {
  if (!((fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since)) return undefined;
  const found = /^(\d+)\r?\n(\/devtools\/browser\/[\w-]{36})$/.exec(fs.readFileSync(file, "utf8").trim());
  return found ? `ws://127.0.0.1:${found[1]}${found[2]}` : undefined;
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  if (!agent.options.announce) return;
  // Chromium writes the file before Electron has made the profile's folder.
  agent.wrap(app, "setPath", (set, receiver, args) => {
    const result = Reflect.apply(set, receiver, args);
    if (/^(user|session)Data$/.test(args[0])) agent.guard(fs.mkdirSync)(args[1], { recursive: true });
    return result;
  });
  agent.listen(app, "will-finish-launching", () => {
    const file = path.join(app.getPath("sessionData"), "DevToolsActivePort");
    const end = Date.now() + PATIENCE_MS;
    const look = agent.guard(() => {
      const url = addressIn(file, performance.timeOrigin);
      if (url) agent.emit("devtools", { url });
      else if (Date.now() < end) setTimeout(look, POLL_MS);
      else agent.emit("devtools", { error: `Chromium named no debugging port in ${file}` });
    });
    look();
  });
}

module.exports = { install };
