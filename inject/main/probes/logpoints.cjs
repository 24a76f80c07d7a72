// Logpoints in main. Nothing is loaded, and the debugger is off, until there is one.

const fs = require("node:fs");
const path = require("node:path");
const { takeHandover } = require("../../shared/handover.cjs");

const ROOT = path.join(__dirname, "..", "..") + path.sep;
// From before another probe takes our writing for the app's.
const { writeFileSync } = fs;

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  // A dev command starts each Electron with the environment that it had at first.
  const kept = path.join(path.dirname(agent.options.preload), "logpoints.json");
  /** @type {((points: import("../../protocol").Wanted[]) => void) | undefined} */
  let own;

  /** @param {import("../../protocol").Wanted[]} points */
  function set(points) {
    if (!own && points.length) {
      own = require("../../shared/logpoints/in-process.cjs").ownLogpoints(agent.emit, "main", agent.flush);
      for (const file of Object.keys(require.cache)) if (file.startsWith(ROOT)) delete require.cache[file];
    }
    own?.(points);
  }

  agent.command("logpoints.set", ({ points }) => {
    set(points);
    if (agent.options.early) writeFileSync(kept, JSON.stringify(points));
  });
  agent.onDetach(() => set([]));
  const handed = takeHandover("LOGPOINTS") ?? [];
  set(fs.existsSync(kept) ? JSON.parse(fs.readFileSync(kept, "utf8")) : handed);
}

module.exports = { install };
