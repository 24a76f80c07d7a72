// Reports the console calls and uncaught errors of main or of a utility, each once.

const fs = require("node:fs");
const { devNull } = require("node:os");
const path = require("node:path");
const { formatWithOptions, stripVTControlCharacters } = require("node:util");
const { now } = require("../../shared/clock.cjs");
const { encode } = require("../../shared/marked.cjs");
const { format } = require("../../shared/values.cjs");
const { stamp } = require("../effects/cause.cjs");
const { bytesOf } = require("../network/exchange.cjs");
const { callSites } = require("../stack.cjs");

/** @typedef {{level: NonNullable<import("../../protocol").Output["level"]>, args: unknown[]}} ConsoleCall */

/** @type {Record<string, ConsoleCall["level"]>} */
const LEVELS = { log: "info", info: "info", debug: "debug", warn: "warning", error: "error" };
const DEEP = { depth: 8, breakLength: 160, compact: 8 };
const OURS = path.join(__dirname, "..", "..") + path.sep;

/**
 * @param {number} limit
 * @returns {string[]} The app's frames on the stack, innermost first.
 */
function callers(limit) {
  const isApp = (/** @type {string} */ file) => !file.startsWith(OURS) && !file.startsWith("node:");
  return callSites(limit + 14)
    .filter((site) => isApp(site.getFileName() ?? "node:"))
    .slice(0, limit)
    .map(String);
}

/** @type {ConsoleCall | "muted" | null} The console call under way. */
let calling = null;

/**
 * @template T
 * @param {() => T} work What it prints has been reported already.
 * @returns {T}
 */
function muted(work) {
  const outer = calling;
  calling = "muted";
  try {
    return work();
  } finally {
    calling = outer;
  }
}

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
const pipedStreams = ({ ticket, options }) =>
  ticket?.piped ?? { stdout: Boolean(options.piped), stderr: Boolean(options.piped) };

/**
 * Making a standard stream changes its pipe's mode, so a utility's is left alone until the app asks for it.
 * @param {"stdout" | "stderr"} type
 * @param {(stream: any) => void} visit
 */
function onFirstUse(type, visit) {
  const accessor = Object.getOwnPropertyDescriptor(process, type);
  if (!accessor?.get || !accessor.configurable) return visit(process[type]);
  const get = () => {
    Object.defineProperty(process, type, accessor);
    visit(process[type]);
    return process[type];
  };
  Object.defineProperty(process, type, { ...accessor, get });
}

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
function install(agent) {
  const { mark } = agent.options;
  const piped = pipedStreams(agent);
  const utility = agent.ticket?.utility;

  /**
   * @param {"stdout" | "stderr"} type
   * @param {string} printed
   * @param {ConsoleCall} call
   */
  function entry(type, printed, { level, args }) {
    // Node prints two levels of an object.
    const shallow = /\[[A-Z]\w*\]/.test(printed) && args.some((arg) => typeof arg === "object");
    const text = shallow
      ? printed.replace(formatWithOptions({}, ...args), () => formatWithOptions(DEEP, ...args))
      : printed;
    const frames = callers(level === "error" ? 12 : 1);
    return {
      t: level === "error" ? stamp() : now(),
      type,
      level,
      text: stripVTControlCharacters(text).replace(/\n$/, ""),
      location: frames[0]?.replace(/^.*? \((.*)\)$/, "$1"),
      stack: level === "error" ? frames.map((frame) => `    at ${frame}`).join("\n") : undefined,
    };
  }

  for (const [name, level] of Object.entries(LEVELS)) {
    agent.wrap(console, name, (original, receiver, args) => {
      const outer = calling;
      if (outer !== "muted") calling = { level, args };
      try {
        return Reflect.apply(original, receiver, args);
      } finally {
        calling = outer;
      }
    });
  }

  /**
   * @param {"stdout" | "stderr"} type
   * @param {any} stream
   */
  function watch(type, stream) {
    const lineOf = agent.guard((/** @type {unknown} */ chunk) => {
      if (calling === "muted") return undefined;
      const text = ArrayBuffer.isView(chunk) ? bytesOf(chunk).toString() : String(chunk);
      if (calling) return entry(type, text, calling);
      // Main's needs no mark to be taken for main's. A pipe to the app may carry data, and not text.
      if (piped[type] ? !utility : text.includes("\0")) return undefined;
      return { t: now(), type, text: stripVTControlCharacters(text).trimEnd() };
    });
    // Node queues what a pipe does not take at once, and drops the queue on exit.
    if (piped[type]) stream._handle?.setBlocking?.(true);
    // Below write(), which apps and loggers patch, so that they still see their own text. A stream that
    // queues, as a utility's own do, gets there only after the console call is over.
    agent.wrap(stream, utility && !piped[type] ? "write" : "_write", (write, receiver, args) => {
      const [chunk, , done] = args;
      const line = lineOf(chunk);
      if (!piped[type]) {
        if (line?.text) agent.emit("output", line, "console");
      } else if (calling === "muted") return done();
      else if (line && (calling || line.text))
        return write.call(receiver, encode(mark, { ...line, utility }), "utf8", done);
      return Reflect.apply(write, receiver, args);
    });
  }

  for (const type of /** @type {const} */ (["stdout", "stderr"])) {
    if (utility)
      onFirstUse(
        type,
        agent.guard((stream) => watch(type, stream)),
      );
    else watch(type, process[type]);
  }

  /**
   * @param {string} prefix
   * @param {unknown} thrown
   * @param {boolean} fatal Whether Electron would stop the app at an error box for it.
   */
  function uncaught(prefix, thrown, fatal) {
    const text = `${prefix} ${typeof thrown === "string" ? thrown : format(thrown)}`;
    // For a syntax error, Node puts the file and line above the message, and no frame has them.
    const location = /^(.+:\d+)\n.*\n *\^+\n/.exec(/** @type {any} */ (thrown)?.stack)?.[1];
    /** @type {import("../../shared/marked.cjs").Line} */
    const line = { t: stamp(), type: "pageerror", level: "error", text, location, fatal, utility };
    if (piped.stderr) fs.writeSync(2, encode(mark, line));
    else agent.emit("output", line);
    agent.flush();
  }

  // Node then prints the error again, in lines that would be taken for main's.
  const silence = agent.guard(() => {
    // On Windows it never closes a standard stream. Nothing but that print is left before the exit.
    if (process.platform === "win32") /** @type {any} */ (process).reallyExit(process.exitCode ?? 1);
    fs.closeSync(2);
    fs.openSync(devNull, "w");
  });

  let monitored = false;
  let dying = false;
  /** @type {unknown[]} Outside main, a rejection that nobody handles goes on to be an uncaught error. */
  let rejected = [];
  // A listener for these events would change what Node and Electron do about it.
  agent.wrap(process, "emit", (emit, receiver, args) => {
    const [event, value] = args;
    // Node emits both of these; for an error while the app loads, Electron emits only the second.
    if (event === "uncaughtExceptionMonitor" || (event === "uncaughtException" && !monitored)) {
      const known = rejected.includes(value) || value?.code === "ERR_UNHANDLED_REJECTION";
      const fatal = !utility && process.listenerCount("uncaughtException") < 2;
      if (!(utility && known)) agent.guard(uncaught)("Uncaught", value, fatal);
    }
    if (String(event).startsWith("uncaughtException")) monitored = event === "uncaughtExceptionMonitor";
    if (event === "unhandledRejection") {
      if (utility) rejected = [value];
      agent.guard(uncaught)("Uncaught (in promise)", value, false);
    }
    const pass = () => Reflect.apply(emit, receiver, args);
    const heard =
      event === "warning" && value?.name === "UnhandledPromiseRejectionWarning" ? muted(pass) : pass();
    if (event === "uncaughtException") dying = !heard;
    if (event === "exit" && dying && utility && piped.stderr) silence();
    return heard;
  });
}

module.exports = { install, muted, pipedStreams };
