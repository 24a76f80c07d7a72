// Tells of the calls by which main changes a page or a session, or starts a process.

/** Each method's kind of change. One with none is only waited for: the page itself tells what it did. */
const OF_CONTENTS = {
  executeJavaScript: "",
  executeJavaScriptInIsolatedWorld: "",
  insertCSS: "dom",
  removeInsertedCSS: "dom",
  findInPage: "selection",
  stopFindInPage: "selection",
  printToPDF: "",
};
const OF_SESSION = { clearStorageData: "storage", clearCache: "storage", clearData: "storage" };
const OF_COOKIES = { set: "storage", remove: "storage" };

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {() => boolean} isAction
 * @param {(kind: string) => void} onChange
 * @param {(name: string) => () => void} onWait Returns what ends the wait.
 */
function watchCalls(agent, isAction, onChange, onWait) {
  const watched = new WeakSet();

  /**
   * @param {any} object
   * @param {Record<string, string>} kinds
   */
  function watch(object, kinds) {
    for (const [name, kind] of Object.entries(kinds)) {
      if (typeof object[name] !== "function" || watched.has(object[name])) continue;
      // Methods are an instance's own in some classes and versions.
      const owner = Object.hasOwn(object, name) ? object : Object.getPrototypeOf(object);
      agent.wrap(owner, name, (original, receiver, args) => {
        const result = Reflect.apply(original, receiver, args);
        if (!isAction()) return result;
        if (kind) onChange(kind);
        // A derived promise, so that a rejection which the app ignores stays unhandled.
        return result instanceof Promise ? result.finally(onWait(`${name} in main`)) : result;
      });
      watched.add(owner[name]);
    }
  }

  agent.attempt("effects.pages", () => agent.eachContents((contents) => watch(contents, OF_CONTENTS)));
  agent.attempt("effects.sessions", () =>
    agent.eachSession((session) => {
      watch(session, OF_SESSION);
      watch(session.cookies, OF_COOKIES);
    }),
  );
  agent.attempt("effects.processes", () => {
    watch(require("node:child_process").ChildProcess.prototype, { spawn: "process" });
    watch(/** @type {any} */ (process).binding("spawn_sync"), { spawn: "process" });
  });
}

module.exports = { watchCalls };
