// Playwright makes every page believe that it has the focus, which also keeps a hidden one visible.
// The controller says which pages are to be let be.

const EMULATE = "Emulation.setFocusEmulationEnabled";

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Set<string | undefined>} */
  const resting = new Set();
  /** Whether the user is taken to be in another app. */
  let away = false;
  /** @param {string | undefined} targetId */
  const enabled = (targetId) => !away && !resting.has(targetId);
  /** @param {string} [only] */
  function update(only) {
    for (const { id, type, targetId } of relay.sessions.values()) {
      if (type === "page" && targetId === (only ?? targetId))
        relay.post(EMULATE, { enabled: enabled(targetId) }, id);
    }
  }
  relay.on("before", EMULATE, (_params, session, id) => {
    if (enabled(session?.targetId)) return true;
    relay.forward({ id, method: EMULATE, params: { enabled: false }, sessionId: session?.id });
    return false;
  });
  /** @type {Set<string | undefined>} */
  const frameless = new Set();
  // A move waits for the next frame, or for an event that cannot wait. A page hears nothing of this one.
  relay.on("after", "Input.dispatchMouseEvent", ({ type, x, y, buttons }, session) => {
    if (type === "mouseMoved" && !buttons && frameless.has(session?.targetId))
      relay.post("Input.dispatchMouseEvent", { type: "mouseReleased", x, y, button: "none" }, session?.id);
  });
  relay.link.command("focus", ({ targetId, emulated, unmapped }) => {
    if (unmapped) frameless.add(targetId);
    else frameless.delete(targetId);
    if (emulated) resting.delete(targetId);
    else resting.add(targetId);
    update(targetId);
  });
  relay.link.command("focus.away", (given) => {
    if (away === given.away) return;
    away = given.away;
    update();
  });
}

module.exports = { install };
