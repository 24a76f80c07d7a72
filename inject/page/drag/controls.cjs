// Reads the value that a handle sets without moving: that of a knob, or of a label that is scrubbed.

const NUMBER = /^-?\d+([.,]\d+)?\s*\D{0,4}$/;
const MIN_KNOB_PX = 32;
/** A longer handle is a splitter's bar, whatever is written on it. */
const MAX_CONTROL_PX = 200;

/**
 * @param {Element | null} handle
 * @returns {string | null}
 */
function readoutOf(handle) {
  if (!handle) return null;
  // Not its bounding box, which grows as a knob turns.
  const { width, height } =
    handle instanceof HTMLElement
      ? { width: handle.offsetWidth, height: handle.offsetHeight }
      : handle.getBoundingClientRect();
  if (Math.max(width, height) > MAX_CONTROL_PX) return null;
  // A splitter or a slider's thumb announces a value too, and is broken if it stays where it is.
  if (handle.hasAttribute("aria-valuenow")) {
    return Math.min(width, height) >= MIN_KNOB_PX ? handle.getAttribute("aria-valuenow") : null;
  }
  const text = handle.childElementCount > 3 ? "" : (handle.textContent ?? "").trim();
  if (NUMBER.test(text)) return text;
  if (!/\p{L}/u.test(text)) return null;
  const field = [
    handle instanceof HTMLLabelElement ? handle.control : null,
    handle.nextElementSibling,
    handle.previousElementSibling,
  ].find((element) => element instanceof HTMLInputElement);
  return field && NUMBER.test(field.value) ? field.value : null;
}

/**
 * An `<input type="range">`, which the browser drags with no listener.
 * @param {Element | null} handle
 */
function rangeInput(handle) {
  if (!(handle instanceof HTMLInputElement) || handle.type !== "range") return null;
  return { now: handle.valueAsNumber, min: Number(handle.min) || 0, max: Number(handle.max || 100) || 0 };
}

module.exports = { rangeInput, readoutOf };
