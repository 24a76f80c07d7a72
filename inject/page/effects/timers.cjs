// The page's long timers, so that a clock which is emulated later can bring them forward too.

/** @typedef {import("../../shared/emulated-clock.cjs").Earlier} Earlier */

// A shorter one is over before a call could come.
const LONG_MS = 1000;
const { apply } = Reflect;
const wall = Date.now;
/** @type {Map<unknown, Earlier>} */
const longTimers = new Map();

/**
 * @param {(args: any[]) => unknown} set The real `setTimeout` or `setInterval`.
 * @param {any[]} args
 * @param {number} delay
 * @param {boolean} repeats
 */
function setFollowed(set, [callback, , ...rest], delay, repeats) {
  const id = set([
    () => {
      timer.due = wall() + delay;
      if (!repeats) longTimers.delete(id);
      timer.call();
    },
    delay,
  ]);
  /** @type {Earlier} */
  const timer = {
    id,
    delay,
    repeats,
    due: wall() + delay,
    call: () => apply(callback, window, rest),
    isOver: () => !longTimers.has(id),
  };
  longTimers.set(id, timer);
  return id;
}

/** @param {number} delay A longer one than this overflows, and fires at once. */
const isLong = (delay) => delay >= LONG_MS && delay < 2 ** 31;

module.exports = { isLong, longTimers, setFollowed };
