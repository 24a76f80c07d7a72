// What the controller wants in force from a process's first line, when no link is open yet.

const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");

const { parse } = JSON;

/**
 * @param {{preload: string}} options An agent's.
 * @returns {string} The private folder of this app's start-up files.
 */
const scratchOf = ({ preload }) => path.dirname(preload);

/**
 * @param {{preload: string}} options An agent's.
 * @param {string} name As given to the controller's `Process.stand`.
 * @returns {any} Undefined if there is none.
 */
function readStanding(options, name) {
  const file = path.join(scratchOf(options), `${name}.standing.json`);
  return existsSync(file) ? parse(readFileSync(file, "utf8")) : undefined;
}

module.exports = { readStanding, scratchOf };
