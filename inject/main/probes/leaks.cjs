// Heap snapshots of the Node process or thread that this runs in.

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
function install(agent) {
  /** @type {import("node:inspector").Session | undefined} */
  let kept;

  /** From a snapshot on, V8 follows each object that it moves, until any inspector's session ends. */
  function session() {
    if (!kept) {
      kept = new (require("node:inspector").Session)();
      kept.connect();
    }
    return kept;
  }

  agent.command("leaks.size", () => require("node:v8").getHeapStatistics().used_heap_size);
  agent.command("leaks.snapshot", ({ file }) => void require("node:v8").writeHeapSnapshot(file));
  // A process's own session answers before `post` returns.
  agent.command("leaks.followed", () => {
    let id = "0";
    session().post("Runtime.evaluate", { expression: "globalThis" }, (_error, { result }) => {
      session().post("HeapProfiler.getHeapObjectId", { objectId: String(result.objectId) }, (_, found) => {
        id = found.heapSnapshotObjectId;
      });
    });
    return id !== "0";
  });
  agent.command("leaks.forget", () => {
    session().post("HeapProfiler.disable");
    session().disconnect();
    kept = undefined;
  });
}

module.exports = { install };
