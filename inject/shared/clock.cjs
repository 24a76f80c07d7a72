// Wall-clock time, finer than Date.now(), so that events of several processes can be put in one order.

// Held from before the app's first line: an app may install fake timers.
const wall = Date.now;
const steady = performance.now.bind(performance);
let origin = performance.timeOrigin;

/** @returns {number} Milliseconds since the epoch. */
function now() {
  // The steady clock stands still while the machine sleeps.
  if (Math.abs(origin + steady() - wall()) > 5) origin = wall() - steady();
  return origin + steady();
}

module.exports = { now };
