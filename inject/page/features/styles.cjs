// Reads computed styles.

const { declared } = require("../installing.cjs");

const commands = declared({
  styles({ properties }, element) {
    const style = /** @type {any} */ (getComputedStyle(element));
    const read = (/** @type {string} */ name) => style.getPropertyValue(name) || String(style[name] ?? "");
    return Object.fromEntries(properties.map((/** @type {string} */ name) => [name, read(name)]));
  },
});

module.exports = { commands };
