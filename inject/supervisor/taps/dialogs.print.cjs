// Ends a page's printing once it is answered, and gives `window.print()` back to an app that we let go of.

const { PAGE_AGENT } = require("../relay.cjs");

// A page that is stuck must not keep us from leaving.
const PATIENCE_MS = 1000;

/**
 * @param {import("../relay.cjs").Relay} relay
 * @returns {() => Promise<unknown>} What must be done before we let go of an app that lives on.
 */
function install(relay) {
  relay.link.command("print.end", ({ sessionId, contextId }) => {
    const expression = `${PAGE_AGENT}.run("print.end", "{}")`;
    // Not awaited: the page's listener may open a dialog of its own.
    relay.post("Runtime.evaluate", { expression, contextId }, sessionId);
  });
  // Only an attached app outlives us.
  if (relay.config.agent.early) return async () => {};

  /** @type {(session: import("../relay.cjs").Session, held: boolean) => unknown} In each of its frames. */
  const hold = (session, held) => {
    const source = `${PAGE_AGENT}?.run("print.hold", '{"held": ${held}}')`;
    const script = { source, runImmediately: true };
    return relay.send("Page.addScriptToEvaluateOnNewDocument", script, session.id).catch(() => {});
  };
  // The page agent may be an earlier attach's.
  relay.on("after", "Runtime.enable", (_params, session) => void (session && hold(session, true)));
  return () =>
    Promise.race([
      Promise.all([...relay.sessions.values()].map((session) => hold(session, false))),
      new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
    ]);
}

module.exports = { install };
