// Finds what a preload has handed to the page whole. It runs no getter.

const { declared } = require("../installing.cjs");

const { getOwnPropertyDescriptor, keys } = Object;

/** @type {(owner: any, name: string) => any} */
function held(owner, name) {
  try {
    return typeof owner === "object" && owner ? getOwnPropertyDescriptor(owner, name)?.value : undefined;
  } catch {
    // The window of a frame from another origin.
    return undefined;
  }
}

/** @param {unknown} owner */
function holdsIpc(owner) {
  const ipc = held(owner, "ipcRenderer");
  return ["send", "invoke"].some(
    (name) => typeof (held(ipc, name) ?? held(ipc && Object.getPrototypeOf(ipc), name)) === "function",
  );
}

const exposed = () => [
  ...(holdsIpc(window) ? ["ipcRenderer"] : []),
  ...keys(window)
    .filter((name) => held(window, name) !== window && holdsIpc(held(window, name)))
    .map((name) => `${name}.ipcRenderer`),
];

module.exports = { commands: declared({ "audit.exposed": exposed }) };
