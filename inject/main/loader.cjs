// Loads the agent's modules with the globals as they are now, and outside Node's module cache.
// The app may go on to install fake timers, or to replace any other global.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

// By name: even a look at the descriptors of Node's other globals would load whole libraries.
const KEPT =
  `AbortController Array ArrayBuffer Atomics Blob Boolean Buffer DataView Error Function Int32Array Intl
  JSON Map Math Number Object Promise Proxy Reflect RegExp Set String Symbol TypeError Uint8Array URL WeakMap WeakRef
  WeakSet clearImmediate clearInterval clearTimeout console decodeURIComponent performance process queueMicrotask
  setImmediate setInterval setTimeout structuredClone`.split(/\s+/);

const OURS = Symbol.for("electroscope");

/** @returns {Record<string, unknown>} */
function globalsNow() {
  /** @type {Record<string, any>} */
  const kept = Object.fromEntries(KEPT.map((name) => [name, Reflect.get(globalThis, name)]));
  // Copies, where it is a method that gets replaced.
  for (const name of ["JSON", "Math", "Reflect"]) {
    kept[name] = Object.create(null, Object.getOwnPropertyDescriptors(kept[name]));
  }
  const { now, parse, prototype } = Date;
  kept.Date = Object.assign(Date.bind(null), { now, parse, prototype });
  // Marked, so that an emulated clock leaves them alone.
  for (const name of ["setTimeout", "setInterval"]) {
    const set = kept[name];
    kept[name] = (/** @type {unknown[]} */ ...args) =>
      Object.defineProperty(set(...args), OURS, { value: true });
  }
  return kept;
}

/** @returns {(file: string) => any} A `require` for absolute paths, with a cache of its own. */
function makeLoader() {
  const globals = globalsNow();
  // V8 compiles a function in parentheses at once, where it would read an arrow function twice.
  const head = `(({${Object.keys(globals)}}) => (function (module, exports, require, __dirname, __filename) {`;
  const { readFileSync } = fs;
  /** @type {Map<string, {exports: unknown}>} */
  const loaded = new Map();

  /** @param {string} file */
  function load(file) {
    const known = loaded.get(file);
    if (known) return known.exports;
    const folder = path.dirname(file);
    const nodes = createRequire(file);
    const ours = (/** @type {string} */ id) => (id.startsWith(".") ? load(path.join(folder, id)) : nodes(id));
    const source = `${head}\n${readFileSync(file, "utf8")}\n}))`;
    const body = vm.runInThisContext(source, { filename: file, lineOffset: -1 })(globals);
    const module = { exports: {} };
    loaded.set(file, module);
    try {
      body(module, module.exports, Object.assign(ours, nodes), folder, file);
    } catch (error) {
      loaded.delete(file);
      throw error;
    }
    return module.exports;
  }
  return load;
}

module.exports = { makeLoader };
