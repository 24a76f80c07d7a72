// Reports console calls, uncaught errors and the browser's own messages from every session.

const { setTimeout: delay } = require("node:timers/promises");
const { workerName } = require("../workers.cjs");

/** @typedef {{functionName: string, url: string, lineNumber: number, columnNumber: number}} CallFrame */

/** @type {Record<string, import("../../protocol").ConsoleLine["level"]>} */
const LEVELS = { error: "error", assert: "error", warning: "warning", debug: "debug", verbose: "debug" };
const SILENT = new Set(["endGroup", "clear", "profile", "profileEnd"]);
const LATE_MS = 200;
const MAX_TEXT = 1024 * 1024;

/**
 * @param {any} value A CDP RemoteObject.
 * @returns {string}
 */
function show(value) {
  if (value.customPreview) {
    // The header may be from a formatter of the page's own.
    const formatted = JSON.parse(value.customPreview.header)?.[1]?.electroscope;
    if (typeof formatted === "string") return formatted;
  }
  if ("value" in value) return String(value.value);
  const { preview, subtype, description } = value;
  if (!preview || (subtype && subtype !== "array")) return description ?? value.type;
  // Its context went before it could be formatted.
  const parts = preview.properties.map(
    (/** @type {any} */ { name, type, value: held }) =>
      `${subtype ? "" : `${name}: `}${type === "string" ? JSON.stringify(held) : held}`,
  );
  const body = [...parts, ...(preview.overflow ? ["…"] : [])].join(", ");
  return subtype ? `[${body}]` : `{${body}}`;
}

/**
 * @param {any[]} args
 * @returns {string} The line, with format specifiers filled in and styles left out.
 */
function showAll(args) {
  const rest = args.map(show);
  if (args[0]?.type !== "string" || args.length === 1) return rest.join(" ");
  const first = String(rest.shift()).replace(/%[sdifoOc%]/g, (specifier) => {
    if (specifier === "%%") return "%";
    const next = rest.shift();
    return next === undefined ? specifier : specifier === "%c" ? "" : next;
  });
  return [first, ...rest].join(" ");
}

/**
 * @param {any} value The first argument of a console call.
 * @returns {string} How main's plain-text receipt of that call begins, as far as can be told.
 */
function receiptHead({ type, subtype, value, className }) {
  if (type === "string") return value.slice(0, 200);
  const boxed = /^(String|Number|Boolean|BigInt|Symbol)$/.test(className);
  if (type === "object" && !boxed && /^(|map|set|node|promise)$/.test(subtype ?? "")) return "[object ";
  return value === undefined ? "" : String(value);
}

/**
 * @param {{url?: string, lineNumber?: number, columnNumber?: number} | undefined} at
 * @returns {string | undefined}
 */
function place(at) {
  if (!at?.url) return undefined;
  // A data: address holds the whole document.
  const url = at.url.startsWith("data:") ? at.url.slice(0, 40) : at.url;
  return at.lineNumber === undefined ? url : `${url}:${at.lineNumber + 1}:${(at.columnNumber ?? 0) + 1}`;
}

/**
 * @param {{callFrames: CallFrame[]} | undefined} trace
 * @returns {CallFrame[]} Without those of the page agent, which stands in the way of timers and requests.
 */
function appFrames(trace) {
  return trace?.callFrames.filter((frame) => !frame.url.startsWith("electroscope:")) ?? [];
}

/**
 * @param {{callFrames: CallFrame[]} | undefined} trace
 * @returns {string | undefined}
 */
function stackOf(trace) {
  const lines = appFrames(trace)
    .slice(0, 20)
    .map((frame) => `    at ${frame.functionName || "<anonymous>"} (${place(frame) ?? "<anonymous>"})`);
  return lines.join("\n") || undefined;
}

/**
 * Playwright makes handles for every line, which costs more than all the rest of the capture, so it
 * gets them only while the relay is shared.
 * @param {import("../relay.cjs").Relay} relay
 */
function install(relay) {
  /** @type {Set<string>} */
  const holding = new Set();
  /** @param {string} sessionId Its logged objects, which V8 would keep alive until it navigates. */
  function releaseSoon(sessionId) {
    if (relay.shared || holding.has(sessionId)) return;
    holding.add(sessionId);
    setTimeout(() => {
      holding.delete(sessionId);
      relay.post("Runtime.releaseObjectGroup", { objectGroup: "console" }, sessionId);
    }, 1000).unref();
  }

  /**
   * @param {import("../relay.cjs").Session | undefined} session
   * @param {import("../../protocol").ConsoleLine} line `head`,
   *   `parts` and `line` are what the controller matches the line to main's receipt by.
   */
  function report(session, line) {
    if (!session) return;
    const context = session.type === "page" ? undefined : session.type;
    const data = { ...line, text: line.text.slice(0, MAX_TEXT), targetId: session.targetId, context };
    data.process = workerName(session);
    relay.link.emit("console", data, line.level === "error" ? undefined : "console");
  }

  /**
   * Formats an object that was logged before the formatter was there, as it is now.
   * @param {any} arg
   * @param {string} sessionId
   */
  async function formatLate(arg, sessionId) {
    const body = `${relay.config.workerScript} return globalThis.devtoolsFormatters[0].electroscope(this);`;
    const call = { objectId: arg.objectId, functionDeclaration: `function () { ${body} }` };
    const { result } = await relay.send("Runtime.callFunctionOn", call, sessionId);
    if (result.type === "string") arg.value = result.value;
  }

  relay.on("event", "Runtime.consoleAPICalled", ({ type, args, timestamp, stackTrace }, session) => {
    if (!session) return relay.shared;
    const level = LEVELS[type] ?? "info";
    const first = args[0];
    const line = {
      t: timestamp,
      type,
      level,
      location: place(appFrames(stackTrace)[0]),
      stack: level === "error" || type === "trace" ? stackOf(stackTrace) : undefined,
      head: first && receiptHead(first),
      parts: args
        .slice(1, 4)
        .flatMap((/** @type {any} */ arg) => (arg.type === "string" ? arg.value.slice(0, 80) : [])),
      line: (stackTrace?.callFrames[0]?.lineNumber ?? -1) + 1,
      silent: SILENT.has(type) || undefined,
    };
    const send = () => report(session, { ...line, text: showAll(args) });
    /** @type {any[]} */
    const objects = args.filter((/** @type {any} */ arg) => arg.objectId && arg.type === "object");
    const late = objects.filter((arg) => !arg.customPreview).map((arg) => formatLate(arg, session.id));
    if (late.length) Promise.race([Promise.allSettled(late), delay(LATE_MS)]).then(send);
    else send();
    if (objects.length) releaseSoon(session.id);
    return relay.shared;
  });

  relay.on("event", "Runtime.exceptionThrown", ({ timestamp, exceptionDetails: details }, session) => {
    const { text, exception, stackTrace } = details;
    const thrown = exception ? show(exception) : "";
    report(session, {
      t: timestamp,
      type: "pageerror",
      level: "error",
      text: /^Uncaught( \(in promise\))?$/.test(text) ? `${text} ${thrown}` : text,
      location: place(appFrames(stackTrace)[0] ?? details),
      stack: stackOf(stackTrace),
      head: "Uncaught",
    });
    return relay.shared;
  });

  relay.on("event", "Log.entryAdded", ({ entry }, session) => {
    const level = LEVELS[entry.level] ?? "info";
    report(session, {
      t: entry.timestamp,
      type: level,
      level,
      text: entry.text,
      location: place(entry),
      head: entry.text.slice(0, 200),
      // A worker's lines are repeated here by the page that owns it.
      silent: entry.source === "worker" || undefined,
      browser: entry.source,
    });
    return relay.shared;
  });
}

module.exports = { install };
