// Reaches the methods of Electron's classes, which lie on a prototype or on each instance, by class and version.

const { EventEmitter } = require("node:events");
const electron = require("electron");
const { nativeModule } = require("./versions.cjs");

/**
 * For a class that the app constructs itself. Electron 22 puts its methods on each instance.
 * @param {import("./agent.cjs").Agent} agent
 * @param {"Tray" | "Notification"} name
 * @param {string} method Any one of them.
 * @param {(owner: object) => void} visit Gets the prototype, or each new instance.
 */
function eachMethodOwner(agent, name, method, visit) {
  // The `electron` module reads the class from here on first use, and cannot itself be changed.
  const source = nativeModule(name);
  if (!source?.[name] || method in source[name].prototype) return visit(electron[name].prototype);
  source[name] = new Proxy(source[name], {
    construct(target, args, newTarget) {
      const instance = Reflect.construct(target, args, newTarget);
      agent.guard(visit)(instance);
      return instance;
    },
  });
}

/**
 * For a class that is reached only through its instances, which may each have the method as their own.
 * @param {import("./agent.cjs").Agent} agent
 * @param {string} name
 * @param {Parameters<typeof agent.wrap>[2]} around
 * @returns {(instance: any) => void} Wraps the method of that instance's class, unless that is done.
 */
function methodWrapper(agent, name, around) {
  const standIns = new WeakSet();
  return (instance) => {
    if (standIns.has(instance[name])) return;
    const inherited = Object.getPrototypeOf(instance);
    const classless = inherited === EventEmitter.prototype || inherited === Object.prototype;
    const owner = classless || Object.hasOwn(instance, name) ? instance : inherited;
    agent.wrap(owner, name, around);
    standIns.add(owner[name]);
  };
}

module.exports = { eachMethodOwner, methodWrapper };
