// The page's side of native UI: its notifications and its boxes.

const BINDING = "electroscopeNotified";

function install() {
  const scope = /** @type {any} */ (globalThis);
  const notify = scope[BINDING];
  delete scope[BINDING];
  if (!notify || !scope.Notification) return;
  const { stringify } = JSON;
  scope.Notification = new Proxy(scope.Notification, {
    construct(target, args, newTarget) {
      const made = /** @type {Notification} */ (Reflect.construct(target, args, newTarget));
      notify(stringify({ title: made.title, body: made.body }));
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

module.exports = { install, commands: { dropBox } };
