// The console lines of main and its utilities, as they travel inside main's stdout or stderr.
//
// A pipe write is synchronous and keeps its place among the raw output of the process and its
// children, so a line sent this way outlives process.exit(), a crash and a blocked event loop.
// Pages and children write to the same pipe, so the mark is a secret of one launch, and even a marked
// line is never more than a line.

const TYPES = ["stdout", "stderr", "pageerror"];
const LEVELS = ["debug", "info", "warning", "error"];
const { stringify, parse } = JSON;

/** @typedef {import("../protocol").Output & {t: number}} Line */

/**
 * @param {string} mark
 * @param {Line} line
 */
const encode = (mark, line) => `${mark}${stringify(line)}\n`;

/**
 * @param {string} json What followed the mark.
 * @returns {Line | undefined}
 */
function decode(json) {
  try {
    const { t, type, level, text, location = "", stack = "", fatal, utility } = parse(json);
    const known = Number.isFinite(t) && TYPES.includes(type) && (LEVELS.includes(level) || utility);
    if (!known || [text, location, stack].some((field) => typeof field !== "string")) return undefined;
    return { t, type, level, text, location, stack, fatal: fatal === true, utility };
  } catch {
    return undefined;
  }
}

module.exports = { encode, decode };
