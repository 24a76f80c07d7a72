// Gets a page its mouse moves at once. Chromium holds each back until the next frame, unless other work
// joins the page's input queue behind it.

const { contentsOf } = require("../contents.cjs");

/** Blink queues this like input, and then ignores it, since the selection would end before it starts. */
const NO_SELECTION = { start: 2 ** 30, end: 0 };

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  /** @type {(() => void) | null} */
  let stop = null;
  // Without a window, moves wait for frames again.
  agent.command("mouse.hurry", ({ windowId }) => {
    stop?.();
    stop = null;
    const contents = windowId ? contentsOf(windowId) : null;
    // Older versions of Electron lack the method.
    if (!contents?.adjustSelection) return;
    const nudge = agent.guard(() => contents.isDestroyed() || contents.adjustSelection(NO_SELECTION));
    // The event is told of just before it is sent.
    const onInput = (/** @type {unknown} */ _event, /** @type {Electron.InputEvent} */ { type }) => {
      if (type === "mouseMove") setImmediate(nudge);
    };
    contents.on("input-event", onInput);
    stop = () => contents.off("input-event", onInput);
  });
  agent.onDetach(() => stop?.());
}

module.exports = { install };
