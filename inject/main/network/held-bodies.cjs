// Keeps the bulk of main's large bodies until the controller takes it. Encoding and sending it as it
// comes would slow the app's own transfer, on the app's own thread.

const { appendFileSync } = require("node:fs");
const path = require("node:path");
const { now } = require("../../shared/clock.cjs");
const { LARGE_BYTES } = require("../../shared/exchange.cjs");
const { scratchOf } = require("../../shared/standing.cjs");

/** The controller keeps no more than this either. */
const HELD_BYTES = 48 * 1024 * 1024;

/** @typedef {import("../../shared/exchange.cjs").Piece} Piece */

class HeldBodies {
  /** @type {Piece[]} Oldest first. */
  #pieces = [];
  #bytes = 0;
  #lastAt = 0;

  /** @param {import("../agent.cjs").Agent} agent */
  constructor(agent) {
    this.agent = agent;
    agent.command("network.held", ({ bytes, quietMs }) => this.#send(bytes, quietMs));
    // A socket takes only part of so much at once, and no later turn comes.
    agent.listen(process, "exit", () => {
      const file = path.join(scratchOf(agent.options), "held-bodies");
      while (this.#bytes) appendFileSync(file, `${JSON.stringify(encoded(this.#take()))}\n`);
    });
    agent.onDetach(() => {
      while (this.#bytes) this.#take();
    });
  }

  /**
   * @param {Piece} piece
   * @returns {boolean} Whether it is held. The start of a body is not.
   */
  hold(piece) {
    if (piece.offset < LARGE_BYTES || !this.agent.attached) return false;
    if (!this.#pieces.length) this.agent.emit("request.held");
    // A copy, since the app may change its own.
    this.#pieces.push({ ...piece, bytes: Buffer.from(piece.bytes) });
    this.#bytes += piece.bytes.length;
    this.#lastAt = now();
    while (this.#bytes > HELD_BYTES) this.#take();
    return true;
  }

  #take() {
    const piece = /** @type {Piece} */ (this.#pieces.shift());
    this.#bytes -= piece.bytes.length;
    return piece;
  }

  /**
   * @param {number} bytes
   * @param {number} quietMs
   * @returns {"busy" | "more" | "done"}
   */
  #send(bytes, quietMs) {
    if (this.#pieces.length && quietMs && now() - this.#lastAt < quietMs) return "busy";
    const left = Math.max(this.#bytes - bytes, 0);
    while (this.#bytes > left) this.agent.emit("request.data", encoded(this.#take()));
    return left ? "more" : "done";
  }
}

/** @param {Piece} piece */
function encoded({ bytes, ...rest }) {
  return { ...rest, data: bytes.toString("base64") };
}

exports.HeldBodies = HeldBodies;
