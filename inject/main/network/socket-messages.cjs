// Reads the WebSocket messages that pass over an upgraded socket (RFC 6455), whichever library owns it.

const { MESSAGE_BYTES } = require("../../shared/exchange.cjs");
const { bytesOf, observe } = require("./exchange.cjs");

/** @type {Record<number, string>} */
const TYPES = { 1: "text", 2: "binary" };
const INFLATED_BYTES = 1024 * 1024;
const WINDOW_BYTES = 32 * 1024;

/** One direction of a connection. */
class Reader {
  /** @param {(type: string, bytes: Buffer, size: number) => void} onMessage */
  constructor(onMessage) {
    this.onMessage = onMessage;
    /** @type {Buffer} The start of a frame's header. */
    this.rest = Buffer.alloc(0);
    /** @type {{last: boolean, control: boolean, mask?: Buffer, length: number, read: number} | undefined} */
    this.frame = undefined;
    this.message = { type: "", deflated: false, size: 0, pieces: /** @type {Buffer[]} */ ([]) };
    /** @type {Buffer} What earlier messages inflated to, which a compressed one may refer back to. */
    this.history = Buffer.alloc(0);
  }

  /** @param {Buffer} chunk */
  feed(chunk) {
    let bytes = this.rest.length ? Buffer.concat([this.rest, chunk]) : chunk;
    for (;;) {
      if (!this.frame) bytes = bytes.subarray(this.readHeader(bytes));
      const { frame, message } = this;
      if (!frame) break;
      const payload = bytes.subarray(0, frame.length - frame.read);
      bytes = bytes.subarray(payload.length);
      if (!frame.control) {
        const { mask, read } = frame;
        const kept = payload.subarray(
          0,
          Math.max((message.deflated ? INFLATED_BYTES : MESSAGE_BYTES) - message.size, 0),
        );
        if (kept.length)
          message.pieces.push(
            Buffer.from(mask ? kept.map((byte, at) => byte ^ Number(mask[(read + at) & 3])) : kept),
          );
        message.size += payload.length;
      }
      frame.read += payload.length;
      if (frame.read < frame.length) break;
      this.frame = undefined;
      if (frame.last && !frame.control) this.deliver();
    }
    this.rest = Buffer.from(bytes);
  }

  /**
   * @param {Buffer} bytes
   * @returns {number} The length of the header, or 0 until all of it is there.
   */
  readHeader(bytes) {
    if (bytes.length < 2) return 0;
    const [first, second] = [bytes.readUInt8(0), bytes.readUInt8(1)];
    const short = second & 127;
    const maskAt = short === 127 ? 10 : short === 126 ? 4 : 2;
    const end = maskAt + (second & 128 ? 4 : 0);
    if (bytes.length < end) return 0;
    const length = short === 127 ? bytes.readUIntBE(4, 6) : short === 126 ? bytes.readUInt16BE(2) : short;
    const mask = end > maskAt ? Buffer.from(bytes.subarray(maskAt, end)) : undefined;
    const type = TYPES[first & 15];
    if (type) this.message = { type, deflated: Boolean(first & 64), size: 0, pieces: [] };
    this.frame = { last: Boolean(first & 128), control: Boolean(first & 8), mask, length, read: 0 };
    return end;
  }

  deliver() {
    const { type, deflated, size, pieces } = this.message;
    const bytes = Buffer.concat(pieces.splice(0));
    if (!deflated) return this.onMessage(type, bytes, size);
    const zlib = require("node:zlib");
    try {
      const inflated = zlib.inflateRawSync(bytes, {
        dictionary: this.history.length ? this.history : undefined,
        finishFlush: zlib.constants.Z_SYNC_FLUSH,
        maxOutputLength: INFLATED_BYTES,
      });
      this.history = Buffer.concat([this.history, inflated]).subarray(-WINDOW_BYTES);
      this.onMessage(type, inflated, inflated.length);
    } catch {
      this.history = Buffer.alloc(0);
      this.onMessage("compressed", Buffer.alloc(0), size);
    }
  }
}

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("./exchange.cjs").MainExchange} exchange
 * @param {import("node:stream").Duplex} socket
 * @param {Buffer} [head] What came along with the response's headers.
 */
function watchFrames(agent, exchange, socket, head) {
  if (exchange.type !== "websocket") return exchange.close();
  const sent = new Reader((...message) => exchange.message("sent", ...message));
  const received = new Reader((...message) => exchange.message("received", ...message));
  // Undici has put the head back into the socket.
  const early = head ?? (socket.readableLength ? socket.read() : undefined);
  if (early && !head) socket.unshift(early);
  received.feed(bytesOf(early));
  observe(agent, socket, "write", (chunk, encoding) => sent.feed(bytesOf(chunk, encoding)));
  observe(agent, socket, "push", (chunk) => received.feed(bytesOf(chunk)));
  observe(agent, socket, "destroy", (error) => exchange.close(error ?? undefined));
}

module.exports = { watchFrames };
