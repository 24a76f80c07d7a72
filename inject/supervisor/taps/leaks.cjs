// Writes a window's heap snapshot to a file as it comes.

const fs = require("node:fs");

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Map<string | undefined, (chunk: string) => void>} By session. */
  const writers = new Map();
  relay.on("event", "HeapProfiler.addHeapSnapshotChunk", ({ chunk }, session) => {
    writers.get(session?.id)?.(chunk);
    return !writers.has(session?.id);
  });
  relay.link.command("leaks.window", async ({ sessionId, file }) => {
    const fd = fs.openSync(file, "w");
    /** @type {unknown} */
    let failure;
    writers.set(sessionId, (chunk) => {
      try {
        fs.writeFileSync(fd, chunk);
      } catch (error) {
        failure = error;
      }
    });
    try {
      await relay.send("HeapProfiler.takeHeapSnapshot", {}, sessionId);
    } finally {
      writers.delete(sessionId);
      fs.closeSync(fd);
    }
    if (failure) throw failure;
  });
}

module.exports = { install };
