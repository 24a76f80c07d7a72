// CDP over a pair of pipes: JSON messages, each ended by a NUL byte.

/**
 * @param {NodeJS.ReadableStream} stream
 * @param {string} separator
 * @param {(text: string) => void} onPiece
 * @returns {() => string} Takes the unfinished piece.
 */
function split(stream, separator, onPiece) {
  let rest = "";
  stream.setEncoding("utf8");
  stream.on("data", (/** @type {string} */ chunk) => {
    const pieces = chunk.split(separator);
    pieces[0] = rest + pieces[0];
    rest = pieces.pop() ?? "";
    for (const piece of pieces) onPiece(piece);
  });
  return () => {
    const taken = rest;
    rest = "";
    return taken;
  };
}

class Pipe {
  /**
   * @param {NodeJS.ReadableStream} input
   * @param {NodeJS.WritableStream} output
   * @param {(text: string) => void} onMessage
   * @param {() => void} [onClose]
   */
  constructor(input, output, onMessage, onClose = () => {}) {
    this.output = output;
    split(input, "\0", onMessage);
    input.on("close", onClose);
    input.on("error", () => {});
    output.on("error", () => {});
  }

  /** @param {string} text */
  send(text) {
    this.output.write(`${text}\0`);
  }
}

module.exports = { Pipe, split };
