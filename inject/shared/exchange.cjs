// Reports one request and its response, piece by piece, in the same words from every process.

const BODY_BYTES = 16 * 1024 * 1024;
/** Beyond this, copying a body as it comes is felt by the app. */
const LARGE_BYTES = 1024 * 1024;
const PIECE_BYTES = 512 * 1024;
const MESSAGE_BYTES = 64 * 1024;
// Losses under this name are not shown as lost rows: the row itself says what it lacks.
const DETAIL = "network detail";
const PROCESS = `${process.pid}.${require("node:worker_threads").threadId}`;

let count = 0;

/** @typedef {import("../wire").Emit} Emit */
/** @typedef {import("../protocol").Events} Events */
/**
 * @template {keyof Events} N
 * @typedef {Omit<Events[N], "key">} Fields
 */
/** @typedef {"request" | "response"} Side */
/** @typedef {{key: string, side: Side, offset: number, bytes: Buffer, size: number}} Piece */

/**
 * @param {any} headers An object, whose values may be lists or hold several lines, or a flat list
 *   of names and values.
 * @returns {string} One `name: value` a line.
 */
function headerText(headers) {
  let text = "";
  if (Array.isArray(headers)) {
    for (let at = 0; at < headers.length; at += 2) text += `${headers[at]}: ${headers[at + 1]}\n`;
    return text;
  }
  for (const name in headers) {
    const value = headers[name];
    for (const line of Array.isArray(value) ? value : String(value).split("\n")) text += `${name}: ${line}\n`;
  }
  return text;
}

/**
 * @param {string} text As from `headerText`.
 * @param {string} name
 * @returns {string | undefined}
 */
function headerIn(text, name) {
  return new RegExp(`^${name}: (.*)`, "im").exec(text)?.[1];
}

class Exchange {
  /**
   * @param {Emit} emit
   * @param {Fields<"request.start">} start
   * @param {string} [targetId] The page that it belongs to.
   */
  constructor(emit, start, targetId) {
    this.emit = emit;
    this.targetId = targetId;
    this.key = `${PROCESS}.${++count}`;
    this.type = start.type;
    this.ended = false;
    this.sizes = { request: 0, response: 0 };
    this.limits = { request: BODY_BYTES, response: BODY_BYTES };
    this.report("request.start", start, "network");
  }

  /**
   * @template {keyof Events & `request.${string}`} N
   * @param {N} event
   * @param {Fields<N>} data
   * @param {string} [countAs]
   */
  report(event, data, countAs) {
    // Events of a page wait until it is identified; with `targetId` on each, they stay in order.
    this.emit(event, /** @type {Events[N]} */ ({ key: this.key, targetId: this.targetId, ...data }), countAs);
  }

  /** @param {Fields<"request.update">} fields */
  update(fields) {
    this.report("request.update", fields, DETAIL);
  }

  /**
   * Add to a body. What goes beyond the limit is only counted.
   * @param {Side} side
   * @param {Buffer} bytes
   */
  data(side, bytes) {
    const start = this.sizes[side];
    const size = start + bytes.length;
    const kept = Math.min(bytes.length, this.limits[side] - start);
    this.sizes[side] = size;
    for (let at = 0; at < kept; at += PIECE_BYTES) {
      const part = bytes.subarray(at, Math.min(at + PIECE_BYTES, kept));
      this.send({ key: this.key, side, offset: start + at, bytes: part, size });
    }
  }

  /** @param {Piece} piece */
  send({ side, offset, bytes, size }) {
    this.report("request.data", { side, offset, data: bytes.toString("base64"), size }, DETAIL);
  }

  /**
   * Of a response that is going to be over the limit anyway, only the start is kept.
   * @param {number} length What its headers promise.
   */
  expect(length) {
    if (length > BODY_BYTES) this.limits.response = LARGE_BYTES;
  }

  /**
   * A message of a WebSocket or an event source.
   * @param {"sent" | "received"} direction
   * @param {string} type `text`, `binary`, `close`, or the name of a server-sent event.
   * @param {Buffer} bytes
   * @param {number} [size] Where `bytes` is only its start.
   */
  message(direction, type, bytes, size = bytes.length) {
    const data = bytes.toString(type === "binary" ? "base64" : "utf8", 0, MESSAGE_BYTES);
    const truncated = size > MESSAGE_BYTES || undefined;
    this.report("request.message", { direction, type, data, bytes: size, truncated }, DETAIL);
  }

  /** @param {Fields<"request.end">} [fields] */
  end(fields) {
    if (this.ended) return;
    this.ended = true;
    this.report("request.end", { sizes: this.sizes, ...fields });
  }
}

exports.BODY_BYTES = BODY_BYTES;
exports.LARGE_BYTES = LARGE_BYTES;
exports.MESSAGE_BYTES = MESSAGE_BYTES;
exports.Exchange = Exchange;
exports.headerIn = headerIn;
exports.headerText = headerText;
