// The boxes that wait for an answer, and the answer that is armed for the next.

const { fail } = require("../../shared/fail.cjs");
const { outcomeOf, showsNative } = require("./boxes.cjs");

/** @typedef {import("./boxes.cjs").Answer} Answer */
/** @typedef {import("./boxes.cjs").Outcome} Outcome */
/** @typedef {import("./boxes.cjs").Question} Question */
/** @typedef {{resolve: (value: unknown) => void, show: () => unknown}} Waiter */

/** @type {Answer} */
const DISMISS = { action: "dismiss" };

/**
 * @template {Partial<Outcome>} T
 * @param {T} outcome
 */
const told = ({ value: _, ...outcome }) => outcome;

class Dialogs {
  /** @type {Answer | null} */
  armed = null;
  /** @type {Map<number, Question & Waiter>} */
  held = new Map();
  /** @type {(Waiter & {message: string})[]} The boxes of pages' own dialogs, oldest first. */
  withheld = [];
  nextId = 1;

  /** @param {import("../agent.cjs").Agent} agent */
  constructor(agent) {
    this.agent = agent;
  }

  /**
   * @param {Question} question
   * @returns {Outcome | undefined} That of the armed answer, if it fits.
   */
  useArmed(question) {
    const outcome = this.armed ? question.decide(this.armed) : undefined;
    if (outcome && this.armed?.once) {
      this.armed = null;
      this.agent.emit("dialog.disarmed");
    }
    return outcome;
  }

  /**
   * @param {Question} question
   * @returns {((value: unknown) => unknown) | undefined} Where the real box is to be shown: passes on what
   *   it returned, and reports that.
   */
  onScreen(question) {
    if (!showsNative(this.agent) || (this.armed && question.decide(this.armed))) return undefined;
    const id = this.nextId++;
    this.agent.emit("dialog", { ...question.box, id, state: "open", onScreen: true });
    this.agent.flush();
    return (value) => {
      this.agent.emit("dialog.closed", {
        id,
        state: "dismissed",
        ...told(outcomeOf(question, value)),
      });
      return value;
    };
  }

  /**
   * For a box that blocks the main process, where no answer can reach it any more.
   * @param {Question} question
   * @returns {Outcome}
   */
  answerNow(question) {
    const armed = this.useArmed(question);
    const outcome = armed ?? /** @type {Outcome} */ (question.decide(DISMISS));
    const unanswered = !armed && question.box.buttons?.length !== 1;
    this.agent.emit("dialog", { ...question.box, ...told(outcome), unanswered }, "dialog");
    return outcome;
  }

  /**
   * @param {Question} question
   * @param {() => unknown} show Shows the real box.
   * @param {AbortSignal} [signal]
   * @param {Electron.BaseWindow} [parent]
   */
  ask(question, show, signal, parent) {
    const outcome = this.useArmed(question);
    if (outcome) {
      this.agent.emit("dialog", { ...question.box, ...told(outcome) });
      return Promise.resolve(outcome.value);
    }
    const id = this.nextId++;
    const abandon = () => this.held.has(id) && this.answer(id, DISMISS);
    const answered = new Promise((resolve) => this.held.set(id, { ...question, resolve, show }));
    this.agent.emit("dialog", { ...question.box, id, state: "open" });
    this.agent.flush();
    if (signal?.aborted) abandon();
    signal?.addEventListener("abort", abandon);
    parent?.once("closed", abandon);
    return answered.finally(() => parent?.off("closed", abandon));
  }

  /**
   * Keep the box of a page's own dialog off the screen. The controller hears of it, and answers it, over CDP.
   * @param {Question} question
   * @param {() => unknown} show
   * @param {AbortSignal} signal
   */
  withhold({ box }, show, signal) {
    return new Promise((resolve) => {
      const waiter = { message: box.message, resolve, show };
      this.withheld.push(waiter);
      signal.addEventListener("abort", () => {
        this.withheld = this.withheld.filter((other) => other !== waiter);
        resolve({ response: 1, checkboxChecked: false });
      });
    });
  }

  /**
   * @param {number} id
   * @param {Answer} answer
   */
  answer(id, answer) {
    const held = this.held.get(id);
    if (!held) return fail("NOT_FOUND", "no_dialog", "The dialog has closed by itself.", "See timeline.");
    const outcome = held.decide(answer);
    if (!outcome) {
      const { type, buttons, detail } = held.box;
      const paths = `filePaths with ${detail ? "one path or more" : "one path"}`;
      const takes = buttons ? `button, one of ${JSON.stringify(buttons)}, or action` : paths;
      const hint = `It is still open. Give ${takes}; action: "dismiss" cancels it.`;
      return fail("BAD_ARGUMENT", "unfit_answer", `That does not answer the open ${type} dialog.`, hint);
    }
    this.held.delete(id);
    this.agent.emit("dialog.closed", { id, ...told(outcome) });
    return held.resolve(outcome.value);
  }
}

exports.Dialogs = Dialogs;
