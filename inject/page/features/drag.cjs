// The page's half of the `drag` tool.

const { fail } = require("../../shared/fail.cjs");
const { borrowHeap } = require("../components/heap.cjs");
const { makersOf, surroundingsOf } = require("../drag/authors.cjs");
const { atRest, nextFrame } = require("../drag/deferred.cjs");
const { dragThroughReact } = require("../drag/fallback.cjs");
const { functionOfGlobal, globalNames } = require("../drag/globals.cjs");
const { tryValue } = require("../drag/limits.cjs");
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

/** @type {unknown[]} Of the components that were last asked about. */
let definitions = [];
/** @type {unknown[]} Of the options that were last asked about. */
let optionFunctions = [];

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
  definitions = [];
  optionFunctions = [];
  borrowHeap();
}

module.exports = {
  commands: declared({
    async "drag.aim"({ scroll }, element) {
      if (scroll) await atRest(element);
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
      return {
        splitter: recorder.isSplitter(),
        unheard: recorder.isUnheard(),
        canvas: recorder.scene.canvas,
      };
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
    "drag.rendered": () => current().answered(),

    "drag.inspect": ({ element, axis }) => current().inspect(element, axis),

    "drag.try"({ handle, axis, element, property, value }) {
      const { nodes } = current().tracked;
      return tryValue(nodes[handle], axis, nodes[element], property, value);
    },

    "drag.callbacks": () => current().callbacks.find(surroundingsOf(current())),

    "drag.globals": globalNames,

    "drag.painted": nextFrame,

    "drag.settings"({ names, selectors, options }) {
      const { functions, ...found } = surroundingsOf(current()).settings(names, selectors, options);
      optionFunctions = [...functions.keys()];
      return { ...found, functions: [...functions.values()] };
    },

    "drag.makers"({ element }) {
      const { functions, ...makers } = makersOf(current(), element);
      definitions = functions;
      return makers;
    },

    "drag.throughReact"({ element, start, path }) {
      const handle = current().tracked.nodes[element];
      end();
      return dragThroughReact(handle, start, path);
    },

    "drag.entersFrame": entersFrame,

    "drag.end": end,
  }),

  // Called through DevTools, which passes and takes these by reference.
  selectors: {
    dragLister: borrowLister,
    dragGlobal: functionOfGlobal,
    /** @type {(kind: "components" | "listeners" | "callbacks" | "options") => unknown[]} */
    dragFunctions: (kind) =>
      ({
        components: definitions,
        options: optionFunctions,
        listeners: current().listeners.handlers,
        callbacks: current().callbacks.functions,
      })[kind],
    dragUnopened: () => current().closures.unopened(),
    /** @type {(opened: Function, scopes: any, ...bound: unknown[]) => void} */
    dragOpened: (opened, scopes, ...bound) => current().closures.take(opened, scopes, ...bound),
    /** @type {(index: number, result: () => unknown) => void} */
    dragReturns(index, result) {
      current().callbacks.results[index] = result;
    },
    /** @type {(length: number) => unknown[]} */
    dragResults: (length) => Array.from({ length }, (_, index) => current().callbacks.results[index]),
    /** @type {(index: number) => Element} */
    dragElement: (index) => current().tracked.nodes[index],
  },
};
