// Makes Playwright's key events take the road of real ones: before-input-event, the page, the menu.

const { nativeParts } = require("../input/native.cjs");

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  relay.on("before", "Input.dispatchKeyEvent", (params, session, id) => {
    if (!session || !params.windowsVirtualKeyCode) return true;
    const key = { ...params, ...nativeParts(params, process.platform) };
    let last = key;
    if (key.type === "keyDown") {
      // Electron heeds only the raw half. Chromium drops the character if that half was prevented.
      relay.post("Input.dispatchKeyEvent", { ...key, type: "rawKeyDown" }, session.id);
      last = { ...params, type: "char", commands: [] };
    }
    relay.forward({ id, method: "Input.dispatchKeyEvent", params: last, sessionId: session.id });
    return false;
  });
}

module.exports = { install };
