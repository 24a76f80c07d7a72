// Runs the caller's own code, in main or in a page, and says what it threw.

const { fail, failureOf } = require("./fail.cjs");
const { format, toJson, RESULT } = require("./values.cjs");

/**
 * @param {() => unknown} body
 * @returns {Promise<{value: unknown, truthy: boolean}>}
 */
async function evaluate(body) {
  try {
    const value = await body();
    return { value: toJson(value, RESULT) ?? null, truthy: Boolean(value) };
  } catch (error) {
    if (failureOf(error)) throw error;
    return fail(
      "ERROR",
      "js_error",
      `The code threw ${format(error).split("\n").slice(0, 4).join("\n")}`,
      "js is the body of an async function: mend it, and use `return` to give a value.",
    );
  }
}

module.exports = { evaluate };
