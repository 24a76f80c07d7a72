// Finds React roots and reports their commits.
//
// The DevTools global hook is left alone: React DevTools refuses to install over another hook, and apps
// replace or disable it. A commit is seen instead where React assigns the root's `current`, which also
// works on a page that was running before the agent came.

const { wrapAll } = require("../../wrapping.cjs");
const { allElements } = require("./dom.cjs");
const { TAG, expando, lineage } = require("./fibers.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */
/** @typedef {(next: Fiber, previous: Fiber | null) => void} CommitListener */

/** @type {Set<WeakRef<Fiber>>} */
const known = new Set();
const followed = new WeakSet();
let seenReact = false;
/** @type {Set<CommitListener>} */
const commitListeners = new Set();

/** @type {CommitListener} */
function announce(next, previous) {
  for (const listener of commitListeners) {
    try {
      listener(next, previous);
    } catch {
      // This runs inside React's commit, where an exception would unmount the app.
    }
  }
}

/**
 * Follows the root that the node belongs to, if any.
 * @param {Node} node
 */
function adopt(node) {
  const fiber = expando(node, "__reactContainer$") ?? expando(node, "__reactFiber$");
  const top = fiber && lineage(fiber).pop();
  const root = top?.tag === TAG.root ? top.stateNode : null;
  if (!root || followed.has(root)) return;
  followed.add(root);
  seenReact = true;
  known.add(new WeakRef(root));
  let current = root.current;
  // Through a portal, the agents of two frames or windows follow one root.
  const earlier = Object.getOwnPropertyDescriptor(root, "current")?.set;
  Object.defineProperty(root, "current", {
    configurable: true,
    enumerable: true,
    get: () => current,
    set(next) {
      const previous = current;
      current = next;
      earlier?.call(root, next);
      announce(next, previous);
    },
  });
}

/** Looks through the whole page, for roots that are older than the agent. */
function scan() {
  adopt(document);
  for (const element of allElements()) {
    for (const node of [element, element.shadowRoot]) {
      if (node && expando(node, "__reactContainer$")) adopt(node);
    }
  }
}

/** Follows each root from its first commit on. */
function followRoots() {
  scan();
  // Before its first render, React listens on a root's container for every kind of event. To observe the DOM
  // instead would slow each node that any page adds.
  wrapAll({ EventTarget: "addEventListener" }, (listen, target, args) => {
    if (args[0] === "lostpointercapture" && target instanceof Node) adopt(target);
    return Reflect.apply(listen, target, args);
  });
}

/**
 * The top fiber of each mounted root.
 * @returns {Fiber[]}
 */
function mountedRoots() {
  scan();
  const tops = [];
  for (const reference of known) {
    const root = reference.deref();
    if (!root) known.delete(reference);
    else if (root.current.child) tops.push(root.current);
  }
  return tops;
}

/** Whether the page has had a root, even one that has since unmounted. */
function hasSeenReact() {
  return seenReact;
}

module.exports = { commitListeners, hasSeenReact, mountedRoots, followRoots };
