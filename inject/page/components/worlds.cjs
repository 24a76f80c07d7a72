// Lets the page's world ask a preload's about its components. Each world has its own wrappers of the DOM's
// nodes, so only an event, and the text that it carries, gets from one to the other.

const { asFailure, fail } = require("../../shared/fail.cjs");

const [ASK, ANSWER, FOUND] = ["ask", "answer", "found"].map((name) => `electroscope-components-${name}`);

/**
 * Runs a command in the world that serves them, if there is one.
 * @param {string} name
 * @param {unknown} args
 * @param {Element | null} [element]
 * @returns {{result: any, elements: Element[]} | null}
 */
function askPreload(name, args, element) {
  /** @type {any} */
  let answer = null;
  /** @type {Element[]} */
  const elements = [];
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener(
    ANSWER,
    (event) => (answer = JSON.parse(/** @type {CustomEvent} */ (event).detail)),
    options,
  );
  addEventListener(
    FOUND,
    (event) => elements.push(/** @type {Element} */ (event.composedPath()[0])),
    options,
  );
  const detail = JSON.stringify({ name, args });
  (element ?? window).dispatchEvent(new CustomEvent(ASK, { detail, composed: true }));
  listening.abort();
  if (answer?.failure)
    fail(answer.failure.code, answer.failure.reason, answer.failure.error, answer.failure.hint);
  return answer && { result: answer.result, elements };
}

/** @param {Record<string, (args: any, element: any) => unknown>} commands */
function servePage(commands) {
  const answer = (/** @type {Event} */ event) => {
    const { name, args } = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    const [target] = event.composedPath();
    const result = commands[name](args, target instanceof Element ? target : null);
    if (!Array.isArray(result) || !(result[0] instanceof Element)) return result;
    for (const element of result) element.dispatchEvent(new CustomEvent(FOUND, { composed: true }));
    return null;
  };
  const serve = (/** @type {Event} */ event) => {
    let reply;
    try {
      reply = { result: answer(event) };
    } catch (error) {
      reply = { failure: asFailure(error) };
    }
    dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify(reply) }));
  };
  addEventListener(ASK, serve, true);
}

module.exports = { askPreload, servePage };
