// Finds React roots and reports their commits.
//
// The DevTools global hook is left alone: React DevTools refuses to install over another hook, and apps
// replace or disable it. A commit is seen instead where React assigns the root's `current`, which also
// works on a page that was running before the agent came.

const { listenOnWindow, onFailure } = require("../../installing.cjs");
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
 * @param {boolean} justMounted Whether what the root now shows counts as a commit.
 */
function adopt(node, justMounted) {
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
  if (justMounted) announce(current, null);
}

/** Looks through the whole page, for roots in shadow trees, hydrated ones and those older than the agent. */
function scan() {
  adopt(document, false);
  for (const element of allElements()) {
    for (const node of [element, element.shadowRoot]) {
      if (node && expando(node, "__reactContainer$")) adopt(node, false);
    }
  }
}

/** Follows each root from its first commit on. */
function followRoots() {
  scan();
  const observer = new MutationObserver((records) => {
    let last = null;
    for (const { target, addedNodes } of records) {
      if (target === last && expando(target, "__reactFiber$")) continue;
      last = target;
      if (expando(target, "__reactContainer$")) adopt(target, true);
      // A root that renders only a portal adds nothing to its own container.
      else if (addedNodes.length && !expando(target, "__reactFiber$")) adopt(addedNodes[0], true);
    }
  });
  observer.observe(document, { childList: true, subtree: true });
  onFailure(() => observer.disconnect());
  // Hydration adds no nodes, so such a root is taken up when the user first acts on it.
  for (const type of ["pointerdown", "keydown"]) {
    listenOnWindow(type, (event) => adopt(/** @type {Node} */ (event.composedPath()[0]), false), {
      capture: true,
      passive: true,
    });
  }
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
