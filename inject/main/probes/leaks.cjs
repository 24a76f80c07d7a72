// Heap snapshots of the Node process or thread that this runs in.

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
function install(agent) {
  agent.command("leaks.size", () => require("node:v8").getHeapStatistics().used_heap_size);
  agent.command("leaks.snapshot", ({ file }) => void require("node:v8").writeHeapSnapshot(file));
  // From a snapshot on, V8 follows each object that it moves, until an inspector's session ends.
  agent.command("leaks.forget", () => {
    const session = new (require("node:inspector").Session)();
    session.connect();
    session.post("HeapProfiler.disable");
    session.disconnect();
  });
}

module.exports = { install };
