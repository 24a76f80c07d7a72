// What is kept of a heap once it has been read, to hold a later one against.

const fs = require("node:fs");
const v8 = require("node:v8");
const { KIND } = require("./heap.cjs");

/**
 * Of each object that the app holds, in the order of their ids.
 * @typedef {object} Census
 * @property {Uint32Array} id
 * @property {Uint32Array} sort A number for its class.
 * @property {Uint32Array} holder An id.
 * @property {Uint32Array} entries
 * @property {Uint32Array} room The bytes in which it keeps them.
 */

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
 * @returns {{census: Census, nodes: Uint32Array}} With the node of each row.
 */
function takeCensus(heap) {
  const { id, size, firstEdge, edgeType, target, EDGE } = heap.snapshot;
  const seen = heap.order.filter((node) => heap.kind[node] >= KIND.SCOPE);
  // As the halves of one number, they sort with no callback.
  const keys = new BigUint64Array(seen.length);
  const halves = new Uint32Array(keys.buffer);
  seen.forEach((node, row) => {
    halves[row * 2] = node;
    halves[row * 2 + 1] = id[node];
  });
  keys.sort();
  const nodes = seen.map((_node, row) => halves[row * 2]);
  const [entries, room] = [new Uint32Array(nodes.length), new Uint32Array(nodes.length)];
  nodes.forEach((node, row) => {
    for (let edge = firstEdge[node]; heap.kind[node] === KIND.OBJECT && edge < firstEdge[node + 1]; edge++) {
      const [by, next] = [edgeType[edge], target[edge]];
      const name = by === EDGE.internal ? heap.edgeName(edge) : "";
      if (by === EDGE.element || by === EDGE.property) entries[row] += Number(heap.kind[next] !== KIND.OURS);
      if (name !== "elements" && name !== "table") continue;
      if (name === "table" && heap.nameOf(node).startsWith("Weak")) continue;
      room[row] += size[next];
      if (name === "table") entries[row] += firstEdge[next + 1] - firstEdge[next];
    }
  });
  const holder = nodes.map((node) => id[heap.holder[node]]);
  return {
    nodes,
    census: { id: nodes.map((node) => id[node]), sort: nodes.map(sorter(heap)), holder, entries, room },
  };
}

/**
 * @param {Census} earlier
 * @param {Census} later
 * @returns {Int32Array} For each row of the later one, the earlier one's, or -1.
 */
function match(earlier, later) {
  let row = 0;
  return Int32Array.from(later.id, (id) => {
    while (earlier.id[row] < id) row++;
    return earlier.id[row] === id ? row : -1;
  });
}

/** @type {(file: string, census: Census) => void} */
const save = (file, census) => fs.writeFileSync(file, v8.serialize(census));
/** @type {(file: string) => Census} */
const load = (file) => v8.deserialize(fs.readFileSync(file));

module.exports = { takeCensus, classOf, match, save, load };
