// Tells how each window is secured. Electron has no way to read a handler back, so their setting is noted.

const { app, webContents } = require("electron");
const { methodWrapper } = require("../classes.cjs");

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {string} setter
 * @returns {{watch: (owner: object) => void, isSet: (owner: object) => boolean | undefined}}
 */
function handlerSetBy(agent, setter) {
  /** @type {WeakMap<object, boolean>} */
  const set = new WeakMap();
  const watch = methodWrapper(agent, setter, (original, owner, args) => {
    const result = Reflect.apply(original, owner, args);
    set.set(owner, typeof args[0] === "function");
    return result;
  });
  return { watch, isSet: (owner) => set.get(owner) ?? (agent.options.early ? false : undefined) };
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const opening = handlerSetBy(agent, "setWindowOpenHandler");
  const permissions = handlerSetBy(agent, "setPermissionRequestHandler");
  agent.eachContents(opening.watch);
  agent.eachSession(permissions.watch);

  /** @param {Electron.WebContents} contents */
  function setupOf(contents) {
    // Electron listens too, to pass a webview's events on to its element.
    const electrons = contents.getType() === "webview" ? 1 : 0;
    return {
      preferences: /** @type {any} */ (contents).getLastWebPreferences?.() ?? undefined,
      guardsNavigation: ["will-navigate", "will-frame-navigate"].some(
        (name) => contents.listenerCount(name) > electrons,
      ),
      guardsWebviews: contents.listenerCount("will-attach-webview") > 0,
      guardsOpening: opening.isSet(contents),
      guardsPermissions: permissions.isSet(contents.session),
    };
  }

  agent.command("audit.setup", ({ switches }) => ({
    contents: Object.fromEntries(
      webContents
        .getAllWebContents()
        .filter((contents) => !contents.isDestroyed() && contents.getType() !== "remote")
        .map((contents) => [contents.id, setupOf(contents)]),
    ),
    switches: switches.filter((name) => app.commandLine.hasSwitch(name)),
    executable: process.execPath,
    packaged: !process.defaultApp,
  }));
}

module.exports = { install };
