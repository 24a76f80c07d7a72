// Installs a feature whole or not at all. Whatever changes the page says here how that is undone.

const { addEventListener: add, removeEventListener: remove } = EventTarget.prototype;
/** @type {(() => void)[] | undefined} */
let steps;
/** The agent's listeners, which a drag must not take for the app's. */
const ownListeners = new WeakSet();

/** @param {() => void} undo Runs if the feature that is being installed fails. */
function onFailure(undo) {
  steps?.push(undo);
}

/**
 * `addEventListener` on the window.
 * @param {string} type
 * @param {(event: any) => void} listener
 * @param {boolean | AddEventListenerOptions} [options]
 */
function listenOnWindow(type, listener, options) {
  ownListeners.add(listener);
  add.call(window, type, listener, options);
  onFailure(() => remove.call(window, type, listener, options));
}

/** @param {() => void} install What it throws is thrown on, once its changes are undone. */
function whole(install) {
  steps = [];
  try {
    install();
  } catch (error) {
    for (const undo of steps.reverse()) undo();
    throw error;
  } finally {
    steps = undefined;
  }
}

/**
 * Does nothing but have tsc hold a feature's commands to their declarations.
 * @type {import("../wire").ServeInPage}
 */
const declared = (handlers, ..._) => handlers;

module.exports = { declared, listenOnWindow, onFailure, ownListeners, whole };
