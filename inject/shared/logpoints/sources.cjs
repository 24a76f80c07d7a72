// Finds a source file's lines in a script that was built from it. This is not the controller's job,
// as main must do it between compiling a script and running it.

const { pathToFileURL } = require("node:url");
const { isAbsolute } = require("node:path");

// What Electron puts before each module that a window requires.
const WRAPPER = /^\(function \(exports, require, [\w, ]+\) \{ return function \([\w, ]+\) \{ /;
const DIGITS = new Int8Array(128);
for (const [value, digit] of [
  ..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
].entries())
  DIGITS[digit.charCodeAt(0)] = value;

/** @typedef {{lineNumber: number, columnNumber?: number}} Location From 0, as V8 counts. */
/** @typedef {{at: number, end: number, line: number, column: number, name?: string}} Piece A stretch of a script, and its place in the source. */
/** @typedef {{url: string, text?: string, pieces: Piece[], unmapped?: boolean}} Source */
/** @typedef {{text: string, url: string}} MapText */

/** A script's text, with V8's places as offsets in it. */
class ScriptText {
  /**
   * @param {{url: string, startLine: number, startColumn: number}} script
   * @param {string} text
   */
  constructor(script, text) {
    this.script = script;
    this.text = text;
    this.starts = [0];
    for (const { index, 0: ending } of text.matchAll(/\r\n|[\n\r\u2028\u2029]/g))
      this.starts.push(index + ending.length);
    /** Where the file's own text begins: Electron puts a line and two columns before a sandboxed preload. */
    this.origin = script.url.endsWith("#preload")
      ? { line: 1, column: 2 }
      : { line: 0, column: WRAPPER.exec(text)?.[0].length ?? 0 };
  }

  /** @param {Location} location */
  offset({ lineNumber, columnNumber = 0 }) {
    const line = lineNumber - this.script.startLine;
    return (this.starts[line] ?? this.text.length) + columnNumber - (line ? 0 : this.script.startColumn);
  }

  /** @param {number} offset */
  location(offset) {
    const line = this.starts.findLastIndex((start) => start <= offset);
    const columnNumber = offset - Number(this.starts[line]) + (line ? 0 : this.script.startColumn);
    return { lineNumber: line + this.script.startLine, columnNumber };
  }

  /**
   * @param {number} line
   * @param {number} column
   * @returns {number} The offset of a place in the script's file.
   */
  inFile(line, column) {
    return (
      (this.starts[line + this.origin.line] ?? this.text.length) + column + (line ? 0 : this.origin.column)
    );
  }
}

/** @param {string} place */
function folders(place) {
  let path = place.replace(/[?#].*/, "");
  try {
    path = decodeURIComponent(path);
  } catch {}
  return path
    .toLowerCase()
    .split(/[\\/]/)
    .filter((part) => !/^\.{0,2}$/.test(part));
}

/**
 * @param {string} url
 * @param {string} file The end of a path. A server or a bundler knows only the end of a whole one.
 */
function isFile(url, file) {
  const wanted = `/${folders(file).join("/")}`;
  if (`/${folders(url).join("/")}`.endsWith(wanted)) return true;
  const served = /^(?!file:)[\w-]+:\/\/[^/]*(\/.+)/.exec(url)?.[1];
  return Boolean(served && isAbsolute(file) && wanted.endsWith(`/${folders(served).join("/")}`));
}

/**
 * @param {string} reference
 * @param {string} base
 */
function resolved(reference, base) {
  if (/^[a-z]:[\\/]/i.test(reference)) return pathToFileURL(reference).href;
  try {
    return new URL(reference, isAbsolute(base) ? pathToFileURL(base) : base).href;
  } catch {
    return reference;
  }
}

/**
 * @param {string} mappings
 * @param {(line: number, fields: number[], count: number) => void} visit Gets each segment's running totals.
 */
function eachSegment(mappings, visit) {
  const fields = [0, 0, 0, 0, 0];
  let [line, count, value, shift] = [0, 0, 0, 0];
  for (let at = 0; at <= mappings.length; at++) {
    const code = at < mappings.length ? mappings.charCodeAt(at) : 59;
    if (code === 44 || code === 59) {
      if (count) visit(line, fields, count);
      count = 0;
      if (code === 59) [line, fields[0]] = [line + 1, 0];
      continue;
    }
    const digit = Number(DIGITS[code]);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit >= 32) continue;
    fields[count] = Number(fields[count]) + (value & 1 ? -(value >>> 1) : value >>> 1);
    [count, value, shift] = [count + 1, 0, 0];
  }
}

/**
 * @param {MapText} map
 * @param {(url: string) => boolean} wanted
 * @returns {((script: ScriptText) => Source[]) | undefined} Undefined if the map has none of the files.
 */
function mappedSources({ text, url }, wanted) {
  const whole = JSON.parse(text.replace(/^\)\]\}'/, ""));
  /** @type {{offset: {line: number, column: number}, map: any}[]} */
  const sections = whole.sections ?? [{ offset: { line: 0, column: 0 }, map: whole }];
  const parts = sections.map(({ offset, map }) => {
    const root = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, "/") : "";
    /** @type {(Source | undefined)[]} */
    const sources = map.sources.map((/** @type {string} */ name, /** @type {number} */ index) => {
      const address = resolved(root + name, url);
      return wanted(address) ? { url: address, text: map.sourcesContent?.[index], pieces: [] } : undefined;
    });
    return { offset, map, sources };
  });
  const found = parts.flatMap(({ sources }) => sources.filter((source) => source !== undefined));
  if (!found.length) return undefined;
  return (script) => {
    /** @type {Piece | undefined} */
    let open;
    for (const { offset, map, sources } of parts) {
      eachSegment(map.mappings, (row, fields, count) => {
        const source = count > 1 ? sources[Number(fields[1])] : undefined;
        if (!source && !open) return;
        const [generated = 0, , line = 0, column = 0, name = 0] = fields;
        const at = script.inFile(row + offset.line, generated + (row ? 0 : offset.column));
        if (open) open.end = at;
        open = source && {
          at,
          end: script.text.length,
          line,
          column,
          name: count > 4 ? map.names[name] : undefined,
        };
        if (open) source?.pieces.push(open);
      });
    }
    return found;
  };
}

/**
 * @param {ScriptText} script
 * @returns {Source} A script as its own source, a piece for each line.
 */
function unmappedSource(script) {
  const { url, startLine } = script.script;
  const pieces = script.starts.slice(script.origin.line).map((_start, line) => ({
    at: script.inFile(line, 0),
    end: script.inFile(line + 1, 0),
    line: line + startLine,
    column: 0,
  }));
  return {
    url,
    text: "\n".repeat(startLine) + script.text.slice(script.inFile(0, 0)),
    pieces,
    unmapped: true,
  };
}

/**
 * @param {string} text
 * @param {string} statement Its spaces and line breaks need not be the source's.
 * @returns {{line: number, column: number}[]} The first on each line.
 */
function occurrences(text, statement) {
  const words = statement.match(/[\w$]+|\S/g) ?? [];
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s*");
  const found = [...text.matchAll(new RegExp(pattern, "g"))].slice(0, 50).map(({ index }) => {
    const lines = text.slice(0, index).split("\n");
    return { line: lines.length - 1, column: String(lines.at(-1)).length };
  });
  return found.filter(({ line }, index) => found[index - 1]?.line !== line);
}

module.exports = { ScriptText, isFile, resolved, mappedSources, unmappedSource, occurrences };
