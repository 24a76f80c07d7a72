// What the agents of documents that can call each other share. An app may draw a whole window or iframe from
// the scripts of another, as React's portals do, so one task runs through several agents.

const KEY = Symbol.for("electroscope");

/** @returns {{cause?: import("../../shared/trail.cjs").Cause, toldBy?: object, print?: (scope: Window) => boolean}} */
function find() {
  try {
    return /** @type {any} */ (window.parent === window ? window.opener : window.parent)?.[KEY]?.family ?? {};
  } catch {
    // It is of another origin.
    return {};
  }
}

module.exports = { family: find() };
