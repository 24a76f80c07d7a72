// What a feature has left for this process, which must know it before the app's first line and the link.

const fs = require("node:fs");
const path = require("node:path");

/**
 * @param {import("./agent.cjs").Agent} agent
 * @param {string} name As it was given to `App.hand_on`.
 * @returns {any}
 */
function handedOn(agent, name) {
  const file = path.join(path.dirname(agent.options.preload), `${name}.json`);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined;
}

module.exports = { handedOn };
