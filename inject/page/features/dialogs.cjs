// The page's side of native UI: its notifications, its boxes, and leaving after `beforeunload`.

const { declared } = require("../installing.cjs");

const { close } = globalThis;
const { submit, requestSubmit } = HTMLFormElement.prototype;
/** @type {{form: HTMLFormElement, submitter?: HTMLElement | null} | undefined} The newest submission. */
let sent;

/** @param {import("../index.cjs").Bindings} bindings */
function install({ notify }) {
  const scope = /** @type {any} */ (globalThis);
  if (!notify) return;
  if (scope.top === scope) {
    // Neither CDP nor Electron says that it was `close()` which the page objected to.
    scope.close = new Proxy(close, {
      apply(target, receiver, args) {
        notify("close");
        return Reflect.apply(target, receiver, args);
      },
    });
    /** @param {Event} event */
    const note = (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (event.type === "submit" || sent?.form !== form)
        sent = { form, submitter: /** @type {SubmitEvent} */ (event).submitter };
    };
    for (const type of ["submit", "formdata"]) addEventListener(type, note, { capture: true, passive: true });
  }
  if (!scope.Notification) return;
  scope.Notification = new Proxy(scope.Notification, {
    construct(target, args, newTarget) {
      const made = /** @type {Notification} */ (Reflect.construct(target, args, newTarget));
      notify(`notification\0${made.title}\0${made.body}`);
      return made;
    },
  });
}

/** Electron takes a page's native box off the screen only when one of its frames navigates. */
function dropBox() {
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.src = "data:,";
  return new Promise((resolve) => {
    frame.onload = () => resolve(frame.remove());
    document.documentElement.append(frame);
  });
}

/** @param {{by: string}} args */
function leaveAgain({ by }) {
  if (by === "close") close();
  else if (!sent?.form.isConnected) return false;
  // A button's own name, value and `formaction` count only this way.
  else if (sent.submitter?.isConnected) requestSubmit.call(sent.form, sent.submitter);
  else submit.call(sent.form);
  return true;
}

module.exports = { install, commands: declared({ dropBox, leaveAgain }) };
