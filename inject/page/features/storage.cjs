// Reads and writes this frame's local and session storage and its IndexedDB.

const { fail } = require("../../shared/fail.cjs");
const { declared } = require("../installing.cjs");
const { useDatabases } = require("../storage/databases.cjs");

/** @typedef {import("../../protocol").PageCommands["storage"]["params"]} Use */

const { stringify } = JSON;

/**
 * @param {Storage} store
 * @param {Use} use
 */
function useStore(store, { match, set, remove, limit }) {
  // Not `Object.keys`, which leaves out a key that is named as a method is.
  const keys = () => Array.from({ length: store.length }, (_, index) => String(store.key(index)));
  const matching = () => keys().filter((key) => key.toLowerCase().includes(match));
  const all = new Set(remove.includes("*") ? matching() : []);
  const gone = keys().filter((key) => all.has(key) || remove.includes(key));
  for (const key of gone) store.removeItem(key);
  for (const [key, value] of Object.entries(set)) {
    try {
      store.setItem(key, typeof value === "string" ? value : stringify(value));
    } catch (error) {
      fail("ERROR", "not_stored", String(error), "Remove some items, or store less.");
    }
  }
  const found = matching().sort();
  const items = found.slice(0, limit).map((key) => ({ key, value: store.getItem(key) }));
  return { items, total: found.length, removed: remove.length ? gone.length : undefined };
}

/** @param {Use} use */
async function storage(use) {
  try {
    const stored = await (use.kind === "indexeddb"
      ? useDatabases(use)
      : useStore(use.kind === "local" ? localStorage : sessionStorage, use));
    return { ...stored, origin: location.origin };
  } catch (error) {
    if (/** @type {Error} */ (error)?.name !== "SecurityError") throw error;
    const hint = "Give the windowId of a page that has an origin. A data: or about: page has none.";
    return fail("ERROR", "no_storage", `Chromium gives this ${location.protocol} page no storage.`, hint);
  }
}

module.exports = { commands: declared({ storage }) };
