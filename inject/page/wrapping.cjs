// Puts our code in the way of the browser's own methods.

const { onFailure } = require("./installing.cjs");

/**
 * Put `around` in the way of a method, getter or setter, keeping its name, length and flags.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, receiver: any, args: any[]) => unknown} around
 * @param {"value" | "get" | "set"} [part]
 * @returns {() => void} Takes it out again. One that the app has wrapped in turn stays.
 */
function wrap(owner, name, around, part = "value") {
  const own = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (typeof own?.[part] !== "function" || !own.configurable) return () => {};
  const proxy = new Proxy(own[part], { apply: around });
  Object.defineProperty(owner, name, { ...own, [part]: proxy });
  const undo = () => {
    if (Object.getOwnPropertyDescriptor(owner, name)?.[part] === proxy)
      Reflect.defineProperty(owner, name, own);
  };
  onFailure(undo);
  return undo;
}

/**
 * @param {Record<string, string>} table Method names by interface.
 * @param {(original: Function, receiver: any, args: any[]) => unknown} around
 * @param {"value" | "get" | "set"} [part]
 * @returns {() => void} Undoes it.
 */
function wrapAll(table, around, part) {
  const undos = Object.entries(table).flatMap(([type, names]) => {
    const owner = type === "window" ? globalThis : /** @type {any} */ (globalThis)[type]?.prototype;
    return names.split(" ").map((name) => wrap(owner, name, around, part));
  });
  return () => {
    for (const undo of undos) undo();
  };
}

module.exports = { wrapAll };
