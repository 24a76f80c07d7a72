// A program of its own, as a heap takes seconds and hundreds of megabytes. It reads a snapshot, leaves its
// census for the next, and prints what has grown since the earlier ones.

const { classOf, takeCensus } = require("./census.cjs");
const { growthOf } = require("./growth.cjs");
const { Heap, KIND } = require("./heap.cjs");
const { readSnapshot } = require("./snapshot.cjs");

const LINKS = 40;
const KINDS = Object.keys(KIND).map((name) => name.toLowerCase());

/** @type {{snapshot: string, censuses: string[], rounds: number[]}} The last census is to be written. */
const { snapshot, censuses, rounds } = JSON.parse(process.argv[2]);
const heap = new Heap(readSnapshot(snapshot));
takeCensus(heap, censuses[censuses.length - 1]);
const age = new Uint8Array(heap.snapshot.count);

/**
 * @param {number} node
 * @param {number} edge That which leads to it.
 */
function link(node, edge) {
  const { edgeType, detachedness, EDGE } = heap.snapshot;
  const isNamed = edgeType[edge] === EDGE.property || edgeType[edge] === EDGE.context;
  return {
    kind: KINDS[heap.kind[node]],
    name: heap.kind[node] === KIND.BROWSER ? heap.nameOf(node) : classOf(heap, node),
    key: isNamed ? heap.edgeName(edge) : undefined,
    new: age[node] > 0,
    place: heap.placeOf(heap.insiders.get(node) ?? node),
    detached:
      detachedness[node] === 2 || (heap.kind[node] === KIND.DOM && heap.nameOf(node).startsWith("Detached")),
  };
}

/** @param {number} node */
function wayTo(node) {
  const links = [];
  for (let at = node, last = ""; at && links.length < LINKS; at = heap.parent[at]) {
    const one = link(at, heap.edge[at]);
    // A chain's length says nothing.
    if (last !== `${one.name} ${one.key}`) links.unshift(one);
    last = `${one.name} ${one.key}`;
  }
  return links;
}

/** @param {number} list */
function lastEntry(list) {
  const { firstEdge, edgeType, target, EDGE } = heap.snapshot;
  for (let edge = firstEdge[list + 1] - 1; edge >= firstEdge[list]; edge--)
    if (edgeType[edge] === EDGE.element && heap.kind[target[edge]] > KIND.SCOPE)
      return link(target[edge], edge);
  return undefined;
}

const found = rounds.length ? growthOf(heap, censuses, rounds, age) : [];
const grown = found?.map(({ node, ...rest }) => ({
  ...rest,
  way: wayTo(node),
  entry: rest.isList ? lastEntry(node) : undefined,
}));
process.stdout.write(JSON.stringify({ grown }));
