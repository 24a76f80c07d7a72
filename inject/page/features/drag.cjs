// The page's half of the `drag` tool.

const { fail } = require("../../shared/fail.cjs");
const { dragThroughReact } = require("../drag/fallback.cjs");
const { borrowLister } = require("../drag/listeners.cjs");
const { Recorder } = require("../drag/recorder.cjs");
const { aimAt, entersFrame } = require("../drag/scene.cjs");
const { drawnBox } = require("../elements.cjs");
const { declared } = require("../installing.cjs");

/** @typedef {import("../drag/scene.cjs").Point} Point */
/** @typedef {import("../drag/recorder.cjs").Sent} Sent */

/** @type {InstanceType<typeof Recorder> | null} */
let recorder = null;
/** @type {Element | null} The `detectSelector` element of the drag that is about to begin. */
let detect = null;

function current() {
  return (
    recorder ??
    fail(
      "ERROR",
      "navigated",
      "The page was replaced during the drag.",
      "Take a snapshot to see the new page.",
    )
  );
}

function end() {
  recorder?.stop();
  recorder = null;
}

module.exports = {
  commands: declared({
    "drag.aim"({ scroll }, element) {
      return element.getClientRects().length ? { ...aimAt(element, scroll), inFrame: window !== top } : null;
    },

    "drag.detect"(_, element) {
      detect = element;
      return drawnBox(element);
    },

    "drag.begin"({ press, end: last }, element) {
      end();
      recorder = new Recorder(press, last, element ?? null, detect?.isConnected ? detect : null);
      detect = null;
      return recorder.isSplitter();
    },

    "drag.pressed": ({ step, hold }) => current().pressed(step, hold),

    async "drag.rest"({ steps }) {
      await current().rest(steps, "brief");
      return current().isPrompt();
    },
    async "drag.trace"({ steps, patience }) {
      await current().rest(steps, patience);
      return current().trace();
    },
    "drag.keepsUp": (pointer) => current().keepsUp(pointer),

    "drag.inspect": ({ element, axis }) => current().inspect(element, axis),

    "drag.throughReact"({ element, start, path }) {
      const handle = current().watched.nodes[element];
      end();
      return dragThroughReact(handle, start, path);
    },

    "drag.entersFrame": entersFrame,

    "drag.end": end,
  }),

  // Called through DevTools, which passes and takes these by reference.
  selectors: {
    dragLister: borrowLister,
    /** @type {(index: number) => Element} */
    dragElement: (index) => current().watched.nodes[index],
  },
};
