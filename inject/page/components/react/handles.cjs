// Names components for callers. A handle holds nothing alive.

const { fail } = require("../../../shared/fail.cjs");
const { committedLineage } = require("./fibers.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */

// Each document has its own prefix, so a handle from before a reload cannot name some other component.
const LETTERS = "bcdfghjkmnpqrstvwxz";
const PREFIX = Array.from(crypto.getRandomValues(new Uint8Array(3)), (n) => LETTERS[n % LETTERS.length]).join(
  "",
);

/** @type {WeakMap<Fiber, string>} */
const handles = new WeakMap();
/** @type {Map<string, WeakRef<Fiber>>} */
const fibers = new Map();
const collected = new FinalizationRegistry((/** @type {string} */ handle) => fibers.delete(handle));
let issued = 0;

/**
 * The same handle for a fiber and its alternate.
 * @param {Fiber} fiber
 * @returns {string}
 */
function handleOf(fiber) {
  let handle = handles.get(fiber) ?? handles.get(fiber.alternate);
  if (!handle) {
    handle = `${PREFIX}${++issued}`;
    handles.set(fiber, handle);
    fibers.set(handle, new WeakRef(fiber));
    collected.register(fiber, handle);
  }
  return handle;
}

/**
 * The committed fiber of a handle.
 * @param {string} handle
 * @returns {Fiber}
 */
function fiberOf(handle) {
  const fiber = fibers.get(handle)?.deref();
  const [committed] = fiber ? committedLineage(fiber) : [];
  if (committed) return committed;
  return fail(
    "NOT_FOUND",
    "stale_ref",
    wasIssued(handle)
      ? `The component with handle ${handle} has unmounted.`
      : `This page has no component with handle ${handle}. It may be from another window, or from before a reload.`,
    "Call react_tree for current handles.",
  );
}

/**
 * Whether this document gave out the handle.
 * @param {string} handle
 */
function wasIssued(handle) {
  return handle.startsWith(PREFIX) && Number(handle.slice(PREFIX.length)) <= issued;
}

module.exports = { fiberOf, handleOf, wasIssued };
