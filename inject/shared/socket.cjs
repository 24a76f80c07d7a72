// The least of a WebSocket client that talks to our own controller, or to Node's inspector.
//
// Electron 22 to 27 have no WebSocket in main, and the later built-in one writes asynchronously,
// which loses the last events of a process that exits. A plain socket writes at once.

const net = require("node:net");

const TEXT = 1;
const CLOSE = 8;
// Any 16 bytes do: the key guards against caching proxies, and the token is the secret.
const KEY = Buffer.alloc(16).toString("base64");

class Socket {
  /**
   * @param {{port: number, token: string}} address
   * @param {string} path
   * @param {(text: string) => void} onText
   * @param {() => void} onClose
   */
  constructor({ port, token }, path, onText, onClose) {
    this.onText = onText;
    /** @type {Buffer[] | null} Frames that wait for the handshake. */
    this.early = [];
    this.earlyBytes = 0;
    /** @type {Buffer[]} */
    this.chunks = [];
    this.have = 0;
    this.need = 2;
    this.tcp = net.connect({ port, host: "127.0.0.1", noDelay: true });
    this.tcp.on("data", (chunk) => this.read(/** @type {Buffer} */ (chunk)));
    this.tcp.on("error", () => {});
    this.tcp.on("close", onClose);
    this.tcp.write(
      `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nAuthorization: Bearer ${token}\r\n` +
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
        `Sec-WebSocket-Key: ${KEY}\r\n\r\n`,
    );
  }

  /** @returns {number} Bytes that the controller has not taken yet. */
  backlog() {
    return this.earlyBytes + this.tcp.writableLength;
  }

  /** @param {string} text */
  send(text) {
    if (this.tcp.destroyed) return;
    const size = Buffer.byteLength(text);
    const extended = size < 126 ? 0 : size < 65536 ? 2 : 8;
    const start = 2 + extended + 4;
    // The masking key stays zero: masking guards proxies, and there is none on loopback.
    const frame = Buffer.allocUnsafe(start + size).fill(0, 0, start);
    frame[0] = 0x80 | TEXT;
    frame[1] = 0x80 | (extended === 0 ? size : extended === 2 ? 126 : 127);
    if (extended === 2) frame.writeUInt16BE(size, 2);
    if (extended === 8) frame.writeUIntBE(size, 4, 6);
    frame.write(text, start);
    if (this.early) {
      this.early.push(frame);
      this.earlyBytes += frame.length;
    } else this.tcp.write(frame);
  }

  /** @param {Buffer} chunk */
  read(chunk) {
    this.chunks.push(chunk);
    this.have += chunk.length;
    if (this.have < this.need) return;
    /** @type {Buffer} */
    let rest = Buffer.concat(this.chunks);
    if (this.early) {
      const end = rest.indexOf("\r\n\r\n");
      if (end < 0) return;
      if (!rest.toString("latin1", 0, 12).endsWith("101")) return void this.tcp.destroy();
      for (const frame of this.early) this.tcp.write(frame);
      this.early = null;
      this.earlyBytes = 0;
      rest = rest.subarray(end + 4);
    }
    for (;;) {
      const short = rest.length < 2 ? 0 : rest.readUInt8(1) & 0x7f;
      const start = short < 126 ? 2 : short === 126 ? 4 : 10;
      this.need = start;
      if (rest.length < start) break;
      this.need += short < 126 ? short : short === 126 ? rest.readUInt16BE(2) : rest.readUIntBE(4, 6);
      if (rest.length < this.need) break;
      const opcode = rest.readUInt8(0) & 0x0f;
      if (opcode === CLOSE) this.tcp.destroy();
      if (opcode === TEXT) this.onText(rest.toString("utf8", start, this.need));
      rest = rest.subarray(this.need);
    }
    this.chunks = [rest];
    this.have = rest.length;
  }
}

exports.Socket = Socket;
