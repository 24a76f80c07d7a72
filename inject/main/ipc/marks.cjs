// Keeps the marks by which an action's cause crosses IPC. The other end is preload/effects.cjs.

const { BACKGROUND } = require("../../shared/trail.cjs");
const cause = require("../effects/cause.cjs");

const MAX_CHATTY = 1000;

/** @typedef {number | null | undefined} Mark An action's id, null if it is unknown, undefined if there is none. */
/** @typedef {{sender: Electron.WebContents, processId?: number, frameId?: number}} Origin An IPC event. */

/** @param {Origin} event */
const frameOf = ({ processId, frameId }) => `${processId} ${frameId}`;

class Marks {
  /** @type {WeakMap<object, Map<string, Mark>>} The standing mark of each frame, in windows that send them. */
  #standing = new WeakMap();
  /** @type {Set<string>} */
  #chatty = new Set();

  /**
   * @param {Origin} event
   * @param {Mark} [mark]
   */
  set(event, mark) {
    const frames = this.#standing.get(event.sender) ?? new Map();
    this.#standing.set(event.sender, frames);
    if (mark === undefined) frames.delete(frameOf(event));
    else frames.set(frameOf(event), mark);
  }

  /** @param {Electron.WebContents} contents */
  hasPreload(contents) {
    return this.#standing.has(contents);
  }

  /**
   * @param {Origin} event
   * @param {string} channel
   * @returns {import("../../shared/trail.cjs").Cause | undefined} Of the message that has just come.
   */
  take(event, channel) {
    const frames = this.#standing.get(event.sender);
    if (frames) return cause.state.id ? this.read(frames.get(frameOf(event))) : undefined;
    // The window loaded before the agent did. A channel that is quiet between actions speaks for one.
    if (!cause.state.id && this.#chatty.size < MAX_CHATTY) this.#chatty.add(channel);
    return cause.state.id && !this.#chatty.has(channel) ? cause.own() : undefined;
  }

  /** @param {Mark} mark Of a message that has just come. */
  read(mark) {
    if (!cause.state.id || mark === null) return undefined;
    if (mark !== cause.state.id) return BACKGROUND;
    cause.state.received += 1;
    return cause.own();
  }
}

exports.Marks = Marks;
