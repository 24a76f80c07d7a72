// Tells of a first document that was being committed while we attached to its window.
//
// Chromium sends no `Page.frameNavigated` for it, and Playwright would wait for one for ever.

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {WeakMap<object, string>} By session: the loader of the empty document that Playwright was told of. */
  const empty = new WeakMap();
  /** @param {string} sessionId */
  const topFrame = async (sessionId) =>
    (await relay.send("Page.getFrameTree", {}, sessionId).catch(() => undefined))?.frameTree.frame;

  relay.on("after", "Page.getFrameTree", async (_params, session, id) => {
    // A window that had no address yet is followed from its start.
    if (!id || session?.type !== "page" || !session.url) return;
    const frame = await topFrame(session.id);
    if (frame && /^:?$/.test(frame.url)) empty.set(session, frame.loaderId);
  });
  relay.on("event", "Page.frameNavigated", ({ frame }, session) => {
    if (session && !frame.parentId) empty.delete(session);
  });
  relay.on("event", "Page.lifecycleEvent", async ({ frameId, loaderId, name }, session) => {
    if (!session || !empty.has(session) || frameId !== session.targetId) return;
    if (name === "init" || loaderId === empty.get(session)) return;
    const frame = await topFrame(session.id);
    if (frame?.loaderId !== loaderId || !empty.has(session)) return;
    const params = { frame, type: "Navigation" };
    relay.fromApp(JSON.stringify({ method: "Page.frameNavigated", params, sessionId: session.id }));
    // Has Chromium repeat the stages that the load has been through.
    relay.post("Page.setLifecycleEventsEnabled", { enabled: true }, session.id);
  });
}

module.exports = { install };
