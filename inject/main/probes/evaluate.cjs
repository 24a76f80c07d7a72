// Serves eval_main.

const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const electron = require("electron");
const { evaluate } = require("../../shared/evaluate.cjs");
const { fail } = require("../../shared/fail.cjs");

// vm can put a time limit only on a script, so a script makes the call.
const caller = new vm.Script("call()", { filename: "node:electroscope" });

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  /** @type {vm.Context | undefined} */
  let scope;

  agent.command("evaluate", ({ js, arg, timeoutMs }) => {
    /** @type {Function} */
    let body;
    try {
      body = vm.runInThisContext(`(async (electron, arg, require) => {{${js}\n}})`, {
        filename: "eval_main",
        importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
      });
    } catch (error) {
      const hint = "js is the body of an async function, such as `return electron.app.getName()`.";
      return fail("BAD_ARGUMENT", "js_syntax", `js does not parse: ${error}`, hint);
    }
    const appRequire = createRequire(path.join(electron.app.getAppPath(), "package.json"));
    return evaluate(() => {
      scope ??= vm.createContext();
      scope.call = () => body(electron, arg ?? undefined, appRequire);
      try {
        return caller.runInContext(scope, { timeout: timeoutMs });
      } catch {
        // The body is async, so only the time limit throws here.
        const message = `The code ran for ${timeoutMs} ms without yielding, and was interrupted.`;
        return fail("TIMEOUT", "main_busy", message, "Look for an endless loop, or raise timeoutMs.");
      }
    });
  });
}

module.exports = { install };
