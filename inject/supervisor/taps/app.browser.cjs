// Keeps Playwright from treating the app as a browser of its own.

const { PAGE_AGENT } = require("../relay.cjs");

const PLAYWRIGHT_EVAL = /\bthis\.(global|window)\.eval\(/g;

/** Runs in Playwright's own world, which waits for frames to see that an element stands still. */
function doWithoutFrames() {
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) => {
    const timer = setTimeout(() => {
      cancelAnimationFrame(id);
      callback(performance.now());
    }, 250);
    const id = request((time) => {
      clearTimeout(timer);
      callback(time);
    });
    return id;
  };
}

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  // Fails the launch on Electron 22 and 25; on 41 a download no longer lands where the app put it.
  relay.on("before", "Browser.setDownloadBehavior", (_params, session, id) => {
    relay.toPlaywright(JSON.stringify({ id, sessionId: session?.id, result: {} }));
    return false;
  });
  // An attached app must outlive us, and a launched one must end even if it refuses.
  relay.on("before", "Browser.close", () => {
    relay.stop();
    return false;
  });
  // Playwright's helpers in the page use built-ins that some apps replace: `eval` by one that throws,
  // `Map` by a class of their own. The page agent has kept the real ones.
  relay.on("before", "Runtime.evaluate", (params, session, id) => {
    const source = params.expression.replace(PLAYWRIGHT_EVAL, "(0, builtIns.eval)(");
    if (source === params.expression) return true;
    const expression = `{ const builtIns = ${PAGE_AGENT}?.builtIns ?? globalThis, { Map, Set, Node, Text, Element } = builtIns; ${source}\n}`;
    const message = {
      id,
      method: "Runtime.evaluate",
      params: { ...params, expression },
      sessionId: session?.id,
    };
    relay.forward(message);
    return false;
  });
  // A hidden window under Wayland draws none.
  relay.on("event", "Runtime.executionContextCreated", ({ context }, session) => {
    if (!context.name.startsWith("__playwright_utility")) return;
    relay.post(
      "Runtime.evaluate",
      { expression: `(${doWithoutFrames})()`, contextId: context.id },
      session?.id,
    );
  });
  // From here on no window can load unseen, so the app's `ready` may fire.
  relay.on("after", "Target.setAutoAttach", (_params, session) => {
    if (session) return;
    relay.send("Browser.getVersion").then((version) => {
      relay.link.emit("listening", version);
      relay.link.flush();
    });
  });
  // Playwright does not finish connecting until each window that it has heard of has a document, and an
  // app may never load one. So it hears of none before then.
  const { toPlaywright } = relay;
  /** @type {string[]} */
  const held = [];
  relay.toPlaywright = (text) => (JSON.parse(text).method ? void held.push(text) : toPlaywright(text));
  relay.link.command("connected", () => {
    relay.toPlaywright = toPlaywright;
    for (const text of held.splice(0)) toPlaywright(text);
  });
}

module.exports = { install };
