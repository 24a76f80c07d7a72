// Runs Electron as the supervisor's child, and sees to it that nothing of it is left behind.

const { spawn } = require("node:child_process");
const { injectAtStart, inspectorLines } = require("./inspector.cjs");
const { readOutput } = require("./output.cjs");
const { Pipe } = require("./pipe.cjs");
const { killTree, signalGroup } = require("./tree.cjs");

const QUIT = JSON.stringify({ id: -1, method: "Browser.close" });
const QUIT_MS = 2500;
const LAST_OUTPUT_MS = 300;

/**
 * @typedef {object} Launch
 * @property {string} executable
 * @property {string[]} args
 * @property {string} cwd
 * @property {Record<string, string>} env
 * @property {boolean} inject Whether main will wait for the agent.
 */

/**
 * @param {import("./index.cjs").Config} config
 * @param {import("../shared/link.cjs").Link} link
 * @param {(text: string) => void} onMessage
 * @param {(exit: () => void) => void} finish
 * @returns {import("./index.cjs").Upstream}
 */
function startChild(config, link, onMessage, finish) {
  const { executable, args, cwd, env, inject } = /** @type {Launch} */ (config.launch);
  // The child stays in our process group, so whoever kills the supervisor's group takes the app too.
  const child = spawn(executable, args, { cwd, env, stdio: ["ignore", "pipe", "pipe", "pipe", "pipe"] });
  const [, , , input, output] = /** @type {any[]} */ (child.stdio);
  const pipe = new Pipe(output, input, onMessage);
  let stopping = false;
  let forced = false;
  let ended = false;

  /** @type {import("../protocol").Exit | undefined} Why we have killed an app that did not start. */
  let cause;

  const isOurs = inspectorLines((url) => injectAtStart(url, config, noAgent), noAgent);
  readOutput(child, link.emit.bind(link), config.agent.mark, inject ? isOurs : undefined);

  /** @param {string} error */
  function noAgent(error, waiting = false) {
    link.emit("agent.failed", { error });
    if (!waiting || child.exitCode !== null || child.signalCode) return;
    cause = { error, noInspector: true };
    child.kill("SIGKILL");
  }

  /** @param {import("../protocol").Exit} status */
  function end(status) {
    if (ended) return;
    ended = true;
    link.emit("exit", { ...(cause ?? status), forced });
    finish(() => {
      signalGroup(process.pid);
      process.exit(0);
    });
  }

  child.on("spawn", () => link.emit("spawn", { pid: Number(child.pid) }));
  // A kill that is refused comes here too. The controller then finds the app alive, and says so.
  child.on("error", (error) => end(child.pid ? {} : { error: error.message }));
  child.on("close", (code, signal) => end({ code, signal }));
  // "close" never comes while a child of the app holds the pipes open.
  child.on("exit", (code, signal) => setTimeout(end, LAST_OUTPUT_MS, { code, signal }));

  return {
    send: (text) => pipe.send(text),
    stop() {
      if (stopping || ended) return;
      stopping = true;
      pipe.send(QUIT);
      setTimeout(() => {
        forced = true;
        // A controller that is still there ends what the app has started, and names it.
        if (link.socket.tcp.destroyed && child.pid) killTree(child.pid);
        child.kill("SIGKILL");
      }, QUIT_MS);
    },
  };
}

module.exports = { QUIT, QUIT_MS, startChild };
