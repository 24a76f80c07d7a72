// Collects the numbers in React props and state around a handle: a size, or the limit on it, is among them.

const { TAG, componentsAround, nameOf } = require("../components/react/fibers.cjs");
const { handleOf } = require("../components/react/handles.cjs");
const { STATEFUL, contextsOf, hooksOf } = require("../components/react/hooks.cjs");

/** @typedef {{component: string, source: "prop" | "state", path: string, value: number, unit: string}} Reading */

const MAX_COMPONENTS = 12;
const MAX_KEYS = 24;
const LENGTH = /^(-?\d+(?:\.\d+)?)(px|%)?$/;

/**
 * @param {unknown} value
 * @param {string} path
 * @param {number} depth
 * @returns {{path: string, value: number, unit: string}[]}
 */
function flatten(value, path, depth) {
  if (typeof value === "number") return Number.isFinite(value) ? [{ path, value, unit: "" }] : [];
  const length = typeof value === "string" && LENGTH.exec(value);
  if (length) return [{ path, value: Number(length[1]), unit: length[2] ?? "" }];
  if (!value || depth === 0 || typeof value !== "object" || "$$typeof" in value) return [];
  const isList = Array.isArray(value);
  if (!isList && Object.getPrototypeOf(value) !== Object.prototype) return [];
  // Descriptors, so that no getter of the app's runs.
  const keys = Object.keys(isList ? value.slice(0, MAX_KEYS) : value).slice(0, MAX_KEYS);
  return keys.flatMap((key) => {
    const step = isList ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    return flatten(Object.getOwnPropertyDescriptor(value, key)?.value, step, depth - 1);
  });
}

/**
 * @param {Element[]} elements
 * @returns {Map<string, Reading>} By a key that is the same before and after a render.
 */
function numbersAround(elements) {
  const readings = new Map();
  for (const fiber of new Set(
    elements.flatMap((element) => componentsAround(element).slice(0, MAX_COMPONENTS)),
  )) {
    const hooks = hooksOf(fiber).filter(({ kind }) => STATEFUL.has(kind));
    const sources = {
      prop: flatten(fiber.memoizedProps, "", 2),
      state: [
        ...(fiber.tag === TAG.class ? flatten(fiber.memoizedState, "", 3) : []),
        ...hooks.flatMap(({ index, value }) => flatten(value, `hooks[${index}]`, 2)),
        ...contextsOf(fiber).flatMap(({ name, value }) => flatten(value, name, 1)),
      ],
    };
    for (const [source, found] of Object.entries(sources)) {
      for (const reading of found) {
        readings.set(`${handleOf(fiber)} ${source} ${reading.path}`, {
          component: nameOf(fiber),
          source,
          ...reading,
        });
      }
    }
  }
  return readings;
}

module.exports = { numbersAround };
