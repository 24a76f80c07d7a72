// What is kept of a heap once it has been read, to hold a later one against: a file with a row for each
// object that the app holds, in the order of their ids. There are millions, so it is read a piece at a time.

const fs = require("node:fs");
const { KIND } = require("./heap.cjs");

const WIDTH = 7;
const PIECE = WIDTH << 16;

class Census {
  #piece = new Uint32Array(PIECE);
  #at = 0;
  #end = 0;
  #fd;
  id = 0;
  /** Its place in the snapshot that the census is of. */
  node = 0;
  /** A number for its class. */
  sort = 0;
  /** An id. */
  holder = 0;
  /** A number for the property by which it is held, or 0. */
  key = 0;
  entries = 0;
  /** The bytes in which it keeps them. */
  room = 0;

  /** @param {string} file */
  constructor(file) {
    this.#fd = fs.openSync(file, "r");
  }

  /** Move to the next row, if there is one. */
  next() {
    const piece = this.#piece;
    if (this.#at === this.#end) {
      this.#at = 0;
      this.#end = fs.readSync(this.#fd, piece) / piece.BYTES_PER_ELEMENT;
      if (!this.#end) this.id = Number.POSITIVE_INFINITY;
      if (!this.#end) return false;
    }
    this.id = piece[this.#at++];
    this.node = piece[this.#at++];
    this.sort = piece[this.#at++];
    this.holder = piece[this.#at++];
    this.key = piece[this.#at++];
    this.entries = piece[this.#at++];
    this.room = piece[this.#at++];
    return true;
  }

  /** @param {number} id Move on to its row, if it has one. */
  seek(id) {
    while (this.id < id) this.next();
    return this.id === id;
  }
}

/** @param {string} text */
function hash(text) {
  let sum = 2166136261;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 16777619);
  return sum >>> 0;
}

/**
 * @param {InstanceType<typeof import("./heap.cjs").Heap>} heap
 * @returns {(node: number) => number} A number for a node's class, or its function, that is the same in each snapshot.
 */
function sorter(heap) {
  const { name, location, line, column } = heap.snapshot;
  /** @type {Map<number, number>} */
  const hashes = new Map();
  return (node) => {
    if (heap.kind[node] === KIND.STRING || heap.kind[node] === KIND.SCOPE) return heap.kind[node];
    if (!hashes.has(name[node])) hashes.set(name[node], hash(classOf(heap, node)));
    const row = location[node] - 1;
    return (Number(hashes.get(name[node])) + (row < 0 ? 0 : line[row] * 65599 + column[row])) >>> 0;
  };
}

/**
 * @param {InstanceType<typeof import("./heap.cjs").Heap>} heap
 * @param {number} node
 */
function keyOf(heap, node) {
  const { edgeType, EDGE } = heap.snapshot;
  return edgeType[heap.edge[node]] === EDGE.property ? hash(heap.edgeName(heap.edge[node])) : 0;
}

/**
 * @param {InstanceType<typeof import("./heap.cjs").Heap>} heap
 * @param {number} node
 * @returns {string} With nothing of its content, as a string, an expression and an element have in their names.
 */
function classOf(heap, node) {
  const { type, NODE } = heap.snapshot;
  if (heap.kind[node] === KIND.STRING) return "string";
  if (type[node] === NODE.regexp) return "RegExp";
  const name = heap.nameOf(node).replace(/^Detached /, "");
  return name.startsWith("<") ? `${/^<[\w:-]*/.exec(name)}>` : name.replace(/ [/[(].*/s, "");
}

/**
 * @param {InstanceType<typeof import("./heap.cjs").Heap>} heap
 * @param {string} file
 */
function takeCensus(heap, file) {
  const { id, size, firstEdge, edgeType, target, EDGE } = heap.snapshot;
  // As the halves of one number, they sort with no callback.
  const halves = new Uint32Array(heap.order.length * 2);
  let count = 0;
  for (const node of heap.order) {
    if (heap.kind[node] < KIND.SCOPE) continue;
    halves[count * 2] = node;
    halves[count++ * 2 + 1] = id[node];
  }
  new BigUint64Array(halves.buffer, 0, count).sort();
  const [fd, piece, sortOf] = [fs.openSync(file, "w"), new Uint32Array(PIECE), sorter(heap)];
  for (let row = 0, at = 0; row < count; row++) {
    const node = halves[row * 2];
    let entries = 0;
    let room = 0;
    for (let edge = firstEdge[node]; heap.kind[node] === KIND.OBJECT && edge < firstEdge[node + 1]; edge++) {
      const by = edgeType[edge];
      const next = target[edge];
      const name = by === EDGE.internal ? heap.edgeName(edge) : "";
      if (by === EDGE.element || by === EDGE.property) entries += Number(heap.kind[next] !== KIND.OURS);
      if (name !== "elements" && name !== "table") continue;
      if (name === "table" && heap.nameOf(node).startsWith("Weak")) continue;
      room += size[next];
      if (name === "table") entries += firstEdge[next + 1] - firstEdge[next];
    }
    for (const value of [
      id[node],
      node,
      sortOf(node),
      id[heap.holder[node]],
      keyOf(heap, node),
      entries,
      room,
    ])
      piece[at++] = value;
    if (at < PIECE && row + 1 < count) continue;
    fs.writeFileSync(fd, piece.subarray(0, at));
    at = 0;
  }
  fs.closeSync(fd);
}

module.exports = { Census, takeCensus, classOf, keyOf, sorter };
