// Finds the source maps of scripts whose text cannot be had, such as webpack's eval modules.

const KEEP_MS = 2000;

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Map<string, Promise<unknown>>} By session. */
  const listings = new Map();
  /** @type {Map<string, Map<string, string>>} By session. A debugger that logpoints keep on lists nothing twice. */
  const maps = new Map();

  relay.on("event", "Debugger.scriptParsed", ({ url, sourceMapURL }, session) => {
    const id = String(session?.id);
    if (sourceMapURL) maps.set(id, (maps.get(id) ?? new Map()).set(url, sourceMapURL));
    return !listings.has(id);
  });
  relay.on(
    "event",
    "Runtime.executionContextsCleared",
    (_params, session) => void maps.delete(String(session?.id)),
  );
  relay.on("event", "Target.detachedFromTarget", ({ sessionId }) => void maps.delete(sessionId));

  /** @param {string} sessionId The debugger lists every script when it is enabled, and is off again at once. */
  function list(sessionId) {
    const steps = [
      relay.send("Debugger.setSkipAllPauses", { skip: true }, sessionId),
      relay.send("Debugger.enable", {}, sessionId),
      relay.send("Debugger.disable", {}, sessionId),
    ];
    const listed = Promise.allSettled(steps);
    listed.then(() => setTimeout(() => listings.delete(sessionId), KEEP_MS).unref());
    listings.set(sessionId, listed);
    return listed;
  }

  relay.link.command("sources.map", async ({ sessionId, url }) => {
    await (listings.get(sessionId) ?? list(sessionId));
    return maps.get(sessionId)?.get(url);
  });
}

module.exports = { install };
