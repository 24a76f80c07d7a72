// What a frame says of an action. It comes from the page's own world, so only the fields of a sight get through.

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const number = (value) => Number.isFinite(value);
/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const flag = (value) => typeof value === "boolean";
/** @type {(each: Check) => Check} */
const list = (each) => (value) => Array.isArray(value) && value.every(each);
/** @type {(...parts: Check[]) => Check} */
const row =
  (...parts) =>
  (value) =>
    Array.isArray(value) && value.length === parts.length && parts.every((part, n) => part(value[n]));

const FIELDS = Object.entries({
  changes: list(row(text, number)),
  reached: number,
  pending: list(text),
  later: list(number),
  spans: list(row(number, number, flag)),
  requests: list(row(number, text, flag)),
  waited: flag,
  sent: Number.isSafeInteger,
  heard: Number.isSafeInteger,
  repeats: flag,
});

/**
 * @param {any} answer
 * @returns {object | undefined} Undefined if it is no sight.
 */
function sightIn(answer) {
  if (!FIELDS.every(([name, fits]) => fits(answer[name]))) return undefined;
  const sight = Object.fromEntries(FIELDS.map(([name]) => [name, answer[name]]));
  // What any window did before this time is left out of the action's effects.
  return { ...sight, reached: Math.min(answer.reached, Date.now()) };
}

module.exports = { sightIn };
