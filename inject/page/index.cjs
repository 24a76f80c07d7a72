// The page agent's entry point. It runs in every frame's main world, before the first script.

const { evaluate } = require("../shared/evaluate.cjs");
const { asFailure, fail } = require("../shared/fail.cjs");
const { family } = require("./effects/family.cjs");
const { whole } = require("./installing.cjs");

/** @typedef {Record<"notify" | "failed", ((text: string) => void) | undefined>} Bindings Ways to the supervisor. */

/**
 * What a file in features/ exports.
 * @typedef {object} Feature
 * @property {(bindings: Bindings) => void} [install]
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

/** @param {string} name A binding, which the page must not find. */
function take(name) {
  const scope = /** @type {any} */ (globalThis);
  const binding = scope[name];
  delete scope[name];
  return binding;
}

/** @param {Record<string, () => Feature>} features */
function start(features) {
  const bindings = { notify: take("electroscopeNotified"), failed: take("electroscopeFailed") };
  if (KEY in globalThis) return;
  /** @type {NonNullable<Feature["commands"]>} */
  const commands = {};
  /** @type {NonNullable<Feature["selectors"]>} */
  const selectors = {};
  /** @type {string[]} */
  const faults = [];
  /** @type {(what: string, install: () => void) => void} */
  const attempt = (what, install) => {
    try {
      whole(install);
    } catch (error) {
      faults.push(`${what}: ${error}`);
      bindings.failed?.(`${what} ${error}`);
    }
  };
  attempt("console", () => require("../shared/formatter.cjs"));
  for (const [name, load] of Object.entries(features)) {
    attempt(name, () => {
      const feature = load();
      feature.install?.(bindings);
      Object.assign(commands, feature.commands);
      Object.assign(selectors, feature.selectors);
    });
  }
  const agent = {
    selectors: Object.freeze(selectors),
    family,
    // For Playwright: some apps replace these.
    // biome-ignore lint/security/noGlobalEval: it is only kept here
    builtIns: Object.freeze({ eval: globalThis.eval, Map, Set, Node, Text, Element }),
    /**
     * @param {string} name
     * @param {string} args JSON text.
     * @param {Element[]} [elements]
     */
    run: (name, args, elements = []) =>
      reply(() => {
        const command = commands[name];
        if (!command) {
          const hint = "Other page tools still work. A reload installs the page agent anew.";
          return fail("ERROR", "no_agent", `This page cannot serve ${name}. ${faults.join("; ")}`, hint);
        }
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
  Object.defineProperty(globalThis, KEY, { value: Object.freeze(agent) });
}

module.exports = { start };
