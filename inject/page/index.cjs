// The page agent's entry point. It runs in every frame's main world, before the first script.

const { evaluate } = require("../shared/evaluate.cjs");
const { asFailure } = require("../shared/fail.cjs");

/**
 * What a file in features/ exports.
 * @typedef {object} Feature
 * @property {() => void} [install]
 * @property {Record<string, (args: any, element: any, all: Element[]) => unknown>} [commands]
 * @property {Record<string, (root: any, body: string) => Element[]>} [selectors]
 */

const KEY = Symbol.for("electroscope");
// Held from before the page's first script, which may replace them.
const { parse, stringify: toText } = JSON;

/**
 * @this {any}
 * @param {string} key
 */
function asItIs(key) {
  return this[key];
}

/** @param {unknown} value Some old libraries give every array a `toJSON`. */
const stringify = (value) => toText(value, "toJSON" in [] ? asItIs : undefined);

/**
 * @param {() => unknown} work
 * @returns {Promise<string>} JSON text, which crosses CDP and Playwright faster than a structure.
 */
async function reply(work) {
  try {
    return stringify({ result: (await work()) ?? null });
  } catch (error) {
    return stringify({ failure: asFailure(error) });
  }
}

/** @param {(() => Feature)[]} features */
function start(features) {
  if (KEY in globalThis) return;
  require("../shared/formatter.cjs");
  /** @type {NonNullable<Feature["commands"]>} */
  const commands = {};
  /** @type {NonNullable<Feature["selectors"]>} */
  const selectors = {};
  /** @type {unknown[]} */
  const faults = [];
  for (const load of features) {
    try {
      const feature = load();
      Object.assign(commands, feature.commands);
      Object.assign(selectors, feature.selectors);
      feature.install?.();
    } catch (error) {
      faults.push(error);
    }
  }
  const agent = {
    selectors,
    // For Playwright: some apps replace these.
    // biome-ignore lint/security/noGlobalEval: it is only kept here
    builtIns: { eval: globalThis.eval, Map, Set, Node, Text, Element },
    /**
     * @param {string} name
     * @param {string} args JSON text.
     * @param {Element[]} [elements]
     */
    run: (name, args, elements = []) =>
      reply(() => {
        const command = commands[name];
        if (!command) throw new Error(`No page command ${name}. ${faults.join("; ")}`);
        return command(parse(args), elements[0], elements);
      }),
    /**
     * `run` on what one of our own selector engines finds. Empty text when that is nothing.
     * @param {string} name
     * @param {string} args JSON text.
     * @param {string} engine
     * @param {string} body
     * @returns {Promise<string> | string}
     */
    runOn(name, args, engine, body) {
      const elements = selectors[engine]?.(document, body) ?? [];
      return elements.length ? agent.run(name, args, elements) : "";
    },
    /**
     * @param {(arg: unknown) => unknown} body
     * @param {string} arg JSON text.
     */
    evaluate: (body, arg) => reply(() => evaluate(() => body(parse(arg).arg))),
  };
  Object.defineProperty(globalThis, KEY, { value: agent });
}

module.exports = { start };
