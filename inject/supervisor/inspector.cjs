// Loads the main agent through Node's inspector, which also keeps the token out of the app's
// arguments and environment.

const path = require("node:path");
const { Socket } = require("../shared/socket.cjs");

const AGENT = path.join(__dirname, "..", "main", "index.cjs");
const INJECT = 1;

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
 * @param {import("./index.cjs").Config} config
 * @returns {object} What to evaluate in main.
 */
function loading({ address, agent }) {
  const expression = `(${load})(...${JSON.stringify([AGENT, address, agent])})`;
  return { expression, includeCommandLineAPI: true };
}

/** @typedef {(error: string, waiting?: boolean) => void} OnFailure `waiting`: main is paused, and stays so. */

/**
 * @param {OnFailure} onFailure
 * @param {any} answer To `loading`.
 */
function report(onFailure, { error, result }) {
  const problem = error?.message ?? result.exceptionDetails?.exception?.description;
  if (problem) onFailure(problem);
}

/** @param {string} url */
const unreachable = (url) => `The inspector at ${url} cannot be reached.`;

/**
 * Into an app that runs already, wherever that is.
 * @param {string} url
 * @param {import("./index.cjs").Config} config
 * @param {OnFailure} onFailure
 */
function injectLate(url, config, onFailure) {
  const socket = new WebSocket(url);
  socket.onerror = () => onFailure(unreachable(url));
  socket.onopen = () =>
    socket.send(JSON.stringify({ id: INJECT, method: "Runtime.evaluate", params: loading(config) }));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.id !== INJECT) return;
    report(onFailure, message);
    socket.onerror = null;
    socket.close();
  };
}

/**
 * Into our own child, which waits at its first line. Node's WebSocket would take 100 ms of the processor
 * from the app's start.
 * @param {string} url
 * @param {import("./index.cjs").Config} config
 * @param {OnFailure} onFailure
 */
function injectAtStart(url, config, onFailure) {
  const { port, pathname } = new URL(url);
  let answered = false;
  // Once the handshake is through, whatever ends the connection also lets main go.
  /** @type {() => unknown} */
  const onClose = () => answered || onFailure(unreachable(url), socket.early !== null);
  const socket = new Socket({ port: Number(port), token: "" }, pathname, onMessage, onClose);
  /** @type {(method: string, params?: object, id?: number) => void} */
  const send = (method, params, id = 0) => socket.send(JSON.stringify({ id, method, params }));

  /** @param {string} text */
  function onMessage(text) {
    const message = JSON.parse(text);
    if (message.method === "Debugger.paused") {
      const { callFrameId } = message.params.callFrames[0];
      send("Debugger.evaluateOnCallFrame", { callFrameId, ...loading(config) }, INJECT);
    } else if (message.id === INJECT) {
      answered = true;
      report(onFailure, message);
      // Disconnecting resumes main.
      socket.tcp.destroy();
    }
  }
  send("Debugger.enable");
  send("Runtime.runIfWaitingForDebugger");
}

/**
 * Picks out what Node prints of the inspector that we asked for. Its first line comes before any of
 * the app has run, and each of the others is expected once, so a child's like lines stay output.
 * @param {(url: string) => void} onListening
 * @param {(error: string) => void} onRefused Node could not listen, and runs the app without us.
 * @returns {(text: string) => boolean}
 */
function inspectorLines(onListening, onRefused) {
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
    if (/^Starting inspector on .* failed/.test(text)) onRefused(text);
    const url = /^Debugger listening on (ws:\/\/127\.0\.0\.1:\d+\/[\w-]+)$/.exec(text)?.[1];
    if (!url) return false;
    expected = [HELP, "Debugger attached.", `Debugger ending on ${url}`];
    onListening(url);
    return true;
  };
}

module.exports = { injectAtStart, injectLate, inspectorLines };
