// Takes the watch of an action to every frame of every window, for one round trip of the controller's.

const { setTimeout: sleep } = require("node:timers/promises");
const { PAGE_AGENT } = require("../relay.cjs");

/** How much longer than asked a frame may take to answer, before it counts as busy. */
const SLACK_MS = 100;
const BEGIN_MS = 500;
const BUSY = Symbol("busy");

/**
 * @typedef {object} Frame
 * @property {import("../relay.cjs").Session} session
 * @property {number} contextId
 * @property {boolean} top
 * @property {boolean} [watched]
 * @property {Promise<unknown>} [answer] A look that it has not answered yet.
 * @property {Promise<unknown>} [unread] A look of this action's whose answer has not been passed on.
 */

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  const { link } = relay;
  /** @type {Map<string, Frame>} */
  const frames = new Map();
  /** @type {Set<string>} Pages that have begun to navigate since the action began. */
  const leaving = new Set();
  let pressed = true;
  let lastId = 0;

  /** @param {string} sessionId */
  function forget(sessionId) {
    for (const [key, { session }] of frames) if (session.id === sessionId) frames.delete(key);
  }

  relay.on("event", "Runtime.executionContextCreated", ({ context: { id, auxData } }, session) => {
    if (!session?.targetId || !auxData?.isDefault || !auxData.frameId) return;
    frames.set(`${session.id} ${id}`, { session, contextId: id, top: auxData.frameId === session.targetId });
  });
  relay.on("event", "Runtime.executionContextDestroyed", ({ executionContextId }, session) => {
    frames.delete(`${session?.id} ${executionContextId}`);
  });
  for (const method of ["Runtime.executionContextsCleared", "Inspector.targetCrashed"]) {
    relay.on("event", method, (_params, session) => session && forget(session.id));
  }
  relay.on("event", "Target.detachedFromTarget", ({ sessionId }) => forget(sessionId));

  for (const method of ["Page.frameRequestedNavigation", "Page.frameStartedLoading"]) {
    relay.on("event", method, ({ frameId, disposition = "currentTab" }, session) => {
      if (frameId === session?.targetId && disposition === "currentTab") leaving.add(frameId);
    });
  }
  // Of a navigation that the app refuses in `will-navigate`, Playwright would hear only this, and
  // from then on have every selector wait for its end.
  relay.on("event", "Page.frameRequestedNavigation", () => false);
  for (const method of ["Page.frameNavigated", "Page.frameStoppedLoading", "Page.navigatedWithinDocument"]) {
    relay.on("event", method, ({ frame, frameId }) => void leaving.delete(frameId ?? frame.id));
  }

  relay.on("after", "Input.dispatchMouseEvent", ({ type }) => {
    if (pressed || type !== "mousePressed") return;
    pressed = true;
    link.emit("effects.pressed");
    link.flush();
  });

  /**
   * @template {keyof import("../../protocol").PageCommands} N
   * @param {Frame} frame
   * @param {N} command
   * @param {import("../../protocol").PageCommands[N]["params"]} args
   * @returns {Promise<unknown>} Null from a frame that has gone, or runs no scripts.
   */
  async function run({ session, contextId }, command, args) {
    const expression = `${PAGE_AGENT}?.run("${command}",${JSON.stringify(JSON.stringify(args))})`;
    try {
      const answer = await relay.send(
        "Runtime.evaluate",
        { expression, contextId, awaitPromise: true },
        session.id,
      );
      return JSON.parse(answer.result.value).result ?? null;
    } catch {
      return null;
    }
  }

  // Input to a page follows on the same pipe. An action that starts in main could overtake this, so it waits.
  link.command("effects.begin", async ({ id, input, wait }) => {
    leaving.clear();
    pressed = false;
    const resumes = id === lastId;
    lastId = id;
    const begun = [];
    for (const frame of frames.values()) {
      // A look that a dialog has held up is still this action's.
      frame.watched = !frame.answer || resumes;
      if (!resumes) frame.unread = undefined;
      const answer = run(frame, "effects.begin", { id, input });
      if (frame.watched) begun.push(answer);
      // A look is lost for good if its script was terminated.
      else answer.then(() => Object.assign(frame, { watched: true, answer: undefined }));
    }
    if (wait) await Promise.race([Promise.all(begun), sleep(BEGIN_MS, null, { ref: false })]);
  });

  link.command("effects.look", async (args) => {
    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    const late = new Promise((resolve) => {
      timer = setTimeout(resolve, args.ms + SLACK_MS, BUSY);
    });
    const asked = [...frames.values()].filter(
      (frame) => frame.watched || frame.session.targetId === args.targetId,
    );
    const sights = await Promise.all(
      asked.map(async (frame) => {
        const { targetId = "" } = frame.session;
        frame.unread ??= frame.answer ??= run(frame, "effects.look", args).finally(() => {
          frame.answer = undefined;
        });
        const sight = await Promise.race([frame.unread, late]);
        if (sight !== BUSY) frame.unread = undefined;
        // An iframe that hung before the action is not waited for.
        if (sight === null || (sight === BUSY && !frame.top && !frame.watched)) return [];
        return [{ targetId, top: frame.top, sight: sight === BUSY ? null : sight }];
      }),
    );
    clearTimeout(timer);
    return { frames: sights.flat(), leaving: [...leaving] };
  });

  link.command("effects.end", () => {
    for (const frame of frames.values()) if (frame.watched) run(frame, "effects.end", {});
  });
}

module.exports = { install };
