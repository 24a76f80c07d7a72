// Reads values in a paused function. Each `yield` waits for an answer of the debugger's.

const fs = require("node:fs");
const { asBuilt, variablesOf, translated } = require("./names.cjs");

const GROUP = "electroscope:logpoint";
const LOCALS = 30;
const VALUES = fs.readFileSync(require.resolve("../values.cjs"), "utf8");
const TO_JSON = `const module = {}; ${VALUES};`;
const READ_VALUE = `function () { ${TO_JSON} return toJson(this[0], { depth: 4, items: 30, total: 150, chars: 500 }); }`;
// Reading a variable ahead of its declaration throws, as does one that V8 has optimised away.
const READ_LOCALS = `function (names) { ${TO_JSON}
  return names.map((name) => {
    try {
      const value = toJson(this[name], { depth: 2, items: 10, total: 25, chars: 200 });
      return [value === undefined ? "undefined" : value];
    } catch { return []; }
  }); }`;

/** @typedef {(method: string, params?: object) => any} Send Answers at once in main, and by a promise elsewhere. */
/** @typedef {import("./names.cjs").Variable} Variable */

/**
 * @param {Send} send
 * @param {string} objectId
 * @param {string} functionDeclaration
 * @param {unknown} [value]
 * @returns {Generator<unknown, any, any>}
 */
function* callOn(send, objectId, functionDeclaration, value) {
  const call = { objectId, functionDeclaration, arguments: [{ value }], returnByValue: true, silent: true };
  return (yield send("Runtime.callFunctionOn", call)).result.value;
}

/**
 * @param {Send} send
 * @param {any} frame
 * @param {InstanceType<typeof import("./sources.cjs").ScriptText>} script
 * @param {import("./sources.cjs").Source} source
 * @returns {Generator<unknown, Variable[], any>}
 */
function* readVariables(send, frame, script, source) {
  const scopes = [];
  for (const { type, object, startLocation, endLocation } of frame.scopeChain) {
    const list = "function () { const names = []; for (const name in this) names.push(name); return names; }";
    const variables = /^(global|with)$/.test(type) ? [] : yield* callOn(send, object.objectId, list);
    const from = startLocation ? script.offset(startLocation) : 0;
    scopes.push({ type, variables, from, to: endLocation ? script.offset(endLocation) : script.text.length });
  }
  return source.unmapped ? asBuilt(scopes) : variablesOf(script.text, source.pieces, scopes);
}

/**
 * @param {Send} send
 * @param {any} frame
 * @param {Variable[]} variables
 * @param {string} expression
 * @returns {Generator<unknown, {value?: unknown, error?: string}, any>}
 */
function* readValue(send, { callFrameId }, variables, expression) {
  // The limit keeps an endless loop from holding the app.
  const asked = { callFrameId, objectGroup: GROUP, silent: true, timeout: 2000 };
  try {
    const { result, exceptionDetails } = yield send("Debugger.evaluateOnCallFrame", {
      ...asked,
      expression: `[${translated(expression, variables)}]`,
    });
    if (exceptionDetails) return { error: String(result.description ?? result.value).split("\n    at ")[0] };
    const value = yield* callOn(send, result.objectId, READ_VALUE);
    yield send("Runtime.releaseObjectGroup", { objectGroup: GROUP });
    return { value: value === undefined ? "undefined" : value === null ? "null" : value };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {Send} send
 * @param {any} frame
 * @param {Variable[]} variables
 * @returns {Generator<unknown, Record<string, unknown>, any>} The function's own. At the top level, the file's.
 */
function* readLocals(send, { scopeChain }, variables) {
  const last = scopeChain.findIndex((/** @type {any} */ { type }) => /^(local|module|global)$/.test(type));
  const own = variables.filter(({ scope, inFile }) => inFile && scope <= last).slice(0, LOCALS);
  /** @type {Map<string, unknown>} */
  const locals = new Map();
  for (const scope of new Set(own.map((variable) => variable.scope))) {
    const here = own.filter((variable) => variable.scope === scope && !locals.has(variable.original));
    const built = here.map((variable) => variable.built);
    const values = yield* callOn(send, scopeChain[scope].object.objectId, READ_LOCALS, built);
    for (const [index, { original }] of here.entries())
      for (const value of values?.[index] ?? []) locals.set(original, value);
  }
  return Object.fromEntries(locals);
}

module.exports = { readVariables, readValue, readLocals };
