// Puts the value formatter and the scripts of preload/ into every preload world, where the app does
// not find them among its own. Gives sandboxed preloads a name in stacks.

const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { calledByElectron } = require("../versions.cjs");

const OURS = path.join(__dirname, "..", "..") + path.sep;

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {any} session
 * @param {string[]} files
 */
function register(agent, session, files) {
  /** @type {string[]} */
  const ids = [];
  agent.onDetach(() => {
    for (const id of ids) session.unregisterPreloadScript(id);
  });
  for (const filePath of files) ids.push(session.registerPreloadScript({ type: "frame", filePath }));
  // Electron reads the list through this same method: to load it, and for the app's two older calls.
  let forApp = false;
  agent.wrap(session, "getPreloadScripts", (get, receiver, args) => {
    /** @type {Electron.PreloadScript[]} */
    const all = Reflect.apply(get, receiver, args);
    return !forApp && calledByElectron() ? all : all.filter(({ id }) => !ids.includes(id));
  });
  for (const name of ["getPreloads", "setPreloads"].filter((one) => one in session)) {
    agent.wrap(session, name, (original, receiver, args) => {
      forApp = true;
      try {
        return Reflect.apply(original, receiver, args);
      } finally {
        forApp = false;
      }
    });
  }
}

/**
 * For an Electron that has only the plain list of paths.
 * @param {import("../agent.cjs").Agent} agent
 * @param {any} session
 * @param {string[]} files
 */
function prepend(agent, session, files) {
  const { getPreloads, setPreloads } = session;
  const apps = () => getPreloads.call(session).filter((/** @type {string} */ file) => !files.includes(file));
  setPreloads.call(session, [...files, ...apps()]);
  agent.onDetach(() => setPreloads.call(session, apps()));
  agent.wrap(session, "getPreloads", (get) => (calledByElectron() ? get.call(session) : apps()));
  agent.wrap(session, "setPreloads", (set, receiver, [list]) =>
    set.call(receiver, Array.isArray(list) ? [...files, ...list] : list),
  );
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const folder = path.join(OURS, "preload");
  const files = [agent.options.preload, ...fs.readdirSync(folder).map((name) => path.join(folder, name))];
  agent.eachSession((session) =>
    ("registerPreloadScript" in session ? register : prepend)(agent, session, files),
  );

  // Where Electron's JavaScript reads a sandboxed preload, it compiles it with no address.
  agent.wrap(fs.promises, "readFile", (read, receiver, args) => {
    const text = Reflect.apply(read, receiver, args);
    if (args[1] !== "utf8" || !agent.guard(calledByElectron)()) return text;
    const url = files.includes(args[0]) ? "electroscope:preload" : `${pathToFileURL(args[0])}#preload`;
    return text.then((/** @type {string} */ source) => `${source}\n//# sourceURL=${url}`);
  });
}

module.exports = { install };
