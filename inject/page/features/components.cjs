// The page's half of the React tools, and the `react=` selector.

const { fail } = require("../../shared/fail.cjs");
const { describe } = require("../elements.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const {
  componentsAround,
  elementsOf,
  functionOf,
  isComponent,
  walk,
} = require("../components/react/fibers.cjs");
const { fiberOf, handleOf, wasIssued } = require("../components/react/handles.cjs");
const { inspect } = require("../components/react/inspect.cjs");
const { recordCommit, rendersSince } = require("../components/react/renders.cjs");
const { commitListeners, hasSeenReact, mountedRoots, watchRoots } = require("../components/react/roots.cjs");
const { componentsMatching } = require("../components/react/select.cjs");
const { writeTree } = require("../components/react/tree.cjs");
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
  /** @type {import("../components/react/fibers.cjs").Fiber | null} */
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

module.exports = {
  install() {
    commitListeners.add(recordCommit);
    watchRoots();
  },

  commands: declared({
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
