// Keeps the marks by which an action's cause crosses IPC. The other end is preload/effects.cjs.

const { BACKGROUND } = require("../../shared/trail.cjs");
const cause = require("../effects/cause.cjs");

const MAX_CHATTY = 1000;

class Marks {
  /** @type {WeakMap<object, {id?: number | null, channel?: string}>} The last mark of each window that sends them. */
  #last = new WeakMap();
  /** @type {Set<string>} */
  #chatty = new Set();

  /**
   * @param {Electron.WebContents} contents
   * @param {number | null} [id]
   * @param {string} [channel]
   */
  set(contents, id, channel) {
    this.#last.set(contents, { id, channel });
  }

  /** @param {Electron.WebContents} contents */
  hasPreload(contents) {
    return this.#last.has(contents);
  }

  /**
   * @param {Electron.WebContents} contents
   * @param {string} channel
   * @returns {import("../../shared/trail.cjs").Cause | undefined} Of the message that has just come.
   */
  take(contents, channel) {
    const mark = this.#last.get(contents);
    if (!mark) {
      // The window loaded before the agent did. A channel that is quiet between actions speaks for one.
      if (!cause.state.id && this.#chatty.size < MAX_CHATTY) this.#chatty.add(channel);
      return cause.state.id && !this.#chatty.has(channel) ? cause.own() : undefined;
    }
    if (!cause.state.id) return undefined;
    this.set(contents);
    if (mark.channel !== channel) return BACKGROUND;
    if (mark.id !== cause.state.id) return mark.id === null ? undefined : BACKGROUND;
    cause.state.received += 1;
    return cause.own();
  }
}

exports.Marks = Marks;
