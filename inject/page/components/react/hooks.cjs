// Reads a component's hooks and contexts. Production builds keep no hook names, so the kind is told by shape.

const { TAG } = require("./fibers.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */
/** @typedef {{index: number, kind: string, value: unknown}} Hook */

/** The kinds whose change makes a component render. */
const STATEFUL = new Set(["useState", "useReducer", "useSyncExternalStore"]);
const EFFECT_FLAGS = { insertion: 2, layout: 4 };
// React's own reducer behind useState, minified or not: `typeof action === "function" ? action(state) : action`.
const STATE_REDUCER =
  /^function[^{]*\{\s*return[^;{}]*typeof[^;{}]*\?\s*[\w$]+\([\w$]+\)\s*:\s*[\w$]+;?\s*\}$/;

/** @param {Record<string, any>} hook Whether its kind is one of `STATEFUL`, which is quicker to tell. */
const isStateful = ({ queue }) => Boolean(queue?.getSnapshot || queue?.lastRenderedReducer);

/**
 * @param {Record<string, any>} hook
 * @returns {[kind: string, value: unknown]}
 */
function read({ memoizedState: state, queue }) {
  if (queue?.getSnapshot) return ["useSyncExternalStore", state];
  if (queue?.lastRenderedReducer) {
    return [STATE_REDUCER.test(String(queue.lastRenderedReducer)) ? "useState" : "useReducer", state];
  }
  if (Array.isArray(state) && state.length === 2 && (state[1] === null || Array.isArray(state[1]))) {
    return [typeof state[0] === "function" ? "useCallback" : "useMemo", state[0]];
  }
  if (state && typeof state === "object") {
    if ("create" in state && "deps" in state) {
      if (state.tag & EFFECT_FLAGS.layout) return ["useLayoutEffect", { deps: state.deps }];
      return [state.tag & EFFECT_FLAGS.insertion ? "useInsertionEffect" : "useEffect", { deps: state.deps }];
    }
    if ("current" in state) return ["useRef", state.current];
  }
  return ["other", state];
}

/**
 * @param {Fiber} fiber
 * @returns {Hook[]}
 */
function hooksOf(fiber) {
  /** @type {Hook[]} */
  const hooks = [];
  if (fiber.tag === TAG.class) return hooks;
  for (let hook = fiber.memoizedState; hook; hook = hook.next) {
    const [kind, value] = read(hook);
    hooks.push({ index: hooks.length, kind, value });
  }
  return hooks;
}

/**
 * The contexts that the component read in its last render, each once.
 * @param {Fiber} fiber
 * @returns {{name: string, value: unknown}[]}
 */
function contextsOf(fiber) {
  const found = new Map();
  for (let item = fiber.dependencies?.firstContext; item; item = item.next) {
    found.set(item.context, { name: item.context.displayName ?? "Context", value: item.memoizedValue });
  }
  return [...found.values()];
}

module.exports = { STATEFUL, contextsOf, hooksOf, isStateful };
