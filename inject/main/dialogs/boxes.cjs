// What each kind of native box asks, and what Electron would return for an answer to it.

const path = require("node:path");

/** @typedef {import("../../protocol").Answer} Answer */
/** @typedef {Omit<import("../../protocol").DialogShown, "state">} Box What the controller is told of a dialog. */
/** @typedef {Omit<import("../../protocol").DialogClosed, "id"> & {value: any}} Outcome `value` is what the app gets. */

/**
 * @typedef {object} Question
 * @property {Box} box
 * @property {(answer: Answer) => Outcome | undefined} decide Gives nothing for an answer that does not fit.
 */

/** @param {unknown} value */
const text = (value) => (value ? String(value) : undefined);
/** @param {string} label Without its `&` mnemonic. */
const plain = (label) => label.replace(/&(.)/g, "$1").toLowerCase();

/**
 * @param {any} options
 * @param {string} [type]
 * @returns {Question}
 */
function messageBox(options, type = "message") {
  /** @type {string[]} */
  const buttons = options.buttons?.length ? Array.from(options.buttons, String) : ["OK"];
  // Electron's rule for the button that Escape stands for.
  const named = buttons.findIndex((label) => /^(cancel|no)$/.test(plain(label)));
  const cancelId =
    options.cancelId ?? (named >= 0 ? named : options.defaultId === 0 && buttons.length > 1 ? 1 : 0);
  const acceptId = [options.defaultId, 0, 1].find((id) => id !== cancelId && buttons[id] !== undefined) ?? 0;
  /** @param {string} button */
  const find = (button) => {
    const labelled = buttons.findIndex((label) => plain(label) === plain(button));
    return labelled < 0 && /^\d+$/.test(button) ? Number(button) : labelled;
  };
  const { message, title, detail } = options;
  return {
    box: { type, message: text(message) ?? "", title: text(title), detail: text(detail), buttons },
    decide({ action, button, filePaths, checkbox }) {
      const response = button === undefined ? (action === "accept" ? acceptId : cancelId) : find(button);
      if (filePaths || (button !== undefined && !(response in buttons))) return undefined;
      const dismissed =
        button === undefined ? action === "dismiss" : response === cancelId && buttons.length > 1;
      const value = { response, checkboxChecked: checkbox ?? Boolean(options.checkboxChecked) };
      return { state: dismissed ? "dismissed" : "accepted", button: buttons[response], value };
    },
  };
}

/**
 * @param {any} options
 * @param {string} type `open` or `save`.
 * @returns {Question}
 */
function fileBox(options, type) {
  const defaultPath = text(options.defaultPath);
  const message = text(options.title ?? options.message) ?? (type === "open" ? "Open" : "Save");
  const several = type === "open" && options.properties?.includes("multiSelections");
  const offered = type === "save" && defaultPath && path.isAbsolute(defaultPath) ? [defaultPath] : undefined;
  return {
    box: { type, message, defaultPath, detail: several ? "Takes several paths." : undefined },
    decide({ action, button, filePaths = offered }) {
      if (button !== undefined) return undefined;
      if (action === "dismiss") {
        const value = type === "open" ? { canceled: true, filePaths: [] } : { canceled: true, filePath: "" };
        return { state: "dismissed", value };
      }
      if (!filePaths || (filePaths.length > 1 && !several)) return undefined;
      const value = { canceled: false, ...(type === "open" ? { filePaths } : { filePath: filePaths[0] }) };
      return { state: "accepted", filePaths, value };
    },
  };
}

/**
 * @param {import("../agent.cjs").Agent} agent
 * @returns {boolean} Whether the app is being worked by real OS input, which needs the real boxes and menus.
 */
const showsNative = (agent) => "showNative" in agent && Boolean(agent.showNative);

/**
 * @param {Question} question
 * @param {any} value What the real box returned, in its synchronous or its awaited form.
 * @returns {Partial<Outcome>}
 */
function outcomeOf({ box, decide }, value) {
  if (box.buttons) return decide({ action: "accept", button: box.buttons[value?.response ?? value] }) ?? {};
  const filePaths = [value?.filePaths ?? value?.filePath ?? value]
    .flat()
    .filter((one) => one && typeof one === "string");
  return filePaths.length ? { state: "accepted", filePaths } : { state: "dismissed" };
}

/**
 * @param {Question} question
 * @param {number | undefined} windowId
 * @returns {Question}
 */
const within = (question, windowId) => ({ ...question, box: { ...question.box, windowId } });

module.exports = { fileBox, messageBox, outcomeOf, showsNative, within };
