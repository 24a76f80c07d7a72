// Keeps a bounded log of which components rendered in each commit, and why. It holds names, never fibers.

const { TAG, isComponent, nameOf, walk } = require("./fibers.cjs");
const { contextsOf, isStateful } = require("./hooks.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */
/**
 * @typedef {object} Tally Thousands are kept, so each is small.
 * @property {string} name
 * @property {number} count
 * @property {number} mounts
 * @property {number} unchanged Renders in which no prop, state or context differed.
 * @property {Items} props
 * @property {Items} state
 * @property {Items} hooks
 * @property {Items} context
 */
/** @typedef {(string | number)[]} Items */
/** @typedef {typeof CAUSES[number]} Cause */

const PERFORMED_WORK = 1;
const MAX_TALLIES = 20000;
const CAUSES = /** @type {const} */ (["props", "state", "hooks", "context"]);
/** @type {Items} */
const NONE = [];
const wallClock = Date.now;

/** @type {{stamp: number, tallies: Tally[]}[]} */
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
  const tally = {
    name,
    count: 0,
    mounts: 0,
    unchanged: 0,
    props: NONE,
    state: NONE,
    hooks: NONE,
    context: NONE,
  };
  tallies.set(name, tally);
  return tally;
}

/**
 * @param {Tally} tally
 * @param {Cause} cause
 * @param {string | number} item
 * @returns {true} That something differs.
 */
function note(tally, cause, item) {
  const items = tally[cause];
  if (items === NONE) tally[cause] = [item];
  else if (!items.includes(item)) items.push(item);
  return true;
}

/**
 * @param {Tally} tally Gets the keys whose values differ.
 * @param {Cause} cause
 * @param {Record<string, unknown> | null} before
 * @param {Record<string, unknown> | null} after
 * @returns {boolean} Whether any does.
 */
function noteKeys(tally, cause, before, after) {
  if (before === after) return false;
  let differs = false;
  for (const key in after) if (!Object.is(before?.[key], after[key])) differs = note(tally, cause, key);
  for (const key in before)
    if (before[key] !== undefined && !(after && key in after)) differs = note(tally, cause, key);
  return differs;
}

/**
 * This runs for every render of every component, so it makes no list that it can do without.
 * @param {Tally} tally
 * @param {Fiber} before
 * @param {Fiber} after
 */
function noteCauses(tally, before, after) {
  let differs = noteKeys(tally, "props", before.memoizedProps, after.memoizedProps);
  let [old, hook] = [before.memoizedState, after.memoizedState];
  if (after.tag === TAG.class) differs = noteKeys(tally, "state", old, hook) || differs;
  else {
    for (let index = 0; hook; index++, old = old?.next, hook = hook.next)
      if (isStateful(hook) && !Object.is(hook.memoizedState, old?.memoizedState))
        differs = note(tally, "hooks", index);
  }
  if (after.dependencies) {
    const earlier = contextsOf(before);
    for (const [index, { name, value }] of contextsOf(after).entries())
      if (!Object.is(value, earlier[index]?.value)) differs = note(tally, "context", name);
  }
  if (!differs) tally.unchanged++;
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
  commits.push({ stamp: stamp(), tallies: [...tallies.values()] });
  kept += tallies.size;
  if (kept <= MAX_TALLIES) return;
  // A tenth at a time, since taking one from the front moves all the others.
  for (const oldest of commits.splice(0, Math.ceil(commits.length / 10))) {
    kept -= oldest.tallies.length;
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
    for (const tally of tallies) {
      const total = tallyFor(totals, tally.name);
      total.count += tally.count;
      total.mounts += tally.mounts;
      total.unchanged += tally.unchanged;
      for (const cause of CAUSES) for (const item of tally[cause]) note(total, cause, item);
    }
  }
  const busiest = [...totals].sort(([, a], [, b]) => b.count - a.count).slice(0, limit);
  const components = busiest.map(([name, total]) => ({
    name,
    count: total.count,
    mounts: total.mounts || null,
    unchanged: total.unchanged || null,
    ...Object.fromEntries(CAUSES.map((cause) => [cause, total[cause].length ? total[cause] : null])),
  }));
  const dropped = droppedUntil > since;
  return { components, total: totals.size, commits: recent.length, cursor: stamp(), dropped };
}

module.exports = { recordCommit, rendersSince };
