// What the component tools ask of a world: the page's, or a preload's.

const { fail } = require("../../shared/fail.cjs");
const { toJson } = require("../../shared/values.cjs");
const { componentsOf, originOf, siteOf } = require("./adapters.cjs");
const { borrowHeap } = require("./heap.cjs");
const { describe } = require("../elements.cjs");
const { ancestry } = require("./react/dom.cjs");
const { componentsAround, elementsOf, functionOf, isComponent, walk } = require("./react/fibers.cjs");
const { fiberOf, handleOf, wasIssued } = require("./react/handles.cjs");
const { brief, inspect } = require("./react/inspect.cjs");
const { recordCommit, rendersSince } = require("./react/renders.cjs");
const { commitListeners, hasSeenReact, mountedRoots, followRoots } = require("./react/roots.cjs");
const { componentsMatching } = require("./react/select.cjs");
const { writeTree } = require("./react/tree.cjs");
const { declared } = require("../installing.cjs");

/** The mounted roots of a page that uses React. */
function requireReact() {
  const roots = mountedRoots();
  if (roots.length || hasSeenReact()) return roots;
  return fail(
    "NOT_FOUND",
    "no_react",
    "This page has no React root.",
    "Use snapshot to see the page. If React is in another window, pass its windowId; if it has yet to render, wait_for_selector first.",
  );
}

/**
 * The component that renders an element. Several can share one element, so a `react=` selector's name decides.
 * @param {Element} element
 * @param {string | null} named
 */
function componentOf(element, named) {
  const around = componentsAround(element);
  const matching = named ? componentsMatching(named) : around;
  const found = around.find((fiber) => matching.includes(fiber));
  if (found) return found;
  const inside = requireReact().find((top) => ancestry(top.stateNode.containerInfo).includes(element));
  if (inside) return inside;
  return fail(
    "NOT_FOUND",
    "no_match",
    `${describe(element)} is not rendered by a React component.`,
    "Call react_tree to see the components.",
  );
}

/**
 * The component of a handle. For a root's container, that is the first component in it.
 * @param {string} handle
 */
function componentAt(handle) {
  /** @type {import("./react/fibers.cjs").Fiber | null} */
  let found = null;
  walk(fiberOf(handle), (fiber) => {
    if (isComponent(fiber)) found ??= fiber;
    return !found;
  });
  return (
    found ??
    fail("NOT_FOUND", "no_match", "That root renders no component.", "Call react_tree to see the components.")
  );
}

const MAX_AROUND = 40;

/** @type {(Function | null)[]} Of the components that were last asked about. */
let definitions = [];

/**
 * @param {Element} element
 * @param {number} depth
 * @param {number} index
 */
function describeAround(element, depth, index) {
  const around = componentsOf(element).slice(0, MAX_AROUND);
  const limits = { depth: depth + 1, items: 30, total: 300, chars: 200 };
  const props = Object.entries(around[index]?.props() ?? {}).map(([name, value]) => [name, brief(value)]);
  if (!index) definitions = around.map(({ definition }) => definition);
  return {
    components: around.map(originOf),
    site: siteOf(element),
    props: /** @type {Record<string, unknown>} */ (toJson(Object.fromEntries(props), limits)),
    state: toJson(around[index]?.state() ?? null, limits),
  };
}

module.exports = {
  hasReact: () => mountedRoots().length > 0 || hasSeenReact(),

  install() {
    commitListeners.add(recordCommit);
    followRoots();
  },

  commands: declared({
    "components.around": ({ depth, index }, element) => describeAround(element, depth, index),

    "react.find"({ named }, element) {
      if (element) return handleOf(componentOf(element, named));
      requireReact();
      const [first] = named ? componentsMatching(named) : [];
      return first ? handleOf(first) : null;
    },

    "react.tree": ({ handle, ...options }) => writeTree(handle ? [fiberOf(handle)] : requireReact(), options),

    "react.inspect": ({ handle, depth }) => inspect(componentAt(handle), depth),

    "react.owns": ({ handle }) => wasIssued(handle),

    "react.renders"(args) {
      requireReact();
      return rendersSince(args);
    },
  }),

  selectors: {
    componentHeap: borrowHeap,
    componentFunctions: () => (definitions.length ? definitions.splice(0) : null),

    /** @type {(handle: string) => Function} Called through DevTools, which knows where a function is written. */
    reactFunction: (handle) => functionOf(componentAt(handle)),

    /** @type {(root: Node, body: string) => Element[]} */
    react(root, body) {
      const elements = new Set(componentsMatching(body).flatMap(elementsOf));
      const scope = root instanceof ShadowRoot ? root.host : root;
      return [...elements].filter(
        (element) => !(scope instanceof Element) || ancestry(element).includes(scope),
      );
    },
  },
};
