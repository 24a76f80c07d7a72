// Turns a process's stdout and stderr into `output` events: the agent's marked lines, and raw ones.

const { stripVTControlCharacters } = require("node:util");
const { now } = require("../shared/clock.cjs");
const { decode } = require("../shared/marked.cjs");
const { split } = require("./pipe.cjs");

const UNFINISHED_MS = 100;

/**
 * @param {import("node:child_process").ChildProcess} child
 * @param {import("../wire").Emit} emit
 * @param {string} [mark] What the agent puts before its lines.
 * @param {(text: string) => boolean} [isOurs] Takes a raw line of stderr that we have caused.
 */
function readOutput(child, emit, mark, isOurs) {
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
      if (held && /^\s+at /.test(text)) held += `\n${text}`;
      else {
        release();
        if (type === "stdout" || !isOurs?.(text)) held = text;
      }
    };

    /** @param {string} piece */
    const line = (piece) => {
      const text = unfinished + piece;
      unfinished = "";
      const [before = "", ...marked] = mark ? text.split(mark) : [text];
      raw(before);
      for (const part of marked) {
        const end = part.lastIndexOf("}") + 1;
        const entry = decode(part.slice(0, end));
        release();
        // A raw line is timed when it is read, and the journal is in time order.
        if (entry)
          emit(
            "output",
            { ...entry, t: Math.max(entry.t, lastRaw) },
            entry.level === "error" ? undefined : "console",
          );
        // With no entry, a child's write has landed in the middle of a long line.
        raw(entry ? part.slice(end) : part);
      }
    };

    const takeRest = split(stream, "\n", line);
    // A prompt or a progress bar has no line end, and is still worth reading.
    const timer = setTimeout(() => {
      unfinished += takeRest();
      const last = mark ? unfinished.lastIndexOf(mark.charAt(0)) : -1;
      const awaited =
        mark && (unfinished.includes(mark) || (last >= 0 && mark.startsWith(unfinished.slice(last))));
      if (!awaited) line("");
      release();
    }, UNFINISHED_MS).unref();
    stream.on("data", () => timer.refresh()).on("data", release);
    stream.on("end", () => line(takeRest())).on("end", release);
  }
}

module.exports = { readOutput };
