// Holds a request that a mock rule may apply to, and asks the controller what to do with it.
// The rules live there, so that `times` counts the requests of every process together.

/**
 * @typedef {object} Answer
 * @property {boolean} mocked False when no rule applies after all.
 * @property {boolean} [abort]
 * @property {{status: number, phrase: string, headers: Record<string, string>, body: string}} [response]
 *   With neither this nor `abort`, the request goes on to its server.
 * @property {boolean} [overNetwork] The app may have `webRequest` listeners.
 * @property {Promise<void>} due Resolves when the rule's delay is over.
 */

/** @typedef {{regex: string, wildcard: string, method: string | null}} Pattern */

class Mocks {
  /**
   * @param {import("./exchange.cjs").Emit} emit
   * @param {(name: string, handler: (params: any) => unknown) => void} command
   * @param {"main" | "relay"} peer
   * @param {() => unknown} [onRules] Awaited before the controller hears that they are in force.
   */
  constructor(emit, command, peer, onRules) {
    this.emit = emit;
    this.peer = peer;
    this.count = 0;
    /** @type {(Pattern & {matcher: RegExp})[]} */
    this.patterns = [];
    /** @type {Map<number, {answer: (answer: object) => void, release: () => void}>} */
    this.held = new Map();
    command("mock.rules", async (/** @type {{patterns: Pattern[]}} */ { patterns }) => {
      this.patterns = patterns.map((pattern) => ({ ...pattern, matcher: new RegExp(pattern.regex) }));
      await onRules?.();
    });
    command("mock.answer", ({ id, answer }) => this.held.get(id)?.answer(answer));
    command("mock.release", ({ id }) => this.held.get(id)?.release());
  }

  /**
   * @param {string} method
   * @param {string} url
   */
  matches(method, url) {
    return this.patterns.some(
      (pattern) => (pattern.method ?? method) === method && pattern.matcher.test(url),
    );
  }

  /**
   * @param {{method: string, url: string, origin?: string, preflight?: string}} request `preflight`
   *   is the headers that a CORS preflight asks leave for.
   * @returns {Promise<Answer>}
   */
  ask(request) {
    const id = ++this.count;
    return new Promise((resolve) => {
      /** @type {Promise<void>} */
      const due = new Promise((done) => {
        this.held.set(id, {
          answer: (answer) => resolve({ mocked: false, ...answer, due }),
          release: () => {
            this.held.delete(id);
            done();
          },
        });
      });
      this.emit("mock.ask", { id, peer: this.peer, ...request });
    });
  }

  /** The controller has gone: no request may wait for it. */
  close() {
    this.patterns = [];
    for (const { answer, release } of this.held.values()) {
      answer({});
      release();
    }
  }
}

exports.Mocks = Mocks;
