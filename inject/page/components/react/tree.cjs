// Writes component trees as indented text.

const { describe } = require("../../elements.cjs");
const { TAG, childrenOf, isComponent, keyOf, kindsOf, nameOf } = require("./fibers.cjs");
const { handleOf } = require("./handles.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */
/** @typedef {{fiber: Fiber, level: number, parent: Row | null, portal: boolean}} Row */

/**
 * The root and the components from `top` down, in order.
 * @param {Fiber} top
 * @returns {Row[]}
 */
function rowsOf(top) {
  const rows = [];
  /** @type {Row[]} */
  const pending = [{ fiber: top, level: 0, parent: null, portal: false }];
  for (let row = pending.pop(); row; row = pending.pop()) {
    const listed = row.fiber === top || isComponent(row.fiber);
    if (listed) rows.push(row);
    const below = listed
      ? { level: row.level + 1, parent: row, portal: false }
      : { ...row, portal: row.portal || row.fiber.tag === TAG.portal };
    for (const fiber of childrenOf(row.fiber).reverse()) pending.push({ ...below, fiber });
  }
  return rows;
}

/**
 * @param {Row} row
 * @returns {string}
 */
function label({ fiber, portal }) {
  if (fiber.tag === TAG.root) {
    const container = fiber.stateNode.containerInfo;
    return `root ${describe(container.host ?? container.documentElement ?? container)}`;
  }
  const notes = [...kindsOf(fiber), ...(portal ? ["in a portal"] : [])];
  const key = keyOf(fiber);
  return [
    `[${handleOf(fiber)}] ${nameOf(fiber)}`,
    ...(key === null ? [] : [`key=${JSON.stringify(key)}`]),
    ...(notes.length ? [`(${notes.join(", ")})`] : []),
  ].join(" ");
}

/**
 * @param {Fiber[]} tops
 * @param {{depth?: number | null, match?: string | null, maxChars: number}} options
 *   `match` keeps the components whose name contains it, and those above them.
 */
function writeTree(tops, { depth, match, maxChars }) {
  const lines = [];
  let [count, omitted, chars] = [0, 0, 0];
  for (const top of tops) {
    let rows = rowsOf(top);
    if (match) {
      const wanted = new Set();
      for (const row of rows) {
        if (!isComponent(row.fiber) || !nameOf(row.fiber).toLowerCase().includes(match.toLowerCase()))
          continue;
        for (let at = /** @type {Row | null} */ (row); at && !wanted.has(at); at = at.parent) wanted.add(at);
      }
      rows = rows.filter((row) => wanted.has(row));
    }
    const deepest = (depth ?? Number.POSITIVE_INFINITY) - (top.tag === TAG.root ? 0 : 1);
    for (const row of rows) {
      const counts = isComponent(row.fiber) ? 1 : 0;
      if (row.level > deepest || chars > maxChars) {
        omitted += counts;
        continue;
      }
      const line = "  ".repeat(row.level) + label(row);
      lines.push(line);
      chars += line.length + 2;
      count += counts;
    }
  }
  return { tree: lines.join("\n"), count, omitted };
}

module.exports = { writeTree };
