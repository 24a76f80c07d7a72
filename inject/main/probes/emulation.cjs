// Puts the scene in force in main. Nothing is wrapped until the scene asks for it.

const { syncBuiltinESMExports } = require("node:module");
const timers = require("node:timers");
const timerPromises = require("node:timers/promises");
const electron = require("electron");
const { emulatedClock } = require("../../shared/emulated-clock.cjs");
const { blurPages, goAway } = require("../emulation/focus.cjs");
const { conditionNetwork } = require("../emulation/network.cjs");
const { handedOn } = require("../handed-on.cjs");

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

/** @param {string} zone */
function enterZone(zone) {
  const real = process.env.TZ;
  // Node has V8 read the zone again whenever this is set or deleted.
  process.env.TZ = zone;
  return () => {
    if (real === undefined) delete process.env.TZ;
    else process.env.TZ = real;
  };
}

/** @param {"light" | "dark"} scheme The app goes on reading and choosing its own `themeSource`, to no effect. */
function forceTheme(scheme) {
  const { nativeTheme } = electron;
  const own = Object.getOwnPropertyDescriptor(nativeTheme, "themeSource");
  let chosen = nativeTheme.themeSource;
  nativeTheme.themeSource = scheme;
  Object.defineProperty(nativeTheme, "themeSource", {
    get: () => chosen,
    set(source) {
      chosen = source;
    },
    configurable: true,
  });
  return () => {
    if (own) Object.defineProperty(nativeTheme, "themeSource", own);
    else Reflect.deleteProperty(nativeTheme, "themeSource");
    nativeTheme.themeSource = chosen;
  };
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  /** @type {Scene} */
  let scene = {};
  /** @type {import("../../shared/emulated-clock.cjs").EmulatedClock | undefined} */
  let clock;
  /** @type {Map<string, {value: unknown, undo: () => void}>} */
  const inForce = new Map();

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
  function stage(next) {
    scene = next;
    keep("zone", scene.timezone, enterZone);
    keep("theme", scene.colorScheme, forceTheme);
    keep("network", scene.offline || scene.latencyMs ? true : undefined, () =>
      conditionNetwork(agent, () => scene),
    );
    keep("focus", scene.focused, () => goAway(agent));
    if (scene.focused === false) blurPages();
    keep("motion", scene.reducedMotion, (reduced) =>
      agent.wrap(electron.systemPreferences, "getAnimationSettings", (get, receiver) => ({
        ...get.call(receiver),
        prefersReducedMotion: reduced,
        shouldRenderRichAnimation: !reduced,
      })),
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

  /** @type {Scene} */
  const first = handedOn(agent, "emulation") ?? {};
  agent.command("emulation.set", ({ scene: next }) => {
    stage(next);
    return {
      ownTheme: next.colorScheme && electron.nativeTheme.themeSource,
      realZone:
        first.timezone && !next.timezone ? Intl.DateTimeFormat().resolvedOptions().timeZone : undefined,
    };
  });
  agent.command("emulation.advance", ({ ms }) => clock?.advance(ms) ?? 0);
  agent.command("emulation.blur", () => void (scene.focused === false && blurPages()));
  agent.onDetach(() => stage({}));
  stage(first);
}

module.exports = { install };
