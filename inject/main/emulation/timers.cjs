// Finds the timers that were set without the emulated clock. They are looked up in the heap when they are
// needed, so that nothing has to watch `setTimeout` until then.

const { Session } = require("node:inspector");

const KEY = "electroscope.timers";

/**
 * @param {object} prototype
 * @returns {any[]}
 */
function instancesOf(prototype) {
  const session = new Session();
  /** @type {(method: string, params: object) => any} A session of this thread answers at once. */
  function ask(method, params) {
    let answer;
    session.post(method, params, (_error, result) => {
      answer = result;
    });
    return answer;
  }
  const slot = `globalThis[Symbol.for("${KEY}")]`;
  Reflect.set(globalThis, Symbol.for(KEY), prototype);
  session.connect();
  try {
    const prototypeObjectId = ask("Runtime.evaluate", { expression: slot }).result.objectId;
    const { objectId } = ask("Runtime.queryObjects", { prototypeObjectId }).objects;
    ask("Runtime.callFunctionOn", { objectId, functionDeclaration: `function () { ${slot} = this }` });
    return Reflect.get(globalThis, Symbol.for(KEY));
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(KEY));
    session.disconnect();
  }
}

/** @param {any} handle Whether it is the agent's, or a socket's idle timeout. */
const isNotTheApps = (handle) =>
  handle[Symbol.for("electroscope")] ||
  (!handle.hasRef() && /^bound (_onTimeout)?$/.test(handle._onTimeout.name));

/** @returns {import("../../shared/emulated-clock.cjs").Earlier[]} */
function pendingTimers() {
  /** @type {any} */
  const newest = setTimeout(() => {}).unref();
  const origin = Date.now() - newest._idleStart;
  return instancesOf(Object.getPrototypeOf(newest))
    .filter((handle) => handle._onTimeout && !handle._destroyed && !isNotTheApps(handle))
    .map((handle) => {
      const callback = handle._onTimeout;
      return {
        id: handle,
        delay: handle._idleTimeout,
        repeats: Boolean(handle._repeat),
        due: origin + handle._idleStart + handle._idleTimeout,
        get call() {
          return () => Reflect.apply(callback, handle, handle._timerArgs ?? []);
        },
        set call(instead) {
          handle._onTimeout = instead;
        },
        isOver: () => handle._destroyed,
      };
    });
}

module.exports = { pendingTimers };
