// Puts the scene in force in main. Nothing is wrapped until the scene asks for it.

const electron = require("electron");
const { blurPages, goAway } = require("../emulation/focus.cjs");
const { nodeStage } = require("../emulation/node.cjs");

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
  const { first, keep, set } = nodeStage(agent);
  let away = false;

  /** @param {import("../../protocol").Scene} scene */
  function stage(scene) {
    set(scene);
    away = scene.focused === false;
    keep("theme", scene.colorScheme, forceTheme);
    keep("focus", scene.focused, () => goAway(agent));
    if (away) blurPages();
    keep("motion", scene.reducedMotion, (reduced) =>
      agent.wrap(electron.systemPreferences, "getAnimationSettings", (get, receiver) => ({
        ...get.call(receiver),
        prefersReducedMotion: reduced,
        shouldRenderRichAnimation: !reduced,
      })),
    );
  }

  agent.command("emulation.set", ({ scene: next }) => {
    stage(next);
    return {
      ownTheme: next.colorScheme && electron.nativeTheme.themeSource,
      realZone:
        first.timezone && !next.timezone ? Intl.DateTimeFormat().resolvedOptions().timeZone : undefined,
    };
  });
  agent.command("emulation.blur", () => void (away && blurPages()));
  agent.onDetach(() => stage({}));
  stage(first);
}

module.exports = { install };
