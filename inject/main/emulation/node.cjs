// The part of a scene that holds in any process that runs Node: the zone, the network and the clock.

const { syncBuiltinESMExports } = require("node:module");
const timers = require("node:timers");
const timerPromises = require("node:timers/promises");
const { emulatedClock } = require("../../shared/emulated-clock.cjs");
const { readStanding } = require("../../shared/standing.cjs");
const { conditionNetwork } = require("./network.cjs");

/** @typedef {import("../../protocol").Scene} Scene */

function startClock() {
  const handles = Object.getPrototypeOf(timers.setTimeout(() => {}).unref());
  const clock = emulatedClock([globalThis, timers]);
  clock.wrap(handles, "refresh", (refresh, handle, args) => {
    clock.restarted(handle);
    return Reflect.apply(refresh, handle, args);
  });
  clock.wrap(timerPromises, "setTimeout", (wait, receiver, args) => {
    /** @type {NodeJS.Timeout | undefined} */
    let early;
    const real = Reflect.apply(wait, receiver, args).finally(() => timers.clearTimeout(early));
    const followed = new Promise((resolve) => {
      early = timers.setTimeout(resolve, args[0], args[1]).unref();
    });
    return Promise.race([real, followed]);
  });
  syncBuiltinESMExports();
  return clock;
}

/** @param {string | undefined} zone Node has V8 read it again whenever the variable changes. */
function setZone(zone) {
  if (zone === undefined) delete process.env.TZ;
  else process.env.TZ = zone;
}

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
function nodeStage(agent) {
  /** @type {Scene} */
  const first = readStanding(agent.options, "emulation") ?? {};
  /** @type {Scene} */
  let scene = {};
  /** @type {import("../../shared/emulated-clock.cjs").EmulatedClock | undefined} */
  let clock;
  /** @type {Map<string, {value: unknown, undo: () => void}>} */
  const inForce = new Map();
  // A utility has inherited the zone that was emulated at its start.
  if (agent.ticket && first.timezone && first.timezone === process.env.TZ) setZone(undefined);

  /**
   * @template T
   * @param {string} name
   * @param {T | undefined} value Nothing for the real one.
   * @param {(value: T) => () => void} begin Returns the undoing.
   */
  function keep(name, value, begin) {
    if (inForce.get(name)?.value === value) return;
    inForce.get(name)?.undo();
    inForce.delete(name);
    if (value !== undefined) inForce.set(name, { value, undo: begin(value) });
  }

  /** @param {Scene} next */
  function set(next) {
    scene = next;
    keep("zone", scene.timezone, (zone) => {
      const real = process.env.TZ;
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      setZone(zone);
      return () => {
        // On Windows, the last zone that was named stays when the variable goes.
        setZone(timeZone);
        setZone(real);
      };
    });
    keep("network", scene.offline || scene.latencyMs ? true : undefined, () =>
      conditionNetwork(agent, () => scene),
    );
    keep("clock", scene.clockOffset === undefined ? undefined : true, () => {
      clock = startClock();
      return () => {
        clock?.stop();
        clock = undefined;
        syncBuiltinESMExports();
      };
    });
    clock?.set(scene.clockOffset ?? 0);
  }

  agent.command("emulation.advance", ({ ms }) => {
    agent.guard(() => clock?.adopt(require("./timers.cjs").pendingTimers()))();
    return clock?.advance(ms) ?? 0;
  });
  return { first, keep, set };
}

module.exports = { nodeStage };
