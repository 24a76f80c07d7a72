// Errors that reach the caller of a tool with their code, reason and hint.

/** @typedef {{code: string, reason: string, error: string, hint: string}} Failure */

class Refusal extends Error {
  #failure;

  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.#failure = failure;
  }

  /**
   * @param {any} thrown
   * @returns {Failure | undefined} Only of what `fail` threw: the app's errors may have any property.
   */
  static failureOf(thrown) {
    return typeof thrown === "object" && thrown && #failure in thrown ? thrown.#failure : undefined;
  }
}

const { failureOf } = Refusal;

/**
 * @param {string} code One of the eight tool error codes.
 * @param {string} reason
 * @param {string} message
 * @param {string} hint What the caller should do next.
 * @returns {never}
 */
function fail(code, reason, message, hint) {
  throw new Refusal({ code, reason, error: message, hint });
}

/**
 * @param {any} thrown
 * @returns {Failure}
 */
function asFailure(thrown) {
  return (
    failureOf(thrown) ?? {
      code: "ERROR",
      reason: "agent_error",
      error: String(thrown?.stack ?? thrown),
      hint: "Electroscope's agent failed. Check the app's state and try again.",
    }
  );
}

module.exports = { fail, failureOf, asFailure };
