// Watches a file drop: whether the page took it.

const { declared } = require("../installing.cjs");

let dropped = false;
let stop = () => {};

/**
 * @param {{mimeType: string | null}} args
 * @param {Element} element
 */
function watch({ mimeType }, element) {
  stop();
  dropped = false;
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    dropped = true;
    // Chromium takes a real file's type from its extension.
    for (const file of mimeType ? (event.dataTransfer?.files ?? []) : []) {
      Object.defineProperty(file, "type", { value: mimeType });
    }
  };
  addEventListener("drop", onDrop, true);
  stop = () => removeEventListener("drop", onDrop, true);
  return element.tagName;
}

/** The drop travels to the renderer by another road than this question, and may be a frame behind. */
async function result() {
  for (let frames = 0; frames < 6 && !dropped; frames++) await new Promise(requestAnimationFrame);
  stop();
  return dropped;
}

module.exports = { commands: declared({ "drop.watch": watch, "drop.result": result }) };
