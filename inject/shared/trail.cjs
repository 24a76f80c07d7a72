// The rules by which work counts as an action's, alike in main and in pages.

/** A timer up to this long is waited for. */
const SHORT_MS = 1000;
const REPEATS = 3;
const source = Function.prototype.toString;

/**
 * Why code is running.
 * @typedef {object} Cause
 * @property {number} id The action's, or 0 for the app's own background work.
 * @property {boolean} sure False where the code may as well have been running by itself.
 * @property {[unknown, number | string][]} trail The callbacks and delays of the timers that led from the action to here.
 */

/** @type {Cause} */
const BACKGROUND = { id: 0, sure: true, trail: [] };

/** @param {unknown} callback */
const textOf = (callback) => (typeof callback === "function" ? source.call(callback).slice(0, 200) : "");

/**
 * A timer that keeps setting itself is a loop. The action only started it.
 * @param {Cause} cause
 * @param {unknown} callback
 * @param {number | string} delay
 * @returns {Cause} The cause of the callback.
 */
function onward(cause, callback, delay) {
  const { id, sure, trail } = cause;
  if (trail.length >= REPEATS) {
    const text = textOf(callback);
    const alike = trail.filter(([earlier, waited]) => waited === delay && textOf(earlier) === text);
    if (alike.length >= REPEATS || trail.length > 50) return BACKGROUND;
  }
  return { id, sure, trail: [...trail, [callback, delay]] };
}

module.exports = { SHORT_MS, BACKGROUND, onward };
