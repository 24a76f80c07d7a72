// For the probes' self-checks. Node's own takes milliseconds of the app's start to load.

/**
 * @param {unknown} holds
 * @param {string} message
 */
function assert(holds, message) {
  if (!holds) throw new Error(message);
}

module.exports = assert;
