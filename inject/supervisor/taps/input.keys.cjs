// Makes Playwright's key events take the road of real ones: before-input-event, the page, the menu.

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  relay.on("before", "Input.dispatchKeyEvent", (params, session, id) => {
    if (!session || !params.windowsVirtualKeyCode) return true;
    // Chromium keeps a key from the browser side unless it has a native code.
    const key = { ...params, nativeVirtualKeyCode: params.windowsVirtualKeyCode };
    // macOS matches a menu's key equivalent by its character.
    if (process.platform === "darwin" && key.type === "rawKeyDown" && key.key.length === 1)
      key.text = key.key;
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
