// Stands in for every native box, so that none is shown: each is answered at once, or held for an answer.

const assert = require("node:assert");
const electron = require("electron");
const { fail } = require("../../shared/fail.cjs");
const { fileBox, messageBox, outcomeOf, showsNative } = require("../dialogs/boxes.cjs");
const { calledByElectron, watchPageDialogs } = require("../versions.cjs");

/** @typedef {import("../dialogs/boxes.cjs").Answer} Answer */
/** @typedef {import("../dialogs/boxes.cjs").Outcome} Outcome */
/** @typedef {import("../dialogs/boxes.cjs").Question} Question */
/** @typedef {{resolve: (value: unknown) => void, show: () => unknown}} Waiter */

/** @type {Answer} */
const DISMISS = { action: "dismiss" };
// How long after a close or a quit an unload is taken to be its doing.
const CAUSE_MS = 1000;
// The box for an uncaught exception, which the console already has.
const UNCAUGHT_TITLE = "A JavaScript error occurred in the main process";
/** The options of the self-check's box. */
const TEST = { message: "Self-check" };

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

/**
 * @param {Question} question
 * @param {number | undefined} windowId
 * @returns {Question}
 */
const within = (question, windowId) => ({ ...question, box: { ...question.box, windowId } });

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {Dialogs} dialogs
 */
function replaceBoxes(agent, dialogs) {
  /** @type {{type: string, windowId: number} | undefined} The page's dialog that Electron is about to show. */
  let raised;
  agent.eachContents((contents) => {
    const told = watchPageDialogs(contents, (type) => {
      raised = type ? { type, windowId: contents.id } : undefined;
    });
    // Otherwise, as in Electron 22, alert and confirm are answered over CDP.
    if (told) agent.emit("dialog.pages_served");
  });

  /**
   * @param {string} name
   * @param {Parameters<typeof agent.wrap>[2]} around
   */
  const replace = (name, around) =>
    agent.attempt(`dialogs.${name}`, () => agent.wrap(electron.dialog, name, around));

  /** @type {Record<string, [(options: any) => Question, (value: any) => unknown]>} */
  const kinds = {
    showMessageBox: [(options) => messageBox(options, raised?.type), (value) => value.response],
    showOpenDialog: [(options) => fileBox(options, "open"), (v) => (v.canceled ? undefined : v.filePaths)],
    showSaveDialog: [(options) => fileBox(options, "save"), (value) => value.filePath],
  };
  for (const [name, [describe, syncValue]] of Object.entries(kinds)) {
    /** @param {any[]} args The parent window is optional, and comes first. */
    const read = ([first, second]) => {
      const parent = typeof first?.isDestroyed === "function" && !first.isDestroyed() ? first : undefined;
      const options = second ?? (parent ? undefined : first) ?? {};
      const question = within(describe(options), raised?.windowId ?? parent?.webContents?.id);
      return { parent, options, question };
    };
    replace(`${name}Sync`, (show, receiver, args) => {
      const { question } = read(args);
      const closed = dialogs.onScreen(question);
      return closed
        ? closed(Reflect.apply(show, receiver, args))
        : syncValue(dialogs.answerNow(question).value);
    });
    replace(name, (show, receiver, args) => {
      const { parent, options, question } = read(args);
      const real = () => Reflect.apply(show, receiver, args);
      if (options === TEST) return TEST;
      if (!raised && options.signal && calledByElectron())
        return showsNative(agent) ? real() : dialogs.withhold(question, real, options.signal);
      if (raised?.type !== "alert") {
        const closed = dialogs.onScreen(question);
        return closed ? real().then(closed) : dialogs.ask(question, real, options.signal, parent);
      }
      dialogs.useArmed(question);
      agent.emit("dialog", { ...question.box, buttons: undefined, state: "accepted" });
      return Promise.resolve({ response: 0, checkboxChecked: false });
    });
  }

  replace("showErrorBox", (_show, _receiver, [title, content]) => {
    agent.emit("dialog", {
      type: "error",
      title: String(title),
      message: String(content),
      state: "accepted",
    });
    // Electron exits right after its "Error launching app" box, and only what was printed survives that.
    if (title !== UNCAUGHT_TITLE) console.error(`${title}\n${content}`);
    agent.flush();
  });

  const ask = electron.dialog.showMessageBox;
  agent.check("dialogs", () => {
    // Without its stand-in, the call would show a real box.
    assert(!agent.failed["dialogs.showMessageBox"], "A message box cannot be held");
    assert(/** @type {unknown} */ (ask(TEST)) === TEST, "A test box was not held");
  });
}

/**
 * Electron cancels an unload that the page objects to, and cannot wait. To leave after all, it is tried again.
 * @param {import("../agent.cjs").Agent} agent
 * @param {Dialogs} dialogs
 */
function answerUnloads(agent, dialogs) {
  let quitAt = 0;
  /** @type {WeakMap<object, number>} */
  const closedAt = new WeakMap();
  agent.listen(electron.app, "before-quit", () => {
    quitAt = Date.now();
  });
  /** @param {Electron.BrowserWindow} window */
  const watch = (window) => window.on("close", () => closedAt.set(window, Date.now()));
  agent.listen(electron.app, "browser-window-created", (_event, window) => watch(window));
  if (electron.app.isReady()) electron.BrowserWindow.getAllWindows().forEach(watch);

  agent.eachContents((contents) => {
    const windowId = contents.id;
    const box = { type: "beforeunload", message: "The page asks to stay open.", windowId };
    const question = within(
      messageBox({ ...box, buttons: ["Leave", "Stay"], cancelId: 1 }, box.type),
      windowId,
    );
    let leaving = false;
    /** @type {AbortController | undefined} */
    let asking;

    async function ask() {
      const window = electron.BrowserWindow.fromWebContents(contents);
      const [quits, closes] = [quitAt, window && closedAt.get(window)].map(
        (t) => Date.now() - (t ?? 0) < CAUSE_MS,
      );
      quitAt = 0;
      if (window) closedAt.delete(window);
      asking = new AbortController();
      const { response } = await dialogs.ask(question, () => ({ response: 1 }), asking.signal);
      if (response !== 0 || contents.isDestroyed()) return;
      leaving = true;
      if (quits) electron.app.quit();
      else if (closes) window?.close();
      else agent.emit("dialog.leave", { windowId });
    }

    const onPrevented = (/** @type {Electron.Event} */ event) => {
      if (!agent.attached) return;
      asking?.abort();
      if (contents.listenerCount("will-prevent-unload") > 1) {
        // The app decides, often through a message box, for which the armed answer is kept.
        const state = () => (event.defaultPrevented ? "accepted" : "dismissed");
        process.nextTick(agent.guard(() => agent.emit("dialog", { ...box, state: state() })));
      } else if (!leaving && !(dialogs.armed && question.decide(dialogs.armed))) ask();
      else if (leaving || dialogs.answerNow(question).state === "accepted") event.preventDefault();
      leaving = false;
    };
    const moot = () => {
      leaving = false;
      asking?.abort();
    };
    contents.on("will-prevent-unload", agent.guard(onPrevented));
    contents.on("did-navigate", moot).once("destroyed", moot);
  });
}

/**
 * Electron asks where to save a download from native code.
 * @param {import("../agent.cjs").Agent} agent
 * @param {Dialogs} dialogs
 */
function answerDownloads(agent, dialogs) {
  agent.eachSession((session) =>
    agent.listen(session, "will-download", (event, /** @type {Electron.DownloadItem} */ item, contents) => {
      const ask = () => {
        if (event.defaultPrevented || item.getSavePath() || item.getState() !== "progressing") return;
        const options = { title: "Save the download", defaultPath: item.getFilename() };
        const given = item.getSaveDialogOptions();
        const question = fileBox(
          { ...options, defaultPath: given.defaultPath || options.defaultPath },
          "save",
        );
        const { filePaths } = dialogs.answerNow(within(question, contents?.id));
        if (filePaths) item.setSavePath(filePaths[0]);
        else item.cancel();
      };
      // After the app's own listeners, which may set the path.
      process.nextTick(agent.guard(ask));
    }),
  );
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const dialogs = new Dialogs(agent);
  replaceBoxes(agent, dialogs);
  agent.attempt("dialogs.beforeunload", () => answerUnloads(agent, dialogs));
  agent.attempt("dialogs.downloads", () => answerDownloads(agent, dialogs));
  agent.command("dialogs.arm", ({ answer }) => {
    dialogs.armed = answer;
  });
  agent.command("dialogs.answer", ({ id, answer }) => dialogs.answer(id, answer));
  agent.command("dialogs.forget", ({ message }) => {
    const index = dialogs.withheld.findIndex((waiter) => waiter.message === message);
    return index >= 0 && dialogs.withheld.splice(index, 1).length > 0;
  });
  // An attached app goes back to its user, who gets the boxes that are still unanswered.
  agent.onDetach(() => {
    if (!agent.options.early)
      for (const { resolve, show } of [...dialogs.held.values(), ...dialogs.withheld]) resolve(show());
  });
}

module.exports = { install };
