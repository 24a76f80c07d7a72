// Ends a process together with everything that it started.

const { spawnSync } = require("node:child_process");

const WINDOWS = process.platform === "win32";

/**
 * Does nothing on Windows, which has no process groups.
 * @param {number} leader
 * @param {NodeJS.Signals} [signal]
 */
function signalGroup(leader, signal = "SIGKILL") {
  try {
    if (!WINDOWS) process.kill(-leader, signal);
  } catch {
    // Already gone.
  }
}

/**
 * Does nothing outside Windows. There it must come while the process still runs.
 * @param {number} pid
 */
function killTree(pid) {
  if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { timeout: 5000, windowsHide: true });
}

module.exports = { killTree, signalGroup };
