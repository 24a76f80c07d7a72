// Stands in for every native box, so that none is shown: each is answered at once, or held for an answer.

const assert = require("../assert.cjs");
const electron = require("electron");
const { fileBox, messageBox, showsNative, within } = require("../dialogs/boxes.cjs");
const { answerDownloads } = require("../dialogs/downloads.cjs");
const { Dialogs } = require("../dialogs/held.cjs");
const { answerPrints } = require("../dialogs/printing.cjs");
const { answerUnloads } = require("../dialogs/unloads.cjs");
const { calledByElectron, watchPageDialogs } = require("../versions.cjs");

/** @typedef {import("../dialogs/boxes.cjs").Question} Question */

// The box for an uncaught exception, which the console already has.
const UNCAUGHT_TITLE = "A JavaScript error occurred in the main process";
/** The options of the self-check's box. */
const TEST = { message: "Self-check" };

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

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const dialogs = new Dialogs(agent);
  replaceBoxes(agent, dialogs);
  agent.attempt("dialogs.beforeunload", () => answerUnloads(agent, dialogs));
  agent.attempt("dialogs.downloads", () => answerDownloads(agent, dialogs));
  agent.attempt("dialogs.print", () => answerPrints(agent, dialogs));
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
