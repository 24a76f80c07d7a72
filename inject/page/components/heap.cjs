// Holds the page's objects while DevTools lends them. Libraries keep options and state where no element leads.

/** @type {any[]} */
let objects = [];

/** @param {any[]} [lent] Without it, they are let go. */
function borrowHeap(lent = []) {
  objects = lent;
}

function heap() {
  return objects;
}

/**
 * An own data property, so that no getter of the app's runs.
 * @param {object} object
 * @param {PropertyKey} key
 * @returns {any}
 */
function dataOf(object, key) {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

module.exports = { borrowHeap, dataOf, heap };
