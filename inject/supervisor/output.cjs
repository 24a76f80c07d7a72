// Turns a process's stdout and stderr into events: the agent's marked ones, and raw lines.

const { stripVTControlCharacters } = require("node:util");
const { now } = require("../shared/clock.cjs");
const { MARK } = require("../shared/marked.cjs");
const { split } = require("./pipe.cjs");

const UNFINISHED_MS = 100;
const INSPECTOR_CHATTER =
  /^(Debugger (listening on|attached\.|ending on)|For help, see: \S+nodejs\.org|Waiting for the debugger to|DevTools listening on ws:)/;

/**
 * @param {import("node:child_process").ChildProcess} child
 * @param {(event: string, data: Record<string, unknown>, countAs?: string) => void} emit
 * @param {(url: string) => void} onInspector
 */
function readOutput(child, emit, onInspector) {
  for (const type of /** @type {const} */ (["stdout", "stderr"])) {
    const stream = child[type];
    if (!stream) continue;
    let unfinished = "";
    /** A raw line that may yet be followed by the frames of a stack. */
    let held = "";
    let lastRaw = 0;

    const release = () => {
      if (!held) return;
      lastRaw = now();
      emit("output", { t: lastRaw, type, text: held }, "console");
      held = "";
    };

    /** @param {string} printed */
    const raw = (printed) => {
      const text = stripVTControlCharacters(printed).trimEnd();
      const inspector = /^Debugger listening on (ws:\S+)/.exec(text)?.[1];
      if (inspector) onInspector(inspector);
      const devtools = /DevTools listening on (ws:\S+)/.exec(text)?.[1];
      if (devtools) emit("devtools", { url: devtools });
      if (held && /^\s+at /.test(text)) held += `\n${text}`;
      else {
        release();
        if (!INSPECTOR_CHATTER.test(text)) held = text;
      }
    };

    /** @param {string} piece */
    const line = (piece) => {
      const text = unfinished + piece;
      unfinished = "";
      const at = text.indexOf(MARK);
      if (at < 0) return raw(text);
      raw(text.slice(0, at));
      try {
        const { event, ...data } = JSON.parse(text.slice(at + MARK.length, text.lastIndexOf("}") + 1));
        release();
        // A raw line is timed when it is read, and the journal is in time order.
        data.t = Math.max(data.t, lastRaw);
        emit(event, data, data.level === "error" ? undefined : "console");
      } catch {
        // A child's write landed in the middle of a long line.
        raw(text.slice(at + MARK.length));
      }
    };

    const takeRest = split(stream, "\n", line);
    // A prompt or a progress bar has no line end, and is still worth reading.
    const timer = setTimeout(() => {
      unfinished += takeRest();
      if (!unfinished.includes(MARK.charAt(0))) line("");
      release();
    }, UNFINISHED_MS).unref();
    stream.on("data", () => timer.refresh()).on("data", release);
    stream.on("end", () => line(takeRest())).on("end", release);
  }
}

module.exports = { readOutput };
