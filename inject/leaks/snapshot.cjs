// Reads a V8 heap snapshot into typed arrays, a piece at a time. As JSON it would take seven times its size.

const fs = require("node:fs");

const PIECE_BYTES = 1 << 22;
const [QUOTE, BACKSLASH, CLOSE, ZERO, NINE] = [34, 92, 93, 48, 57];

class Reader {
  piece = Buffer.alloc(PIECE_BYTES);
  at = 0;
  end = 0;
  read = 0;

  /** @param {string} file */
  constructor(file) {
    this.fd = fs.openSync(file, "r");
  }

  refill() {
    this.end = fs.readSync(this.fd, this.piece);
    if (!this.end) throw new Error("The snapshot is cut short");
    this.read += this.end;
    this.at = 0;
  }

  /** @param {string} mark */
  until(mark) {
    let text = "";
    while (!text.endsWith(mark)) {
      if (this.at === this.end) this.refill();
      text += String.fromCharCode(this.piece[this.at++]);
    }
    return text.slice(0, -mark.length);
  }

  /** @param {(Uint8Array | Uint32Array | number[] | undefined)[]} columns Take the numbers of a list in turn. */
  table(columns) {
    let [column, row, value] = [0, 0, -1];
    for (;;) {
      if (this.at === this.end) this.refill();
      const { piece, end } = this;
      for (let at = this.at; at < end; at++) {
        const byte = piece[at];
        if (byte >= ZERO && byte <= NINE) {
          value = (value < 0 ? 0 : value * 10) + byte - ZERO;
          continue;
        }
        if (value >= 0) {
          const list = columns[column];
          if (list) list[row] = value;
          value = -1;
          if (++column === columns.length) {
            column = 0;
            row++;
          }
        }
        if (byte === CLOSE) {
          this.at = at + 1;
          return;
        }
      }
      this.at = end;
    }
  }

  /** @returns {(index: number) => string} The rest of the file, a list of strings. */
  strings() {
    const from = this.read - this.end + this.at;
    const bytes = Buffer.alloc(fs.fstatSync(this.fd).size - from);
    fs.readSync(this.fd, bytes, 0, bytes.length, from);
    /** @type {number[]} */
    const starts = [];
    for (let at = bytes.indexOf(QUOTE); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
      starts.push(at++);
      while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
    }
    return (index) => {
      const end = bytes.lastIndexOf(QUOTE, (starts[index + 1] ?? bytes.length) - 1);
      return JSON.parse(bytes.toString("utf8", starts[index], end + 1));
    };
  }
}

/** @param {string} file */
function readSnapshot(file) {
  const reader = new Reader(file);
  const header = JSON.parse(`${reader.until('"nodes":[').replace(/,\s*$/, "")}}`).snapshot;
  const { meta, node_count: count, edge_count: edgeCount } = header;
  /** @type {(fields: string[], columns: Record<string, any>) => void} */
  const read = (fields, columns) => reader.table(fields.map((field) => columns[field]));
  const [type, detachedness, edgeType] = [count, count, edgeCount].map((n) => new Uint8Array(n));
  const [name, id, size, edgeName, target] = [count, count, count, edgeCount, edgeCount].map(
    (n) => new Uint32Array(n),
  );
  /** Node `n` has the edges from `firstEdge[n]` up to `firstEdge[n + 1]`. */
  const firstEdge = new Uint32Array(count + 1);
  read(meta.node_fields, {
    type,
    name,
    id,
    self_size: size,
    edge_count: firstEdge.subarray(1),
    detachedness,
  });
  reader.until('"edges":[');
  read(meta.edge_fields, { type: edgeType, name_or_index: edgeName, to_node: target });
  reader.until('"locations":[');
  const [located, script, line, column] = [0, 0, 0, 0].map(() => new Uint32Array(count));
  read(meta.location_fields, { object_index: located, script_id: script, line, column });
  reader.until('"strings":[');
  const text = reader.strings();

  const width = meta.node_fields.length;
  for (let node = 0; node < count; node++) firstEdge[node + 1] += firstEdge[node];
  for (let edge = 0; edge < edgeCount; edge++) target[edge] /= width;
  /** One more than each node's row in `script`, `line` and `column`. A class's objects have its constructor's. */
  const location = new Uint32Array(count);
  for (let row = 0; located[row]; row++) location[located[row] / width] = row + 1;
  /** @type {(names: string[]) => Record<string, number>} */
  const codes = (names) => Object.fromEntries(names.map((one, code) => [one, code]));
  const [NODE, EDGE] = [codes(meta.node_types[0]), codes(meta.edge_types[0])];
  const nodes = { count: Number(count), type, name, id, size, detachedness, location, script, line, column };
  return { ...nodes, firstEdge, edgeType, edgeName, target, text, NODE, EDGE };
}

module.exports = { readSnapshot };
