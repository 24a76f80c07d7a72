// Errors that reach the caller of a tool with their code, reason and hint.

/** @typedef {{code: string, reason: string, error: string, hint: string}} Failure */

/**
 * @param {string} code One of the eight tool error codes.
 * @param {string} reason
 * @param {string} message
 * @param {string} hint What the caller should do next.
 * @returns {never}
 */
function fail(code, reason, message, hint) {
  throw Object.assign(new Error(message), { failure: { code, reason, error: message, hint } });
}

/**
 * @param {any} thrown
 * @returns {Failure}
 */
function asFailure(thrown) {
  return (
    thrown?.failure ?? {
      code: "ERROR",
      reason: "agent_error",
      error: String(thrown?.stack ?? thrown),
      hint: "Electroscope's agent failed. Check the app's state and try again.",
    }
  );
}

module.exports = { fail, asFailure };
