// Keeps the table of sessions, puts the page agent into each, and reports the life of pages.

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  const { link, sessions, config } = relay;
  /** @type {Set<string>} Targets whose renderer has crashed and that wait for a new session. */
  const reviving = new Set();

  relay.on("event", "Target.attachedToTarget", (params, parent) => {
    const { sessionId, targetInfo } = params;
    const { targetId, url } = targetInfo;
    // Older versions give a webview a type of its own, which Playwright would let go of.
    const retyped = targetInfo.type === "webview";
    const type = retyped ? "page" : targetInfo.type;
    if (type === "browser" || (retyped && parent)) return true;
    if (url.startsWith("devtools://") && !targetInfo.openerId) return true;
    const adopted = type === "shared_worker";
    sessions.set(sessionId, {
      id: sessionId,
      type,
      url,
      adopted,
      targetId: type === "page" ? targetId : parent?.targetId,
    });
    if (type === "page") {
      reviving.delete(targetId);
      link.emit("page.attached", {
        targetId,
        sessionId,
        url,
        webview: retyped,
        waiting: params.waitingForDebugger,
      });
    }
    if (adopted) {
      // Playwright lets go of shared workers. Its first commands are played here, so that taps hear them.
      for (const method of ["Runtime.enable", "Network.enable", "Runtime.runIfWaitingForDebugger"]) {
        relay.post(method, {}, sessionId);
        relay.notify("after", { id: 0, method, params: {}, sessionId });
      }
    } else if (retyped) {
      targetInfo.type = type;
      relay.toPlaywright(JSON.stringify({ method: "Target.attachedToTarget", params }));
    }
    return !adopted && !retyped;
  });

  relay.on("event", "Target.detachedFromTarget", ({ sessionId }) => {
    const session = sessions.get(sessionId);
    if (!session) return;
    sessions.delete(sessionId);
    const { targetId, type } = session;
    if (type === "page" && !reviving.has(String(targetId))) link.emit("page.closed", { targetId });
    relay.abandon(sessionId, "The window closed");
  });

  relay.on("after", "Runtime.enable", (_params, session) => {
    if (!session) return;
    relay.post("Runtime.setCustomObjectFormatterEnabled", { enabled: true }, session.id);
    if (session.type.endsWith("worker")) {
      relay.post("Runtime.evaluate", { expression: config.workerScript }, session.id);
    } else {
      const script = { source: config.pageScript, runImmediately: true };
      relay.post("Page.addScriptToEvaluateOnNewDocument", script, session.id);
    }
  });

  relay.on("event", "Page.frameNavigated", ({ frame }, session) => {
    if (session?.type !== "page" || frame.parentId) return;
    const url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? "");
    // Not by `unreachableUrl`, which is whatever a page has tried to go to.
    const devtools = frame.url.startsWith("devtools://");
    link.emit("page.navigated", { targetId: session.targetId, url, devtools });
    // DevTools attach with an empty address. From here on no tap hears of them.
    if (devtools) sessions.delete(session.id);
  });
  relay.on("event", "Page.navigatedWithinDocument", ({ frameId, url }, session) => {
    if (frameId === session?.targetId) link.emit("page.navigated", { targetId: frameId, url, inPage: true });
  });
  /** @type {WeakMap<object, string>} The request for each page's next document. */
  const awaited = new WeakMap();
  relay.on("event", "Network.requestWillBeSent", ({ type, frameId, requestId, request }, session) => {
    if (!session || type !== "Document" || frameId !== session.targetId) return;
    awaited.set(session, requestId);
    link.emit("page.leaving", { targetId: frameId, url: request.url.slice(0, 2000) });
  });
  for (const method of ["Network.responseReceived", "Network.loadingFailed"]) {
    relay.on("event", method, ({ requestId }, session) => {
      if (session && awaited.get(session) === requestId)
        link.emit("page.leaving", { targetId: session.targetId, url: "" });
    });
  }
  relay.on("event", "Page.lifecycleEvent", ({ frameId, name }, session) => {
    const wanted = name === "DOMContentLoaded" || name === "load";
    if (!wanted || frameId !== session?.targetId) return;
    link.emit("page.loading", { targetId: frameId, stage: name });
    // A start waits for this.
    link.flush();
  });

  relay.on("event", "Inspector.targetReloadedAfterCrash", (_params, session) => {
    if (session) session.crashed = false;
  });
  relay.on("event", "Inspector.targetCrashed", (_params, session) => {
    if (session?.type === "page") link.emit("page.crashed", { targetId: session.targetId });
    else if (session?.type === "iframe") {
      session.crashed = true;
      link.emit("iframe.crashed", { targetId: session.targetId });
    }
    if (session) relay.abandon(session.id, "The renderer crashed");
    // Playwright would take the whole page for crashed.
    return session?.type !== "iframe";
  });
  /** The sessions of a page's frames that have a process of their own. */
  link.command("iframes", ({ targetId }) =>
    [...sessions.values()]
      .filter((one) => one.type === "iframe" && one.targetId === targetId && !one.crashed)
      .map(({ id }) => id),
  );
  // Playwright's page stays dead after a crash. A new session gives it a new one.
  link.command("revive", async ({ targetId, sessionId }) => {
    reviving.add(targetId);
    await relay.send("Target.detachFromTarget", { sessionId });
    await relay.send("Target.attachToTarget", { targetId, flatten: true });
  });
}

module.exports = { install };
