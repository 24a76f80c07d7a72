// Playwright makes every page believe that it has the focus, which also keeps a hidden one visible.
// The controller says which pages are to be let be.

const EMULATE = "Emulation.setFocusEmulationEnabled";

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Set<string | undefined>} */
  const resting = new Set();
  relay.on("before", EMULATE, (_params, session, id) => {
    if (!resting.has(session?.targetId)) return true;
    relay.forward({ id, method: EMULATE, params: { enabled: false }, sessionId: session?.id });
    return false;
  });
  relay.link.command("focus", ({ targetId, emulated }) => {
    if (emulated) resting.delete(targetId);
    else resting.add(targetId);
    for (const session of relay.sessions.values()) {
      if (session.type === "page" && session.targetId === targetId)
        relay.post(EMULATE, { enabled: emulated }, session.id);
    }
  });
}

module.exports = { install };
