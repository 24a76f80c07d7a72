// Follows a new window from its first load on, and leaves the empty document before that alone.
//
// `Runtime.enable` and its like give the empty document a script context, which a plain run does
// not. Electron then runs the preloads there, and with `webSecurity: false` there alone. So those
// commands wait for the real document, which stops at a breakpoint ahead of its preloads and scripts.

const fs = require("node:fs");
const path = require("node:path");

const ARRIVAL = fs.readFileSync(path.join(__dirname, "..", "..", "preload", "arrival.cjs"), "utf8");
const BREAKPOINT = { eventName: "electroscope:arrival" };
const RESUME = "Runtime.runIfWaitingForDebugger";
const NEEDS_CONTEXT = /^(Runtime\.(?!terminateExecution)|Page\.createIsolatedWorld)/;
const PREPARES = /^Runtime\.(enable|addBinding|setCustomObjectFormatterEnabled)$/;
const POLL_MS = 100;

/**
 * A window with no document yet.
 * @typedef {object} Opening
 * @property {string[]} held
 * @property {boolean} loading Whether its first navigation has begun.
 * @property {boolean} [arrived] Whether its document is there, though perhaps still at the breakpoint.
 * @property {string} [resume] Playwright's command that lets that navigation go on.
 * @property {Promise<any>} [script] What adds the breakpoint's place to a page with no preload of ours.
 */

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Map<string, Opening>} By session. */
  const openings = new Map();
  const { toApp } = relay;

  relay.toApp = (text) => {
    const message = openings.size ? JSON.parse(text) : {};
    const { method, params, sessionId } = message;
    const opening = openings.get(sessionId);
    if (!opening) return toApp(text);
    opening.script ??= prepare(sessionId, opening);
    if (method === RESUME) {
      if (opening.loading) toApp(text);
      else opening.resume = text;
    } else if (opening.arrived && PREPARES.test(method)) toApp(text);
    else if (NEEDS_CONTEXT.test(method)) opening.held.push(text);
    else if (params?.runImmediately && !opening.arrived)
      toApp(JSON.stringify({ ...message, params: { ...params, runImmediately: false } }));
    else toApp(text);
  };

  /**
   * @param {string} sessionId
   * @param {Opening} opening
   */
  function prepare(sessionId, opening) {
    // These commands come back through `toApp`.
    opening.script = Promise.resolve();
    relay.post("Debugger.enable", {}, sessionId);
    relay.post("DOMDebugger.setEventListenerBreakpoint", BREAKPOINT, sessionId);
    const source = `${ARRIVAL}//# sourceURL=electroscope:arrival`;
    return relay.send("Page.addScriptToEvaluateOnNewDocument", { source }, sessionId).catch(() => {});
  }

  /**
   * Chromium hands our commands to the renderer ahead of the first document only if the session still
   * waits for its debugger when the navigation begins.
   * @param {string} [sessionId]
   */
  function loading(sessionId = "") {
    const opening = openings.get(sessionId);
    if (!opening || opening.loading) return;
    opening.loading = true;
    if (opening.resume) toApp(opening.resume);
  }

  /**
   * An older Chromium has no event for the start of a navigation, but shows its address.
   * @param {string} sessionId
   * @param {string} targetId
   */
  async function poll(sessionId, targetId) {
    const answer = await relay.send("Target.getTargetInfo", { targetId }).catch(() => undefined);
    if (answer?.targetInfo.url !== "") loading(sessionId);
    else if (openings.get(sessionId)?.loading === false)
      setTimeout(poll, POLL_MS, sessionId, targetId).unref();
  }

  /** @param {string} sessionId */
  function release(sessionId) {
    for (const text of openings.get(sessionId)?.held ?? []) toApp(text);
    openings.delete(sessionId);
  }

  /** @param {string} sessionId */
  async function arrived(sessionId) {
    const opening = openings.get(sessionId);
    if (!opening || opening.arrived) return;
    opening.arrived = true;
    loading(sessionId);
    for (const text of opening.held.splice(0)) relay.toApp(text);
    // Awaited, as `Debugger.resume` overtakes other commands. Disabling alone would leave the page stopped
    // if the app has a debugger of its own.
    await relay.send("DOMDebugger.removeEventListenerBreakpoint", BREAKPOINT, sessionId).catch(() => {});
    await relay.send("Debugger.resume", {}, sessionId).catch(() => {});
    relay.post("Debugger.disable", {}, sessionId);
    release(sessionId);
    const added = await opening.script;
    if (added) relay.post("Page.removeScriptToEvaluateOnNewDocument", added, sessionId);
  }

  relay.on("event", "Target.attachedToTarget", ({ sessionId, targetInfo, waitingForDebugger }) => {
    const { type, url, targetId, openerId, canAccessOpener } = targetInfo;
    // The opener of a popup gets hold of its first document, so that has a context in any run.
    if (!/^(page|webview)$/.test(type) || canAccessOpener || (url && !waitingForDebugger)) return;
    if (url.startsWith("devtools://") && !openerId) return;
    openings.set(sessionId, { held: [], loading: Boolean(url || openerId || !waitingForDebugger) });
    poll(sessionId, targetId);
  });
  // Chromium then refuses what was held, which is the answer that its senders wait for.
  relay.on("event", "Target.detachedFromTarget", ({ sessionId }) => release(sessionId));

  for (const method of ["Page.frameStartedNavigating", "Page.frameStartedLoading"])
    relay.on("event", method, (_params, session) => loading(session?.id));
  for (const method of ["Page.frameNavigated", "Debugger.paused"])
    relay.on("event", method, (_params, session) => void (session && arrived(session.id)));

  // A load that needs no request, such as about:blank, is over before any command reaches the page.
  relay.on("after", "Page.enable", async (_params, session) => {
    if (!session || !openings.has(session.id)) return;
    const tree = await relay.send("Page.getFrameTree", {}, session.id).catch(() => undefined);
    const frame = tree?.frameTree.frame;
    if (!openings.has(session.id) || openings.get(session.id)?.arrived || !frame || /^:?$/.test(frame.url))
      return;
    relay.notify("event", { id: 0, method: "Page.frameNavigated", params: { frame }, sessionId: session.id });
    // Has Chromium repeat the stages that the load has been through.
    relay.post("Page.setLifecycleEventsEnabled", { enabled: true }, session.id);
    relay.post("Runtime.evaluate", { expression: relay.config.pageScript }, session.id);
  });
}

module.exports = { install };
