// Keeps the logpoints of one JavaScript thread bound, and turns its pauses into hits.
//
// The steps are generators, as they serve two kinds of session: a process's own, which must be answered
// before its callback returns, and a window's, which answers later.

const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { now } = require("../clock.cjs");
const { translated } = require("./names.cjs");
const { readVariables, readValue, readLocals } = require("./reading.cjs");
const { ScriptText, isFile, mappedSources, unmappedSource, occurrences } = require("./sources.cjs");

const INJECT = path.join(__dirname, "..", "..") + path.sep;
const OURS = ["electroscope:", INJECT, pathToFileURL(INJECT).href];
// Electron loads an unpackaged app from a `main.js` of its own.
const ELECTRONS = /^node:|[\\/]default_app\.asar[\\/]/;
const STATEMENT_CHARS = 3000;
const STACK_FRAMES = 8;
// V8 tests a condition without a pause, and so uncounted. A pause at one pass in so many shows the rate.
const SAMPLED = 2000;
const BUSY = { gapMs: 2000, samples: 10, forMs: 4000 };

/** @typedef {import("../../protocol").Wanted} Point */
/** @typedef {import("./sources.cjs").Source} Source */
/** @typedef {{scriptId: string, url: string, sourceMapURL?: string, startLine: number, startColumn: number}} Script */
/** @typedef {Generator<unknown, void, any>} Steps */

/**
 * @typedef {object} Host
 * @property {import("./reading.cjs").Send} send
 * @property {(script: Script) => any} readMap Gives a `MapText`, or nothing.
 * @property {import("../../wire").Emit} emit
 * @property {{source: "main" | "renderer" | "utility", targetId?: string}} origin
 */

/**
 * A breakpoint of V8's.
 * @typedef {object} Spot
 * @property {{scriptId: string, lineNumber: number, columnNumber: number}} location
 * @property {Point[]} points
 * @property {InstanceType<typeof ScriptText>} script
 * @property {Source} source
 * @property {number} line In the source, from 1.
 * @property {string} [breakpointId]
 * @property {string} [condition]
 * @property {import("./names.cjs").Variable[]} [variables] Known from its first pause on.
 * @property {{since: number, last: number, samples: number}} [busy]
 */

/** @param {string} url */
const isTheApps = (url) => !ELECTRONS.test(url) && !OURS.some((start) => url.startsWith(start));
/** @param {Spot["location"]} location */
const keyOf = ({ scriptId, lineNumber, columnNumber }) => `${scriptId}:${lineNumber}:${columnNumber}`;

class Debuggee {
  /** @type {Map<string, Script>} */
  scripts = new Map();
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {Point[]} */
  #points = [];
  /** @type {Steps[]} */
  #queue = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {Steps} steps They run after those before them, and at once as far as they can. */
  run(steps) {
    if (this.#queue.push(steps) === 1) this.#advance("next");
  }

  /**
   * @param {"next" | "throw"} how
   * @param {any} [answer]
   */
  #advance(how, answer) {
    for (let steps = this.#queue[0]; steps; steps = this.#queue[0]) {
      try {
        const { done, value } = steps[how](answer);
        if (done) this.#queue.shift();
        [how, answer] = ["next", value];
      } catch (error) {
        // A thread that has navigated or ended refuses what it is asked. That error has a code.
        const { code, stack } = /** @type {NodeJS.ErrnoException} */ (error);
        if (!code) this.host.emit("fault", { where: "logpoints", error: String(stack) });
        this.#queue.shift();
        [how, answer] = ["next", undefined];
      }
      if (typeof answer?.then !== "function") continue;
      answer.then(
        (/** @type {unknown} */ value) => this.#advance("next", value),
        (/** @type {Error} */ error) => this.#advance("throw", Object.assign(error, { code: "refused" })),
      );
      return;
    }
  }

  /**
   * @param {Point[]} points One that is there already is the same object.
   * @returns {Steps}
   */
  *set(points) {
    const added = points.filter((point) => !this.#points.includes(point));
    this.#points = points;
    for (const spot of [...this.#spots.values()]) yield* this.#arm(spot);
    for (const script of added.length ? [...this.scripts.values()] : []) yield* this.#bind(script, added);
  }

  /**
   * @param {Script} script
   * @returns {Steps}
   */
  *parsed(script) {
    if (!script.url && !script.sourceMapURL) return;
    this.scripts.set(script.scriptId, script);
    yield* this.#bind(script, this.#points);
  }

  /** @returns {Steps} The page has a new document, whose scripts may get the old ones' ids. */
  *forget() {
    this.scripts.clear();
    const spots = [...this.#spots.values()];
    this.#spots.clear();
    for (const { breakpointId } of spots) yield this.host.send("Debugger.removeBreakpoint", { breakpointId });
  }

  /**
   * @param {Script} script
   * @param {Point[]} points
   * @returns {Steps}
   */
  *#bind(script, points) {
    const live = points.filter(({ hitsLeft }) => hitsLeft > 0);
    if (!live.length || !isTheApps(script.url)) return;
    const wanted = (/** @type {string} */ url) => live.some(({ file }) => isFile(url, file));
    let mapped;
    try {
      const map = script.sourceMapURL && (yield this.host.readMap(script));
      mapped = map ? mappedSources(map, wanted) : undefined;
    } catch {
      // With a missing or broken map, the script is its own source.
    }
    if (!mapped && !wanted(script.url)) return;
    const { scriptSource } = yield this.host.send("Debugger.getScriptSource", { scriptId: script.scriptId });
    const text = new ScriptText(script, scriptSource);
    for (const source of mapped?.(text) ?? [unmappedSource(text)]) {
      for (const point of live.filter(({ file }) => isFile(source.url, file))) {
        const outcome = yield* this.#place(point, script.scriptId, text, source);
        this.host.emit("logpoints.bound", { ...this.host.origin, id: point.id, url: source.url, ...outcome });
      }
    }
  }

  /**
   * @param {Point} point
   * @param {string} scriptId
   * @param {InstanceType<typeof ScriptText>} script
   * @param {Source} source
   * @returns {Generator<unknown, {line: number} | {problem: string}, any>}
   */
  *#place(point, scriptId, script, source) {
    let wanted = { line: Number(point.line) - 1, column: 0 };
    if (point.text) {
      if (!source.text) return { problem: "its source map leaves out the text, so give `line`" };
      const all = occurrences(source.text, point.text);
      const [first, ...others] = all.filter(({ line }) => !point.line || line === wanted.line);
      if (!first)
        return {
          problem: all.length ? `that text is on line ${Number(all[0]?.line) + 1}` : "it has no such text",
        };
      if (others.length)
        return {
          problem: `that text is on lines ${all.map(({ line }) => line + 1).join(", ")}, so add \`line\``,
        };
      wanted = first;
    }
    const later = source.pieces.filter(({ line }) => line >= wanted.line);
    const line = later.reduce((least, piece) => Math.min(least, piece.line), Number.POSITIVE_INFINITY);
    const onLine = later.filter((piece) => piece.line === line);
    const start = onLine.find(({ column }) => column >= wanted.column) ?? onLine[0];
    // The inline scripts of one page share its address.
    if (!start || wanted.line < script.script.startLine)
      return { problem: `line ${wanted.line + 1} has no code` };
    const within = (/** @type {number} */ at) => ({
      scriptId,
      ...script.location(Math.min(at, script.text.length)),
    });
    const spotsAt = (/** @type {number} */ at) =>
      this.host.send("Debugger.getPossibleBreakpoints", {
        start: within(at),
        end: within(at + STATEMENT_CHARS),
      });
    // With no map a piece is a whole line, and the text may be in a function that starts on that line.
    const inner = source.unmapped && wanted.column ? (yield spotsAt(start.at + wanted.column)).locations : [];
    const isOnLine = inner.length && script.offset(inner[0]) < start.end;
    const locations = isOnLine ? inner : (yield spotsAt(start.at)).locations;
    for (const { lineNumber, columnNumber } of locations) {
      const location = { scriptId, lineNumber, columnNumber };
      const at = script.offset(location);
      const piece = later.find((one) => one.at <= at && at < one.end);
      if (!piece) continue;
      const spot = this.#spots.get(keyOf(location)) ?? {
        location,
        points: [],
        script,
        source,
        line: piece.line + 1,
      };
      spot.points = [...new Set([...spot.points, point])];
      this.#spots.set(keyOf(location), spot);
      yield* this.#arm(spot);
      return { line: spot.line };
    }
    return { problem: `the build has left no statement at line ${wanted.line + 1}` };
  }

  /**
   * Bring V8's breakpoint into line with the logpoints that are left at a spot.
   * @param {Spot} spot
   * @returns {Steps}
   */
  *#arm(spot) {
    const { variables, location, breakpointId } = spot;
    spot.points = spot.points.filter((point) => point.hitsLeft > 0 && this.#points.includes(point));
    const tests = spot.points.map(
      ({ condition }) => variables && condition && translated(condition, variables),
    );
    const sampled = `globalThis.Math.random() * ${SAMPLED} < 1`;
    const condition = tests.every(Boolean)
      ? `try { ${[...tests, sampled].join(" || ")} } catch { true }`
      : "";
    if (spot.points.length && breakpointId && condition === spot.condition) return;
    if (breakpointId) yield this.host.send("Debugger.removeBreakpoint", { breakpointId });
    if (!spot.points.length) return void this.#spots.delete(keyOf(location));
    Object.assign(
      spot,
      { condition },
      yield this.host.send("Debugger.setBreakpoint", { location, condition }),
    );
  }

  /**
   * Take the hits of a pause. The caller resumes.
   * @param {{callFrames: any[]}} pause
   * @param {number} t
   * @returns {Generator<unknown, boolean, any>} Whether a logpoint is there.
   */
  *paused({ callFrames }, t) {
    const { send, emit, origin } = this.host;
    const [frame] = callFrames;
    const spot = frame ? this.#spots.get(keyOf(frame.location)) : undefined;
    if (!spot) return false;
    const variables = spot.variables ?? (yield* readVariables(send, frame, spot.script, spot.source));
    let parses = true;
    for (const point of spot.points.filter(({ hitsLeft }) => hitsLeft > 0)) {
      const test = point.condition
        ? yield* readValue(send, frame, variables, `!!(${point.condition}\n)`)
        : {};
      if (test.value === false) {
        this.#sample(spot, point);
        continue;
      }
      point.hitsLeft -= 1;
      const hit = { ...origin, t, id: point.id, url: spot.source.url, line: spot.line };
      if (test.error) {
        // V8 takes a condition that does not parse for a false one.
        parses &&= !test.error.startsWith("SyntaxError");
        emit("logpoints.hit", { ...hit, error: `In the condition: ${test.error}` });
      } else if (point.expression) {
        emit("logpoints.hit", { ...hit, ...(yield* readValue(send, frame, variables, point.expression)) });
      } else {
        const locals = yield* readLocals(send, frame, variables);
        emit("logpoints.hit", { ...hit, locals, stack: this.#stack(callFrames) });
      }
    }
    if (parses) spot.variables = variables;
    yield* this.#arm(spot);
    return true;
  }

  /**
   * End a logpoint whose condition keeps the app busy.
   * @param {Spot} spot
   * @param {Point} point
   */
  #sample(spot, point) {
    const last = now();
    const { since, samples } =
      spot.busy && last - spot.busy.last < BUSY.gapMs ? spot.busy : { since: last, samples: 0 };
    spot.busy = { since, last, samples: samples + 1 };
    if (samples < BUSY.samples || last - since < BUSY.forMs) return;
    point.hitsLeft = 0;
    this.host.emit("logpoints.overrun", { id: point.id });
  }

  /** @param {any[]} callFrames */
  #stack(callFrames) {
    const frames = callFrames.map(({ functionName, location, functionLocation = location }) => ({
      name: String(functionName),
      url: this.scripts.get(location.scriptId)?.url ?? "",
      line: location.lineNumber + 1,
      column: location.columnNumber + 1,
      functionLine: functionLocation.lineNumber + 1,
      functionColumn: functionLocation.columnNumber + 1,
    }));
    return frames.filter(({ url }) => url && isTheApps(url)).slice(0, STACK_FRAMES);
  }
}

/**
 * @param {Point[]} known
 * @param {Point[]} given
 * @returns {Point[]} The given ones. Those known before stay the same objects, and keep their counts.
 */
function merged(known, given) {
  return given.map((point) => known.find(({ id }) => id === point.id) ?? point);
}

module.exports = { Debuggee, merged };
