// Tells whether the page used the last key, so that a menu accelerator does not get it as well.

const { declared, listenOnWindow } = require("../installing.cjs");

/** @type {{event: KeyboardEvent, t: number, edited: boolean} | undefined} */
let last;
const { now } = Date;

function install() {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    last = { event, t: now(), edited: false };
  };
  // An editing command, such as undo, takes the key without preventing its default. Typing does not take it.
  const onEdit = (/** @type {Event} */ event) => {
    if (last && /** @type {InputEvent} */ (event).inputType !== "insertText") last.edited = true;
  };
  listenOnWindow("keydown", onKey, true);
  for (const type of ["beforeinput", "copy", "cut", "paste"]) listenOnWindow(type, onEdit, true);
}

function lastKey() {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  const used = last?.edited || last?.event.defaultPrevented;
  return { t: last?.t ?? 0, used, focusInFrame: /^i?frame$/.test(active?.localName ?? "") };
}

module.exports = {
  install,
  commands: declared({ lastKey }),
};
