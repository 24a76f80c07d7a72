// Reports IPC messages and their answers to the controller.
//
// In a flood, each message wakes main with cold caches, and encoding them one by one would cost as much as
// the IPC itself. So a flood is held for a moment, and a call then travels together with its answer.

const { now } = require("../shared/clock.cjs");
const { state } = require("./cause.cjs");

const { setTimeout, clearTimeout } = globalThis;
const HOLD_MS = 20;
/** More messages than this in one burst are a flood. */
const FLOOD_MESSAGES = 50;
const BURST_MS = 500;

/**
 * @typedef {object} Message
 * @property {number} t
 * @property {number | undefined} windowId
 * @property {string} type
 * @property {"to_main" | "to_renderer"} direction
 * @property {string} channel
 * @property {unknown} args
 * @property {number | undefined} cause
 * @property {boolean} [injected]
 * @property {number} [id]
 * @property {unknown} [result]
 * @property {string} [error]
 * @property {number} [durationMs]
 */

class Messages {
  /** @type {Message[]} */
  #held = [];
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #lastId = 0;
  #lastSentId = 0;
  #burstStart = 0;
  #burst = 0;
  #agent;

  /** @param {import("./agent.cjs").Agent} agent */
  constructor(agent) {
    this.#agent = agent;
    agent.command("sync", () => this.#flush());
    agent.listen(process, "exit", () => this.#flush());
  }

  /** @param {Message} message */
  add(message) {
    message.id = ++this.#lastId;
    if (message.t - this.#burstStart > BURST_MS) {
      this.#burstStart = message.t;
      this.#burst = 0;
    }
    this.#held.push(message);
    // An action's effects are read without a `sync`.
    if (++this.#burst <= FLOOD_MESSAGES || state.id) this.#emit();
    else this.#timer ??= setTimeout(() => this.#flush(), HOLD_MS).unref();
  }

  /**
   * @param {Message} message
   * @param {unknown} result
   * @param {string} [error]
   */
  answer(message, result, error) {
    const durationMs = now() - message.t;
    const { id = 0 } = message;
    if (id <= this.#lastSentId) return this.#agent.emit("ipc.answer", { id, result, error, durationMs });
    message.result = result;
    message.error = error;
    message.durationMs = durationMs;
  }

  #emit() {
    for (const message of this.#held.splice(0)) this.#agent.emit("ipc", message, "ipc");
    this.#lastSentId = this.#lastId;
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#emit();
    this.#agent.flush();
  }
}

exports.Messages = Messages;
