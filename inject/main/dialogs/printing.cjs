// Stands in for `webContents.print`, so that no box is shown and nothing goes to a printer.

const { format } = require("../../shared/values.cjs");
const { methodWrapper } = require("../classes.cjs");
const { messageBox, within } = require("./boxes.cjs");

const BUTTONS = ["Print", "Cancel"];
/** What Electron gives the app's callback, by button. */
const RESULTS = [
  [true, ""],
  [false, "Print job canceled"],
];

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {import("./held.cjs").Dialogs} dialogs
 */
function answerPrints(agent, dialogs) {
  const watch = methodWrapper(agent, "print", (print, contents, args) => {
    const [options = {}, callback] = args;
    // Electron refuses these itself.
    if (!options || typeof options !== "object" || contents.isDestroyed())
      return Reflect.apply(print, contents, args);
    const detail = Object.keys(options).length ? format(options) : undefined;
    const box = messageBox({ message: contents.getTitle(), detail, buttons: BUTTONS }, "print");
    const question = within(box, contents.id);
    /** @param {any} value */
    const tell = (value) => {
      // From a task of its own, so that the callback's exception is the app's uncaught error, as usual.
      if (typeof callback === "function")
        setImmediate(() => callback(...(value.given ?? RESULTS[value.response])));
    };
    if (options.silent) {
      const { value, state, button } = dialogs.useArmed(question) ?? box.decide({ action: "accept" }) ?? {};
      agent.emit("dialog", { ...question.box, state: state ?? "accepted", button }, "dialog");
      return tell(value);
    }
    const real = () =>
      new Promise((resolve) => {
        print.call(contents, options, (/** @type {boolean} */ success, /** @type {string} */ why) =>
          resolve({ response: Number(!success), given: [success, why] }),
        );
      });
    const closed = dialogs.onScreen(question);
    const gone = new AbortController();
    const abort = () => gone.abort();
    contents.once("destroyed", abort);
    (closed ? real().then(closed) : dialogs.ask(question, real, gone.signal)).then((value) => {
      contents.off("destroyed", abort);
      tell(value);
    });
    return undefined;
  });
  agent.eachContents(watch);
}

module.exports = { answerPrints };
