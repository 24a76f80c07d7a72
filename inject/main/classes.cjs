// Reaches the methods of Electron's native classes.

/**
 * Electron 22 puts them on each instance, and later versions on the prototype.
 * @param {import("./agent.cjs").Agent} agent
 * @param {"Tray" | "Notification"} name
 * @param {string} method Any one of them.
 * @param {(owner: object) => void} visit Gets the prototype, or each new instance.
 */
function eachMethodOwner(agent, name, method, visit) {
  // The `electron` module reads the class from here on first use, and cannot itself be changed.
  const binding = /** @type {any} */ (process)._linkedBinding(`electron_browser_${name.toLowerCase()}`);
  const native = binding[name];
  if (method in native.prototype) return visit(/** @type {any} */ (require("electron"))[name].prototype);
  binding[name] = new Proxy(native, {
    construct(target, args, newTarget) {
      const instance = Reflect.construct(target, args, newTarget);
      agent.guard(visit)(instance);
      return instance;
    },
  });
}

module.exports = { eachMethodOwner };
