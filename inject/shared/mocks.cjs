// Holds a request that a mock rule may apply to, and asks the controller what to do with it.
// The rules live there, so that `times` counts the requests of every process together.

/** @typedef {import("../protocol").MockAnswer & {due: Promise<void>}} Answer `due` is when its delay is over. */
/** @typedef {import("../protocol").Pattern} Pattern */

class Mocks {
  /**
   * @param {{command: import("../wire").Serve<Pick<import("../protocol").MainCommands, `mock.${"rules" | "answer" | "release"}`>>, emit: import("../wire").Emit}} link
   * @param {string} peer `main`, `relay`, or a utility's id.
   * @param {() => unknown} [onRules] Awaited before the controller hears that they are in force.
   */
  constructor(link, peer, onRules) {
    this.emit = link.emit.bind(link);
    this.peer = peer;
    this.count = 0;
    /** @type {(Pattern & {matcher: RegExp})[]} */
    this.patterns = [];
    /** @type {Map<number, {answer: (answer: object) => void, release: () => void}>} */
    this.held = new Map();
    /** @type {((holding: boolean) => void) | undefined} Hears whether any request is held. */
    this.onHolding = undefined;
    /** @type {((method: string, url: string) => boolean) | undefined} A request may pass two places that ask. */
    this.isDecidedElsewhere = undefined;
    link.command("mock.rules", async ({ patterns }) => {
      this.set(patterns);
      await onRules?.();
    });
    link.command("mock.answer", ({ id, answer }) => this.held.get(id)?.answer(answer));
    link.command("mock.release", ({ id }) => this.held.get(id)?.release());
  }

  /** @param {Pattern[]} patterns */
  set(patterns) {
    this.patterns = patterns.map((pattern) => ({ ...pattern, matcher: new RegExp(pattern.regex) }));
  }

  /**
   * @param {string} method
   * @param {string} url
   */
  matches(method, url) {
    return this.fits(method, url) && !this.isDecidedElsewhere?.(method, url);
  }

  /**
   * @param {string} method
   * @param {string} url
   */
  fits(method, url) {
    return this.patterns.some(
      (pattern) => (pattern.method ?? method) === method && pattern.matcher.test(url),
    );
  }

  /**
   * @param {Omit<import("../protocol").MockAsked, "id" | "peer">} request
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
            this.onHolding?.(this.held.size > 0);
            done();
          },
        });
      });
      this.onHolding?.(true);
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
