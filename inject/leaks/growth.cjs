// Finds what has piled up in a heap since earlier censuses: new objects by the way that holds them, and
// lists that have grown with nothing new in them.

const { Census, classOf, keyOf, sorter } = require("./census.cjs");
const { KIND } = require("./heap.cjs");

const MOST = 60;
const LOOP_LENGTH = 5;
const ROOM_A_ROUND = 1024;

/** @typedef {InstanceType<typeof import("./heap.cjs").Heap>} Heap */

/**
 * New objects of one class that are held in one way.
 * @typedef {object} Pile
 * @property {Pile} [above] That of their holders, if those are new too.
 * @property {number} sort
 * @property {string} edge
 * @property {boolean} [isMixed] Whether some are held by another edge.
 * @property {number} example A node, of the oldest.
 * @property {number[]} born How many there are from each stretch of rounds.
 * @property {number} bytes With the new objects that they hold.
 */

/**
 * @param {Heap} heap
 * @param {Uint8Array} age For each node, the stretch in which it came, from 1. 0 for one from before.
 * @param {number} stretches
 */
function pilesOf(heap, age, stretches) {
  const sortOf = sorter(heap);
  const { kind, holder, parent } = heap;
  const { count, size } = heap.snapshot;
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {Pile[]} */
  const piles = [];
  /** From 1. */
  const pileOf = new Uint32Array(count);
  /** @type {Map<Pile, number>} */
  const numberOf = new Map();
  for (const node of heap.order) {
    if (!age[node]) continue;
    const [held, sort] = [holder[node], sortOf(node)];
    const above = piles[pileOf[held] - 1];
    const edge = parent[node] === held && kind[node] !== KIND.STRING ? heap.edgeName(heap.edge[node]) : "";
    const isPlain = /^(Object|Array)$/.test(classOf(heap, node)) || kind[node] === KIND.SCOPE;
    // The links of a chain, and the levels of a tree, are one pile.
    /** @type {Pile | undefined} */
    let pile = above;
    for (let up = 0; pile && !(pile.sort === sort && (!isPlain || (edge && pile.edge === edge))); up++)
      pile = up < LOOP_LENGTH ? pile.above : undefined;
    if (!pile) {
      // An object's keys may be data, as a cache's are.
      const named = kind[held] === KIND.SCOPE || classOf(heap, held) !== "Object" ? edge : "";
      const key = `${above ? pileOf[held] : `@${held}`} ${sort} ${named}`;
      if (!numbers.has(key)) {
        numbers.set(key, piles.length);
        piles.push({ above, sort, edge, example: node, born: Array(stretches).fill(0), bytes: 0 });
        numberOf.set(piles[piles.length - 1], piles.length);
      }
      pile = piles[Number(numbers.get(key))];
    }
    pileOf[node] = Number(numberOf.get(pile));
    pile.isMixed ||= pile.edge !== edge;
    pile.born[age[node] - 1]++;
    if (age[node] < age[pile.example]) pile.example = node;
  }
  for (const node of heap.order) {
    const pile = piles[pileOf[kind[node] >= KIND.SCOPE ? node : holder[node]] - 1];
    if (pile) pile.bytes += size[node];
  }
  for (const pile of piles.toReversed()) if (pile.above) pile.above.bytes += pile.bytes;
  return piles;
}

/**
 * @param {Heap} heap
 * @param {number} node
 * @returns {boolean} Whether the app has no hold on it, such as an element that the undo history has.
 */
function isBrowsers(heap, node) {
  const { kind, parent, holder, snapshot } = heap;
  const byScript = kind[parent[node]] !== KIND.BROWSER && kind[holder[node]] !== KIND.DOM && holder[node] > 0;
  return (
    kind[node] === KIND.SCOPE || (kind[node] === KIND.DOM && !byScript && snapshot.detachedness[node] !== 1)
  );
}

/**
 * @param {Heap} heap
 * @param {string[]} files Of the censuses.
 * @param {Pile[]} piles
 * @param {Uint8Array} age
 * @returns {number[][]} For each pile, how many of its class its holder has in each census.
 */
function totalsOf(heap, files, piles, age) {
  const wanted = piles.map(({ above, sort, example, isMixed }) => {
    const held = heap.holder[example];
    const holder = above || age[held] ? undefined : heap.snapshot.id[held];
    return {
      sort,
      holder,
      // The links of a chain have no one holder, and the whole heap's count of plain objects goes up and down.
      key: holder === undefined && !isMixed ? keyOf(heap, example) : undefined,
      totals: files.map(() => 0),
    };
  });
  const bySort = new Map(wanted.map(({ sort }) => [sort, wanted.filter((one) => one.sort === sort)]));
  files.forEach((file, at) => {
    for (const census = new Census(file); piles.length && census.next(); )
      for (const { holder = census.holder, key = census.key, totals } of bySort.get(census.sort) ?? [])
        totals[at] += Number(holder === census.holder && key === census.key);
  });
  return wanted.map(({ totals }) => totals);
}

/**
 * @param {Heap} heap
 * @param {string[]} files Of the censuses. The last is this heap's.
 * @param {number[]} rounds Between each and the next.
 * @param {Uint8Array} age Is filled in, as `pilesOf` takes it.
 * @returns {{node: number, perRun: number, bytes: number, within: boolean, isList: boolean}[] | undefined}
 *   Undefined if the ids of objects have not lasted.
 */
function growthOf(heap, files, rounds, age) {
  const all = rounds.reduce((sum, count) => sum + count);
  /** @type {(counts: number[], least?: number) => boolean} The newest link of a chain is held in another way. */
  const rises = (counts, least = 1) =>
    rounds.every(
      (count, stretch) =>
        counts[stretch] >= least * Math.max(count - Number(stretch === rounds.length - 1), 1),
    );
  /** @type {(totals: number[]) => number[]} */
  const steps = (totals) => totals.slice(1).map((total, stretch) => total - totals[stretch]);

  const censuses = files.map((file) => new Census(file));
  const [first, now] = [censuses[0], censuses[censuses.length - 1]];
  const lists = [];
  let [kept, mistaken] = [0, 0];
  while (now.next()) {
    const { id, node } = now;
    age[node] = censuses.findIndex((census) => census.seek(id));
    if (age[node]) continue;
    if (first.sort === now.sort) kept++;
    else mistaken++;
    if (!(now.entries > first.entries || now.room > ROOM_A_ROUND)) continue;
    if (!censuses.every((census) => census.seek(id))) continue;
    const entries = steps(censuses.map((census) => census.entries));
    if (!rises(entries) && !rises(steps(censuses.map((census) => census.room)), ROOM_A_ROUND)) continue;
    const perRun = rises(entries) ? entries[0] / rounds[0] : 0;
    lists.push({
      node,
      perRun,
      bytes: Math.max(now.room - first.room, 0) / all,
      within: false,
      isList: true,
    });
  }
  if (mistaken * 10 >= kept) return undefined;

  const piles = pilesOf(heap, age, rounds.length).filter(
    (pile) => rises(pile.born) && !isBrowsers(heap, pile.example),
  );
  const growing = new Set(piles);
  /** @type {(pile: Pile) => Pile} */
  const topOf = (pile) => {
    let top = pile;
    for (let { above } = pile; above; above = above.above) if (growing.has(above)) top = above;
    return top;
  };
  const bySize = piles.toSorted((a, b) => b.bytes - a.bytes);
  const largest = bySize.filter((pile) => topOf(pile) === pile).slice(0, MOST);
  // A cache that drops its oldest has new objects too, but no more than it had.
  const totals = totalsOf(heap, files, largest, age);
  const tops = largest.filter((_pile, at) => rises(steps(totals[at])));
  const isTelling = (/** @type {Pile} */ { example }) =>
    heap.placeOf(example) || heap.kind[example] === KIND.DOM || /Window$/.test(classOf(heap, example));
  const within = tops.flatMap((top) =>
    bySize.filter((pile) => pile !== top && topOf(pile) === top && isTelling(pile)).slice(0, 3),
  );
  const found = [...tops, ...within].map((pile) => ({
    node: pile.example,
    perRun: pile.born[0] / rounds[0],
    bytes: pile.bytes / all,
    within: !tops.includes(pile),
    isList: false,
  }));

  const explained = new Set(piles.map(({ example }) => heap.holder[example]));
  return [...found, ...lists.filter(({ node }) => !explained.has(node)).slice(0, MOST)];
}

module.exports = { growthOf };
