// Ends a trace, whose stream comes in an event.

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {((params: any) => void) | undefined} */
  let complete;
  relay.on("event", "Tracing.tracingComplete", (params) => {
    const waiting = complete;
    complete = undefined;
    waiting?.(params);
    return !waiting;
  });
  relay.link.command("profiling.finish", async () => {
    /** @type {Promise<any>} */
    const completed = new Promise((resolve) => {
      complete = resolve;
    });
    await relay.send("Tracing.end");
    const { stream, dataLossOccurred } = await completed;
    return { stream, overflowed: dataLossOccurred };
  });
}

module.exports = { install };
