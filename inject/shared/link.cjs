// The link to the controller: batched events one way, commands the other.

const { appendFileSync } = require("node:fs");
const { now } = require("./clock.cjs");
const { asFailure, fail } = require("./fail.cjs");
const { Socket } = require("./socket.cjs");

const BATCH_MS = 4;
const BATCH_BYTES = 64 * 1024;
const BACKLOG_BYTES = 32 * 1024 * 1024;

const { setTimeout } = globalThis;
const { stringify, parse } = JSON;

/**
 * @typedef {object} Address
 * @property {number} port
 * @property {string} token
 * @property {string} [spool] A file that takes the events until the link is open. Opening takes turns of the
 *   event loop, which a process that ends or blocks in its first task never has.
 */
/** @typedef {Record<string, (params: any) => unknown>} Commands */

class Link {
  /**
   * @param {Address} address
   * @param {string} role
   * @param {() => void} onClose
   */
  constructor(address, role, onClose) {
    /** @type {Commands} */
    this.commands = { sync: () => null };
    /** @type {string[]} */
    this.queue = [];
    this.queued = 0;
    /** @type {Record<string, number>} */
    this.lost = {};
    /** @type {NodeJS.Timeout | undefined} */
    this.timer = undefined;
    this.spool = address.spool;
    this.socket = new Socket(address, `/${role}`, (text) => this.serve(parse(text)), onClose);
  }

  /** @type {import("../wire").Serve<import("../protocol").RelayCommands>} */
  command(name, handler) {
    this.commands[name] = handler;
  }

  /**
   * Report an event. When the controller has fallen far behind, a loss is counted instead, so
   * that the app's memory does not grow with the queue.
   * @type {import("../wire").Emit}
   */
  emit(event, data, countAs) {
    if (countAs && this.socket.backlog() > BACKLOG_BYTES) {
      this.lost[countAs] = (this.lost[countAs] ?? 0) + 1;
    } else {
      const text = stringify({ event, t: now(), ...data });
      this.queue.push(text);
      this.queued += text.length;
    }
    if (this.queued > BATCH_BYTES) this.flush();
    else this.timer ??= setTimeout(() => this.#onTimer(), BATCH_MS).unref();
  }

  /** An earlier flush lets the timer run out: to set one anew costs as much as a small event. */
  #onTimer() {
    this.timer = undefined;
    this.flush();
  }

  flush() {
    for (const [kind, count] of Object.entries(this.lost)) {
      this.queue.push(stringify({ event: "dropped", t: now(), kind, count }));
    }
    if (this.queue.length) this.#send(`{"events":[${this.queue.join(",")}]}`);
    this.queue = [];
    this.queued = 0;
    this.lost = {};
  }

  /** @param {string} batch */
  #send(batch) {
    if (!this.spool || !this.socket.early) return this.socket.send(batch);
    this.socket.earlyBytes += batch.length;
    try {
      appendFileSync(this.spool, `${batch}\n`);
    } catch {
      // The folder goes with the controller.
    }
  }

  /** @param {{id: number, method: string, params: unknown}} request */
  async serve({ id, method, params }) {
    let reply;
    try {
      const command = this.commands[method];
      if (!command) {
        const hint = "The notes of start_app say which probe could not be installed, and why.";
        return fail("ERROR", "no_agent", `The agent cannot serve ${method} in this Electron.`, hint);
      }
      reply = stringify({ id, result: (await command(params)) ?? null });
    } catch (error) {
      reply = stringify({ id, failure: asFailure(error) });
    }
    // A reply never overtakes the events that came before it.
    this.flush();
    this.socket.send(reply);
  }
}

exports.Link = Link;
