// Keeps a bounded log of which components rendered in each commit, and why. It holds names, never fibers.

const { TAG, isComponent, nameOf, walk } = require("./fibers.cjs");
const { STATEFUL, contextsOf, hooksOf } = require("./hooks.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */
/**
 * @typedef {object} Tally
 * @property {number} count
 * @property {number} mounts
 * @property {number} unchanged Renders in which no prop, state or context differed.
 * @property {Set<string>} props
 * @property {Set<string>} state
 * @property {Set<number>} hooks
 * @property {Set<string>} context
 */

const PERFORMED_WORK = 1;
const MAX_TALLIES = 20000;
const CAUSES = /** @type {const} */ (["props", "state", "hooks", "context"]);
const wallClock = Date.now;

/** @type {{stamp: number, tallies: Map<string, Tally>}[]} */
const commits = [];
let kept = 0;
let lastStamp = 0;
let droppedUntil = 0;

/** Microseconds of wall-clock time, never the same twice, so that a stamp serves as a cursor. */
function stamp() {
  lastStamp = Math.max(lastStamp + 1, wallClock() * 1000);
  return lastStamp;
}

/**
 * @param {Map<string, Tally>} tallies
 * @param {string} name
 * @returns {Tally}
 */
function tallyFor(tallies, name) {
  const known = tallies.get(name);
  if (known) return known;
  /** @type {Tally} */
  const tally = {
    count: 0,
    mounts: 0,
    unchanged: 0,
    props: new Set(),
    state: new Set(),
    hooks: new Set(),
    context: new Set(),
  };
  tallies.set(name, tally);
  return tally;
}

/**
 * @param {Set<string>} keys Gets those whose values differ.
 * @param {Record<string, unknown> | null} before
 * @param {Record<string, unknown> | null} after
 * @returns {number} How many do.
 */
function noteKeys(keys, before, after) {
  if (before === after) return 0;
  let count = 0;
  for (const key in after) if (!Object.is(before?.[key], after[key]) && keys.add(key)) count++;
  for (const key in before)
    if (before[key] !== undefined && !(after && key in after) && keys.add(key)) count++;
  return count;
}

/**
 * This runs for every render of every component, so it makes no list that it can do without.
 * @param {Tally} tally
 * @param {Fiber} before
 * @param {Fiber} after
 */
function noteCauses(tally, before, after) {
  let count = noteKeys(tally.props, before.memoizedProps, after.memoizedProps);
  if (after.tag === TAG.class) count += noteKeys(tally.state, before.memoizedState, after.memoizedState);
  else if (after.memoizedState) {
    const old = hooksOf(before);
    for (const { index, kind, value } of hooksOf(after))
      if (STATEFUL.has(kind) && !Object.is(value, old[index]?.value) && tally.hooks.add(index)) count++;
  }
  if (after.dependencies) {
    const old = contextsOf(before);
    for (const [index, { name, value }] of contextsOf(after).entries())
      if (!Object.is(value, old[index]?.value) && tally.context.add(name)) count++;
  }
  if (!count) tally.unchanged++;
}

/**
 * @param {Tally} tally
 * @param {Record<typeof CAUSES[number], Iterable<any>>} causes
 */
function addCauses(tally, causes) {
  for (const cause of CAUSES) {
    for (const item of causes[cause]) /** @type {Set<unknown>} */ (tally[cause]).add(item);
  }
}

/** @type {import("./roots.cjs").CommitListener} */
function recordCommit(top, previous) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  walk(top, (fiber) => {
    const before = previous && fiber.alternate;
    if (isComponent(fiber) && (!before || fiber.flags & PERFORMED_WORK)) {
      const tally = tallyFor(tallies, nameOf(fiber));
      tally.count++;
      if (before) noteCauses(tally, before, fiber);
      else tally.mounts++;
    }
    // Below a child that React reused, the flags are left over from earlier commits.
    return !before || fiber.child !== before.child;
  });
  if (tallies.size === 0) return;
  commits.push({ stamp: stamp(), tallies });
  kept += tallies.size;
  if (kept <= MAX_TALLIES) return;
  // A tenth at a time, since taking one from the front moves all the others.
  for (const oldest of commits.splice(0, Math.ceil(commits.length / 10))) {
    kept -= oldest.tallies.size;
    droppedUntil = oldest.stamp;
  }
}

/**
 * Adds up the commits after a stamp, the busiest component first.
 * @param {{since: number, limit: number}} args
 */
function rendersSince({ since, limit }) {
  const recent = commits.filter((commit) => commit.stamp > since);
  /** @type {Map<string, Tally>} */
  const totals = new Map();
  for (const { tallies } of recent) {
    for (const [name, tally] of tallies) {
      const total = tallyFor(totals, name);
      total.count += tally.count;
      total.mounts += tally.mounts;
      total.unchanged += tally.unchanged;
      addCauses(total, tally);
    }
  }
  const busiest = [...totals].sort(([, a], [, b]) => b.count - a.count).slice(0, limit);
  const components = busiest.map(([name, total]) => ({
    name,
    count: total.count,
    mounts: total.mounts || null,
    unchanged: total.unchanged || null,
    ...Object.fromEntries(CAUSES.map((cause) => [cause, total[cause].size ? [...total[cause]] : null])),
  }));
  const dropped = droppedUntil > since;
  return { components, total: totals.size, commits: recent.length, cursor: stamp(), dropped };
}

module.exports = { recordCommit, rendersSince };
