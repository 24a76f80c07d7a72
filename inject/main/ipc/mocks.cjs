// The rules of ipc_mock. They live here, since a `sendSync` cannot wait for the controller.

const { readStanding } = require("../../shared/standing.cjs");

/** @typedef {import("../../protocol").IpcRule} Rule */
/** @typedef {Rule & {due: Promise<void> | undefined}} Taken `due` is when its delay is over. */

class IpcMocks {
  /** @type {Rule[]} Newest first. */
  #rules = [];
  /** @type {Map<number, number>} By rule. The controller's counts lag behind these. */
  #left = new Map();
  /** @type {Map<() => void, number>} What ends each delay, and its rule. */
  #delays = new Map();
  /** Runs when the channels that have a rule may have changed. */
  onChange = () => {};

  /** @param {import("../agent.cjs").Agent} agent */
  constructor(agent) {
    this.agent = agent;
    agent.command("ipc.rules", ({ rules, cleared }) => this.#set(rules, (id) => cleared.includes(id)));
    agent.onDetach(() => this.#set([], () => true));
    this.#set(readStanding(agent.options, "ipc-mocks") ?? [], () => false);
  }

  get channels() {
    return new Set(this.#rules.map(({ channel }) => channel));
  }

  /**
   * @param {Rule[]} rules
   * @param {(id: number) => boolean} isCleared
   */
  #set(rules, isCleared) {
    this.#rules = rules.filter(({ id }) => this.#left.get(id) !== 0);
    for (const [end, id] of this.#delays) if (isCleared(id)) end();
    this.onChange();
  }

  /**
   * @param {string} channel
   * @returns {Taken | undefined} The rule for a message that has just come, which is counted against it.
   */
  take(channel) {
    const rule = this.#rules.find((one) => one.channel === channel);
    if (!rule) return undefined;
    const { id, times, delayMs } = rule;
    this.agent.emit("ipc.mocked", { id });
    if (times) this.#left.set(id, (this.#left.get(id) ?? times) - 1);
    if (this.#left.get(id) === 0) this.#set(this.#rules, () => false);
    return { ...rule, due: delayMs ? this.#wait(id, delayMs) : undefined };
  }

  /**
   * @param {number} id
   * @param {number} ms
   * @returns {Promise<void>}
   */
  #wait(id, ms) {
    return new Promise((done) => {
      const end = () => {
        clearTimeout(timer);
        this.#delays.delete(end);
        done();
      };
      const timer = setTimeout(end, ms);
      this.#delays.set(end, id);
    });
  }
}

/**
 * @param {Taken | undefined} rule
 * @param {() => unknown} handle The app's own handler.
 * @returns {unknown} What an `invoke` gets.
 */
function answerBy(rule, handle) {
  const answer = () => {
    if (rule?.error !== undefined) throw new Error(rule.error);
    return rule?.answers ? (rule.value ?? null) : handle();
  };
  return rule?.due ? rule.due.then(answer) : answer();
}

exports.IpcMocks = IpcMocks;
exports.answerBy = answerBy;
