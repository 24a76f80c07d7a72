// An exchange of main's or a utility's: Node hands over bodies as they were on the wire, and errors as objects.

const { now } = require("../../shared/clock.cjs");
const { BODY_BYTES, Exchange, headerIn } = require("../../shared/exchange.cjs");
const { stamp } = require("../effects/cause.cjs");

/**
 * @param {any} chunk Anything that a stream takes.
 * @param {any} [encoding]
 * @returns {Buffer}
 */
function bytesOf(chunk, encoding) {
  if (typeof chunk === "string") return Buffer.from(chunk, Buffer.isEncoding(encoding) ? encoding : "utf8");
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return chunk?.byteLength ? Buffer.from(chunk) : Buffer.alloc(0);
}

/**
 * Have `observer` see the arguments of each call of an object's method, if it has that method.
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {any} owner
 * @param {string} name
 * @param {(...args: any[]) => void} observer
 */
function observe(agent, owner, name, observer) {
  if (typeof owner[name] !== "function") return;
  const guarded = agent.guard(observer);
  agent.wrap(owner, name, (method, receiver, args) => {
    guarded(...args);
    return Reflect.apply(method, receiver, args);
  });
}

/**
 * @param {any} error
 * @returns {string}
 */
function describe(error) {
  // A name with several addresses fails with an AggregateError that has no message.
  const message = String(error?.message || error?.errors?.[0]?.message || error);
  return typeof error?.code === "string" && !message.includes(error.code)
    ? `${message} (${error.code})`
    : message;
}

/**
 * @param {string} encoding
 * @param {Buffer} first The first bytes: servers send "deflate" both with and without its header.
 * @returns {import("node:stream").Transform | undefined}
 */
function decoderFor(encoding, first) {
  const zlib = require("node:zlib");
  if (encoding === "gzip" || encoding === "x-gzip") return zlib.createGunzip();
  if (encoding === "deflate")
    return (Number(first[0]) & 15) === 8 ? zlib.createInflate() : zlib.createInflateRaw();
  if (encoding === "br") return zlib.createBrotliDecompress();
  return encoding === "zstd" ? zlib.createZstdDecompress?.() : undefined;
}

class MainExchange extends Exchange {
  /** @type {import("./held-bodies.cjs").HeldBodies | undefined} Only main's: a utility may be killed. */
  static held;
  /** @type {string | undefined} */
  #encoding;
  /** @type {import("node:stream").Transform | undefined} */
  #decoder;
  #closing = false;

  /**
   * @param {import("../../utility/agent.cjs").AnyAgent} agent
   * @param {Omit<import("../../protocol").RequestStart, "key" | "source"> & {source?: "renderer" | "main"}} start
   */
  constructor(agent, start) {
    super(agent.emit, { source: "main", .../** @type {object} */ ({ t: stamp() }), ...start });
  }

  /**
   * @param {Omit<import("../../protocol").RequestUpdate, "key"> & {responseHeaders: string}} head
   * @param {boolean} [decoded] Whether the body will come with its compression undone.
   */
  respond(head, decoded) {
    if (!decoded) this.#encoding = headerIn(head.responseHeaders, "content-encoding")?.toLowerCase();
    this.expect(Number(headerIn(head.responseHeaders, "content-length")));
    this.update(head);
  }

  /**
   * @override
   * @param {import("../../shared/exchange.cjs").Piece} piece
   */
  send(piece) {
    if (!MainExchange.held?.hold(piece)) super.send(piece);
  }

  /** @param {Buffer} bytes Of the response's body. */
  receive(bytes) {
    if (this.#encoding && bytes.length) {
      this.#decoder = decoderFor(this.#encoding, bytes);
      this.#encoding = undefined;
      this.#decoder?.on("error", () =>
        this.update({ note: "The body could not be decompressed to its end." }),
      );
      this.#decoder?.on("data", (piece) => {
        this.data("response", piece);
        if (this.sizes.response > BODY_BYTES) this.#decoder?.destroy();
      });
    }
    if (!this.#decoder) this.data("response", bytes);
    // A copy, since the app may change its own before zlib's thread has read it.
    else if (this.#decoder.writable) this.#decoder.write(Buffer.from(bytes));
  }

  /** @param {unknown} [error] */
  close(error) {
    if (this.#closing) return;
    this.#closing = true;
    const fields = { t: now(), error: error === undefined ? undefined : describe(error) };
    if (!this.#decoder || this.#decoder.destroyed) this.end(fields);
    else this.#decoder.on("close", () => this.end(fields)).end();
  }
}

exports.MainExchange = MainExchange;
exports.bytesOf = bytesOf;
exports.observe = observe;
