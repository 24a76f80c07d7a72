// Tells whether the page left a key to the menu.

const { focused } = require("../elements.cjs");

/** @type {KeyboardEvent | undefined} */
let last;
const onKey = (/** @type {KeyboardEvent} */ event) => {
  last = event;
};

function watch() {
  last = undefined;
  (focused()?.ownerDocument.defaultView ?? window).addEventListener("keydown", onKey, true);
}

/** @param {{key: string}} args The chord's last key. The page never hears one that main has taken. */
function unhandled({ key }) {
  const [event, target] = [last, /** @type {any} */ (focused())];
  last = undefined;
  if (!event || event.defaultPrevented || event.key.toLowerCase() !== key.toLowerCase()) return false;
  const types = target?.isContentEditable || /^(input|textarea)$/.test(target?.localName);
  return !types || event.ctrlKey || event.metaKey || event.altKey || /^(F\d+|Escape)$/.test(event.key);
}

module.exports = { commands: { "accelerators.watch": watch, "accelerators.unhandled": unhandled } };
