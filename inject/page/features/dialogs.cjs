// The page's side of native UI: its notifications and its boxes.

const { declared } = require("../installing.cjs");

/** @param {import("../index.cjs").Bindings} bindings */
function install({ notify }) {
  const scope = /** @type {any} */ (globalThis);
  if (!notify || !scope.Notification) return;
  scope.Notification = new Proxy(scope.Notification, {
    construct(target, args, newTarget) {
      const made = /** @type {Notification} */ (Reflect.construct(target, args, newTarget));
      notify(`${made.title}\0${made.body}`);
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

module.exports = { install, commands: declared({ dropBox }) };
