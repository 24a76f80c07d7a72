// Puts the value formatter and the scripts of preload/ into every preload world. Keeps the app's
// preloads from running twice, and gives them a name in stacks.

const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const LOADS = new Set(["BROWSER_SANDBOX_LOAD", "BROWSER_NONSANDBOX_LOAD"]);

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const folder = path.join(__dirname, "..", "..", "preload");
  const files = [agent.options.preload, ...fs.readdirSync(folder).map((name) => path.join(folder, name))];

  /**
   * A window asks main for its preloads. Ours are in the answer to that question alone, so the app
   * never finds them among its own.
   * @param {any} contents
   * @param {() => unknown} answer
   */
  function serve(contents, answer) {
    // Enabling CDP's Runtime domain gives a new window's empty first document a script context,
    // which a normal start does not, and the preload would run there as well.
    const phantom = contents.getURL() === "" && !contents.opener;
    const { session } = contents;
    // Electron compiles a sandboxed preload with no address, inside a wrapper that adds a line.
    const restore = [
      agent.wrap(fs.promises, "readFile", async (read, receiver, args) => {
        const url = files.includes(args[0]) ? "electroscope:preload" : `${pathToFileURL(args[0])}#preload`;
        return `${await Reflect.apply(read, receiver, args)}\n//# sourceURL=${url}`;
      }),
    ];
    if (session.getPreloadScripts) {
      const ours = files.map((filePath, n) => ({ type: "frame", id: `electroscope-${n}`, filePath }));
      restore.push(
        agent.wrap(session, "getPreloadScripts", (get) => (phantom ? [] : [...ours, ...get.call(session)])),
      );
      if (phantom) restore.push(agent.wrap(contents, "_getPreloadScript", () => null));
    } else {
      restore.push(
        agent.wrap(contents, "_getPreloadPaths", (get) => (phantom ? [] : [...files, ...get.call(contents)])),
      );
    }
    try {
      return answer();
    } finally {
      for (const undo of restore) undo();
    }
  }

  /** @param {any} emitter Sync IPC arrives on the session from Electron 35 on, on the contents before. */
  function watch(emitter) {
    agent.wrap(emitter, "emit", (emit, receiver, args) => {
      const answer = () => Reflect.apply(emit, receiver, args);
      if (args[0] !== "-ipc-message-sync" || !(LOADS.has(args[2]) || LOADS.has(args[3]))) return answer();
      const contents = args[1].sender ?? (emitter.getURL && emitter);
      const known = contents?._getPreloadScript ?? contents?._getPreloadPaths;
      return known ? serve(contents, answer) : answer();
    });
  }

  if (Number.parseInt(process.versions.electron, 10) >= 35) agent.eachSession(watch);
  else agent.eachContents(watch);
}

module.exports = { install };
