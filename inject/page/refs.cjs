// Numbers for elements. A ref names one element for as long as that stands for the same thing, and keeps
// none alive.

const { fail } = require("../shared/fail.cjs");
const { brief } = require("./elements.cjs");
const { reusedRow, rowsAround } = require("./input/rows.cjs");

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
/** @type {Map<number, {element: WeakRef<Element>, rows: import("./input/rows.cjs").Row[]}>} */
const named = new Map();
/** @type {FinalizationRegistry<number>} */
const collected = new FinalizationRegistry((ref) => named.delete(ref));

/**
 * @param {Element} element
 * @param {{next: number}} counter The controller hands out numbers, so no two frames share one. Each
 *   snapshot brings a counter of its own.
 * @returns {number} A new one for an element in a row that has been reused.
 */
function refOf(element, counter) {
  const rows = rowsAround(element, counter);
  let ref = numbers.get(element) ?? 0;
  const known = named.get(ref);
  if (known && !known.rows.some((row) => row.reused)) {
    known.rows = rows;
    return ref;
  }
  ref = counter.next++;
  numbers.set(element, ref);
  named.set(ref, { element: new WeakRef(element), rows });
  collected.register(element, ref);
  return ref;
}

/**
 * @param {number} ref
 * @returns {Element | undefined}
 */
function elementOf(ref) {
  const element = named.get(ref)?.element.deref();
  return element?.isConnected ? element : undefined;
}

/**
 * Fails if the ref's element now stands for something else.
 * @param {{ref: number, forInput: boolean}} args A read does no harm, and is refused only when that is sure.
 * @param {Element} element
 */
function checkRef({ ref, forInput }, element) {
  const row = reusedRow(element, named.get(ref)?.rows ?? []);
  if (row && (forInput || row.reused === "surely")) {
    const error = `Ref ${ref} was of "${brief(row.text, 80)}", and the page has reused its element for something else.`;
    fail("NOT_FOUND", "stale_ref", error, "Take a new snapshot, or use a selector with the item's text.");
  }
}

module.exports = { checkRef, refOf, elementOf };
