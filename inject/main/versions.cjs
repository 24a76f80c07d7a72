// Every private or version-bound name of Electron's that the main agent knows.
//
// Each is found by looking for it, and may only add detail to what the documented API gives.

/** For tests: the agent then finds none of them, as in an Electron that has dropped them all. */
const HIDDEN = process.env.ELECTROSCOPE_PUBLIC_API_ONLY === "1";

const NAMES = {
  binding: "_linkedBinding",
  invokeHandlers: "_invokeHandlers",
  roleAccelerator: "getDefaultRoleAccelerator",
  checkStatus: "getCheckStatus",
  menuWillShow: "_menuWillShow",
  urlLoader: "_urlLoader",
  urlLoaderOptions: "_urlLoaderOptions",
  startRequest: "_startRequest",
  requestStarted: "_started",
};

/**
 * @param {any} owner
 * @param {keyof typeof NAMES} member
 * @returns {string | undefined} The private member's name, if `owner` has it.
 */
const nameIn = (owner, member) => (!HIDDEN && owner && NAMES[member] in owner ? NAMES[member] : undefined);

/**
 * @param {any} owner
 * @param {keyof typeof NAMES} member
 * @returns {any} The private member's value, if `owner` has it.
 */
function peek(owner, member) {
  const name = nameIn(owner, member);
  return name && owner[name];
}

// While CDP intercepts, Electron 41 can fail requests of a session that has no `webRequest` listener
// (electron#50744). It does so at random, so this one fact cannot be looked for.
const FAILS_WHILE_INTERCEPTED = String(process.versions.electron).startsWith("41.");

module.exports = { FAILS_WHILE_INTERCEPTED, nameIn, peek };
