// Notices writes such as `localStorage.key = value`, which pass through no method.

const { isTelemetry } = require("../../shared/telemetry.cjs");

const MAX_KEYS = 500;

/** @type {Map<Storage, Record<string, unknown>>} */
let before = new Map();

/** Begin to compare from how the stores are now. */
function remember() {
  before = new Map();
  try {
    for (const store of [localStorage, sessionStorage]) {
      if (store.length <= MAX_KEYS) before.set(store, { ...store });
    }
  } catch {
    // A page with an opaque origin has none.
  }
}

function changed() {
  return [...before].some(([store, old]) => {
    const now = { ...store };
    return Object.keys({ ...old, ...now }).some((key) => old[key] !== now[key] && !isTelemetry(key));
  });
}

/**
 * Leave a write out of the comparison.
 * @param {Storage} store
 * @param {string} key
 */
function overlook(store, key) {
  const old = before.get(store);
  if (old) old[key] = store[key];
}

function forget() {
  before = new Map();
}

module.exports = { remember, changed, overlook, forget };
