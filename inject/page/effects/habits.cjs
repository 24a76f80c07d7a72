// Tells the nodes that change by themselves from those that an action changed by a way that we lost track of.
//
// To observe a whole page would slow all of its DOM work. So only the nodes that were once in doubt are observed
// between actions.

const BURST_MS = 50;
const CALM_MS = 1000;
const SLOWEST_PACE_MS = 10000;
/** A node in doubt that changes again after this long is a clock or a ticker. After twice that it is cleared. */
const DOUBT_MS = 600;
const LOOP_WRITES = 1000;
const wall = Date.now;
const { MutationObserver } = globalThis;

/** @type {WeakMap<Node, {last: number, pace: number}>} How a node changes with no action behind it. */
const restless = new WeakMap();
/** @type {Map<Node, number>} When each node was first changed, in this action, by code of unknown cause. */
const doubts = new Map();
/** The wait counts from this, since a ticker may keep touching new nodes. */
let firstDoubt = 0;
let watching = false;

/** @param {Node} node It has changed by itself. */
function tick(node) {
  const calm = wall() - (restless.get(node)?.last ?? 0);
  if (calm > BURST_MS) restless.set(node, { last: wall(), pace: calm < SLOWEST_PACE_MS ? calm : 0 });
}

/** @param {Node} node */
function tickIfKnown(node) {
  if (restless.has(node)) tick(node);
}

/** @type {WeakSet<Node>} */
const observed = new WeakSet();

/** @param {Node} node One that is written in a loop is let go, since each record slows the loop. */
function observe(node) {
  if (observed.has(node)) return;
  observed.add(node);
  new MutationObserver((records, observer) => {
    if (!watching) tick(node);
    if (records.length >= LOOP_WRITES && observed.delete(node)) observer.disconnect();
  }).observe(node, { childList: true, characterData: true, attributes: true });
}

/**
 * @param {Node} node Code of unknown cause has changed it during an action.
 * @returns {boolean} Whether that may be the action's doing.
 */
function doubt(node) {
  const since = doubts.get(node);
  if (since === undefined) {
    const { last = 0, pace = 0 } = restless.get(node) ?? {};
    // A burst of changes at start-up is soon forgotten, and a clock never.
    if (wall() - last > Math.max(pace * 3, CALM_MS) && doubts.size < 500) {
      doubts.set(node, wall());
      firstDoubt ||= wall();
      restless.set(node, { last, pace });
      observe(node);
      return true;
    }
  } else if (wall() - since < DOUBT_MS) return true;
  else {
    doubts.delete(node);
    restless.set(node, { last: since, pace: 0 });
  }
  tick(node);
  return false;
}

/** @param {Node} node */
const inDoubt = (node) => doubts.has(node);

/** @returns {boolean} Whether a node in doubt may yet turn out to change by itself. */
function undecided() {
  return doubts.size > 0 && wall() - firstDoubt < DOUBT_MS * 2;
}

/** @param {boolean} action Whether one is watched from now on. */
function reset(action) {
  watching = action;
  doubts.clear();
  firstDoubt = 0;
}

module.exports = { tick, tickIfKnown, doubt, inDoubt, undecided, reset };
