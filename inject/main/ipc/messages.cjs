// Reports IPC messages and their answers to the controller.

const { types } = require("node:util");
const { now } = require("../../shared/clock.cjs");
const { toJson } = require("../../shared/values.cjs");

const LIMITS = { depth: 6, items: 50, total: 300, chars: 2000 };
/** How many values of an answer are looked at for one that cannot be cloned. */
const CLONE_CHECKS = 10_000;

/** @typedef {Omit<import("../../protocol").IpcSent, "id"> & {t: number, id?: number}} Message */

/** @param {unknown} value */
function isSmall(value) {
  if (typeof value === "string") return value.length <= LIMITS.chars;
  return value === null || typeof value === "boolean" || Number.isFinite(value);
}

/** @type {(value: unknown) => any} */
const shown = (value) => (isSmall(value) ? value : toJson(value, LIMITS));

/**
 * A short cut past `toJson` for the flat data that floods consist of.
 * @param {any[]} args From a window, so they have no getters.
 */
function received(args) {
  if (args.length > 8) return shown(args);
  return args.map((value) => {
    const values = value?.constructor === Object ? Object.values(value) : undefined;
    return values && values.length <= LIMITS.items && values.every(isSmall) ? value : shown(value);
  });
}

/**
 * Electron tells nobody that it could not send a handler's result. A trial clone would run its getters.
 * @param {unknown} result
 */
function isUnclonable(result) {
  /** @type {Set<any>} Grows while it is walked. */
  const values = new Set([result]);
  let room = CLONE_CHECKS;
  for (const value of values) {
    if (typeof value === "function" || typeof value === "symbol") return true;
    if (typeof value !== "object" || value === null) continue;
    if (types.isProxy(value) || types.isPromise(value) || types.isWeakMap(value)) return true;
    // These travel without their properties.
    if (ArrayBuffer.isView(value) || types.isNativeError(value) || types.isDate(value)) continue;
    if (value.constructor?.name === "NativeImage") continue;
    const listed = Array.isArray(value) || types.isMap(value) || types.isSet(value);
    for (const key of listed ? value.keys() : Object.keys(value)) {
      if (--room < 0) break;
      if (types.isMap(value)) values.add(value.get(key));
      else values.add(types.isSet(value) ? key : Object.getOwnPropertyDescriptor(value, String(key))?.value);
    }
  }
  return false;
}

class Messages {
  #lastId = 0;
  #agent;

  /** @param {import("../agent.cjs").Agent} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /** @param {Message} message */
  add(message) {
    this.#agent.emit("ipc", Object.assign(message, { id: ++this.#lastId }), "ipc");
    // Its handler may hang or crash main.
    if (message.direction === "to_main") this.#agent.flush();
  }

  /**
   * @param {Message} message
   * @param {unknown} result
   */
  answer({ id = 0, t }, result) {
    this.#agent.emit("ipc.answer", { id, result: shown(result), durationMs: now() - t });
  }

  /**
   * @param {Message} message
   * @param {unknown} error
   */
  refuse({ id = 0, t }, error) {
    this.#agent.emit("ipc.answer", { id, error: String(error), durationMs: now() - t });
  }
}

exports.Messages = Messages;
exports.isUnclonable = isUnclonable;
exports.received = received;
exports.shown = shown;
