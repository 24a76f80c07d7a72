// Loads the main agent through Node's inspector, which also keeps the token out of the app's
// arguments and environment.

const path = require("node:path");

const AGENT = path.join(__dirname, "..", "main", "index.cjs");

/**
 * Runs inside the app. An ES module's frame has no `require`; Electron 22 and 25 have no
 * `getBuiltinModule`.
 * @param {string} file
 * @param {unknown} address
 * @param {unknown} options
 */
function load(file, address, options) {
  const from = process.getBuiltinModule?.("module").createRequire(file) ?? require;
  from(file).start(address, options);
}

/**
 * @param {string} url
 * @param {import("./index.cjs").Config} config
 * @param {import("../shared/link.cjs").Link} link
 * @param {boolean} paused Whether main waits at its first line.
 */
function injectAgent(url, config, link, paused) {
  const expression = `(${load})(...${JSON.stringify([AGENT, config.address, config.agent])})`;
  const socket = new WebSocket(url);
  const INJECT = 1;
  /**
   * @param {string} method
   * @param {object} [params]
   * @param {number} [id]
   */
  const send = (method, params, id = 0) => socket.send(JSON.stringify({ id, method, params }));
  /** @param {string} error */
  const failed = (error) => link.emit("agent.failed", { error });

  socket.onerror = () => failed(`The inspector at ${url} cannot be reached.`);
  socket.onopen = () => {
    if (!paused) return send("Runtime.evaluate", { expression, includeCommandLineAPI: true }, INJECT);
    send("Debugger.enable");
    send("Runtime.runIfWaitingForDebugger");
  };
  socket.onmessage = ({ data }) => {
    const { id, method, params, result, error } = JSON.parse(data);
    if (method === "Debugger.paused") {
      const { callFrameId } = params.callFrames[0];
      send("Debugger.evaluateOnCallFrame", { callFrameId, expression, includeCommandLineAPI: true }, INJECT);
    } else if (id === INJECT) {
      const problem = error?.message ?? result.exceptionDetails?.exception?.description;
      if (problem) failed(problem);
      socket.onerror = null;
      // Disconnecting resumes main.
      socket.close();
    }
  };
}

/**
 * Picks out what Node prints of the inspector that we asked for. Its first line comes before any of
 * the app has run, and each of the others is expected once, so a child's like lines stay output.
 * @param {(url: string) => void} onListening
 * @returns {(text: string) => boolean}
 */
function inspectorLines(onListening) {
  const HELP = "For help, see: https://nodejs.org/";
  /** @type {string[] | undefined} */
  let expected;
  return (text) => {
    if (expected) {
      const at = expected.findIndex((start) => text.startsWith(start));
      if (at < 0) return false;
      expected.splice(at, 1);
      if (text.startsWith("Debugger ending")) expected.push(HELP);
      return true;
    }
    const url = /^Debugger listening on (ws:\/\/127\.0\.0\.1:\d+\/[\w-]+)$/.exec(text)?.[1];
    if (!url) return false;
    expected = [HELP, "Debugger attached.", `Debugger ending on ${url}`];
    onListening(url);
    return true;
  };
}

module.exports = { injectAgent, inspectorLines };
