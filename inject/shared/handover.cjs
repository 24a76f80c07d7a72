// What the controller leaves for a process that it cannot talk to before the app's first line.

/**
 * @param {string} name
 * @returns {any} What was left under that name. The app and its children do not find it.
 */
function takeHandover(name) {
  const variable = `ELECTROSCOPE_${name}`;
  const text = process.env[variable];
  delete process.env[variable];
  return text && JSON.parse(text);
}

module.exports = { takeHandover };
