// Reports main's console calls and uncaught errors, each once.

const fs = require("node:fs");
const path = require("node:path");
const { formatWithOptions, stripVTControlCharacters } = require("node:util");
const { now } = require("../../shared/clock.cjs");
const { encode } = require("../../shared/marked.cjs");
const { format } = require("../../shared/values.cjs");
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

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const { piped, mark } = agent.options;
  /** @type {ConsoleCall | "muted" | null} The console call under way. */
  let calling = null;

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
      t: now(),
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

  for (const type of /** @type {const} */ (["stdout", "stderr"])) {
    const stream = /** @type {any} */ (process[type]);
    // Node queues what a pipe does not take at once, and drops the queue on exit.
    if (piped) stream._handle?.setBlocking?.(true);
    // Below write(), which apps and loggers patch, so that they still see their own text.
    agent.wrap(stream, "_write", (write, receiver, [chunk, encoding, done]) => {
      const call = calling;
      const line = call && call !== "muted" ? agent.guard(entry)(type, String(chunk), call) : undefined;
      if (!piped) {
        if (call !== "muted")
          agent.emit("output", line ?? { type, text: String(chunk).trimEnd() }, "console");
      } else if (call === "muted") return done();
      else if (line) return write.call(receiver, encode(mark, line), "utf8", done);
      return write.call(receiver, chunk, encoding, done);
    });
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
    const line = { t: now(), type: "pageerror", level: "error", text, location, fatal };
    if (piped) fs.writeSync(2, encode(mark, line));
    else agent.emit("output", line);
    agent.flush();
  }

  let monitored = false;
  // A listener for these events would change what Node and Electron do about it.
  agent.wrap(process, "emit", (emit, receiver, args) => {
    const [event, value] = args;
    // Node emits both of these; for an error while the app loads, Electron emits only the second.
    if (event === "uncaughtExceptionMonitor" || (event === "uncaughtException" && !monitored)) {
      agent.guard(uncaught)("Uncaught", value, process.listenerCount("uncaughtException") < 2);
    }
    if (String(event).startsWith("uncaughtException")) monitored = event === "uncaughtExceptionMonitor";
    if (event === "unhandledRejection") agent.guard(uncaught)("Uncaught (in promise)", value, false);
    if (event !== "warning" || value?.name !== "UnhandledPromiseRejectionWarning") {
      return Reflect.apply(emit, receiver, args);
    }
    calling = "muted";
    try {
      return Reflect.apply(emit, receiver, args);
    } finally {
      calling = null;
    }
  });
}

module.exports = { install };
