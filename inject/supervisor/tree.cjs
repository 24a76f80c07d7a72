// Ends a process together with everything that it started.

const { spawnSync } = require("node:child_process");

/**
 * @param {number} pid Outside Windows, the leader of a process group.
 * @param {NodeJS.Signals} [signal]
 */
function killTree(pid, signal = "SIGKILL") {
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    else process.kill(-pid, signal);
  } catch {
    // Already gone.
  }
}

module.exports = { killTree };
