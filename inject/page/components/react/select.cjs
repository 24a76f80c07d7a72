// The `react=` selector: `Name`, then any number of `[prop]` or `[prop=value]` filters.

const { fail } = require("../../../shared/fail.cjs");
const { isComponent, keyOf, nameOf, walk } = require("./fibers.cjs");
const { mountedRoots } = require("./roots.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */

// Bundlers turn the second of two like names, as in `const Row = memo(function Row…)`, into Row2 or Row$1.
const RENAMED = /([2-9]|\$\d+)$/;
const FILTER = /\[\s*([\w$.-]+)\s*(?:=\s*(?:"([^"]*)"|'([^']*)'|([^\]]*?))\s*)?\]/g;

/**
 * @param {string} body
 * @returns {{name: string, fits: (fiber: Fiber) => boolean}}
 */
function parse(body) {
  const name = body.replace(FILTER, "").trim();
  if (!name || /[[\]]/.test(name)) {
    const hint = 'Write react=Name or react=Name[prop="value"].';
    fail("BAD_ARGUMENT", "bad_selector", `react=${body} is not a valid selector.`, hint);
  }
  const filters = [...body.matchAll(FILTER)].map(([, path, ...forms]) => ({
    path: path.split("."),
    text: forms.find((form) => form !== undefined),
  }));
  const fits = (/** @type {Fiber} */ fiber) =>
    filters.every(({ path, text }) => {
      const key = keyOf(fiber);
      const value = path.reduce((at, step) => at?.[step], { ...fiber.memoizedProps, key });
      return text === undefined ? Boolean(value) : Object(value) !== value && String(value) === text;
    });
  return { name, fits };
}

/**
 * The mounted components that a selector's body names, in tree order.
 * @param {string} body
 * @returns {Fiber[]}
 */
function componentsMatching(body) {
  const { name, fits } = parse(body);
  /** @type {Fiber[]} */
  const found = [];
  for (const top of mountedRoots()) {
    walk(top, (fiber) => {
      if (isComponent(fiber) && (nameOf(fiber) === name || nameOf(fiber).replace(RENAMED, "") === name))
        found.push(fiber);
      return true;
    });
  }
  const exact = found.filter((fiber) => nameOf(fiber) === name);
  return (exact.length ? exact : found).filter(fits);
}

module.exports = { componentsMatching };
