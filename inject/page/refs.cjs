// Numbers for elements. A ref names one element for as long as it lives, and keeps none alive.

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
/** @type {FinalizationRegistry<number>} */
const collected = new FinalizationRegistry((ref) => elements.delete(ref));

/**
 * @param {Element} element
 * @param {{next: number}} counter The controller hands out numbers, so no two frames share one.
 * @returns {number}
 */
function refOf(element, counter) {
  let ref = numbers.get(element);
  if (ref === undefined) {
    ref = counter.next++;
    numbers.set(element, ref);
    elements.set(ref, new WeakRef(element));
    collected.register(element, ref);
  }
  return ref;
}

/**
 * @param {number} ref
 * @returns {Element | undefined}
 */
function elementOf(ref) {
  const element = elements.get(ref)?.deref();
  return element?.isConnected ? element : undefined;
}

module.exports = { refOf, elementOf };
