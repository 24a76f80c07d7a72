// Gives the emulated clock the timers that were set without it.

const { longTimers } = require("../effects/timers.cjs");
const { declared } = require("../installing.cjs");

const scope = /** @type {any} */ (globalThis);
const CLOCK = Symbol.for("electroscope.clock");

const commands = declared({
  "emulation.adopt": () => scope[CLOCK]?.adopt(longTimers.values()),
});

module.exports = { commands };
