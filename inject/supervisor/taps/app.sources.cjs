// Finds the source maps of scripts that exist only in the page, such as webpack's eval modules.

const KEEP_MS = 2000;

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Map<string, {maps: Map<string, string>, listed: Promise<unknown>}>} By session. */
  const listings = new Map();

  relay.on("event", "Debugger.scriptParsed", ({ url, sourceMapURL }, session) => {
    const listing = listings.get(String(session?.id));
    if (sourceMapURL) listing?.maps.set(url, sourceMapURL);
    return !listing;
  });

  /** @param {string} sessionId The debugger lists every script when it is enabled, and is off again at once. */
  function list(sessionId) {
    const steps = [
      relay.send("Debugger.setSkipAllPauses", { skip: true }, sessionId),
      relay.send("Debugger.enable", {}, sessionId),
      relay.send("Debugger.disable", {}, sessionId),
    ];
    const listed = Promise.allSettled(steps);
    listed.then(() => setTimeout(() => listings.delete(sessionId), KEEP_MS).unref());
    const listing = { maps: new Map(), listed };
    listings.set(sessionId, listing);
    return listing;
  }

  relay.link.command("sources.map", async ({ sessionId, url }) => {
    const { maps, listed } = listings.get(sessionId) ?? list(sessionId);
    await listed;
    return maps.get(url);
  });
}

module.exports = { install };
