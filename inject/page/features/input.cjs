// Quick ways for the common case: an element that is ready now. Anything less is left to Playwright,
// which scrolls, waits, and says what it waited for.

const { brief, describe, inertBecause } = require("../elements.cjs");
const { state } = require("../effects/cause.cjs");
const { editorOf } = require("../input/editors.cjs");
const { aimAt, arm, disarm, follow } = require("../input/guard.cjs");
const { asTarget } = require("../input/naming.cjs");
const { declared } = require("../installing.cjs");

const TEXT_INPUT = /^(text|search|email|password|tel|url)$/;
const AT_REST_MS = 120;

/**
 * @param {Element} element
 * @returns {boolean} Whether it is drawn, and neither it nor anything around it is disabled.
 */
function usable(element) {
  const { width, height } = element.getBoundingClientRect();
  const control = element.closest("label")?.control;
  const disabled = element.closest(':disabled, [aria-disabled="true"]') ?? control?.matches(":disabled");
  return width > 0 && height > 0 && !disabled && getComputedStyle(element).visibility === "visible";
}

/**
 * @param {unknown} _args
 * @param {Element} element
 * @returns {{point: {x: number, y: number}, clock: unknown, atRest: boolean} | null} Its centre, if a click
 *   there would reach it, and the time of the page's animations, if it has any.
 */
function aim(_args, element) {
  follow(element);
  if (!usable(element)) return null;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return null;
  const point = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const root = /** @type {Document} */ (element.getRootNode());
  const hit = root.elementFromPoint(point.x, point.y);
  // A press on a frame goes to another page, by a road that Playwright knows.
  if (!hit || !element.contains(hit) || /^(iframe|webview)$/.test(hit.localName)) return null;
  const isAnimated = [document, root].some((tree) => tree.getAnimations().length);
  const atRest = !isAnimated && Boolean(state.action) && Date.now() - state.stirred > AT_REST_MS;
  return { point, clock: isAnimated ? document.timeline.currentTime : null, atRest };
}

/**
 * @param {Element} element
 * @returns {boolean} Whether it is a plain text field, which now has focus and all its text selected.
 */
function selectText(element) {
  const isText =
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && TEXT_INPUT.test(element.type));
  if (!isText || element.readOnly || element.ariaReadOnly === "true" || !usable(element)) return false;
  if (editorOf(element)) return false;
  element.select();
  element.focus();
  return /** @type {Document} */ (element.getRootNode()).activeElement === element;
}

/**
 * Keys go to whatever has focus, so a field that cannot take it must not be typed into.
 * @param {unknown} _args
 * @param {Element} element
 * @returns {string | null} What keeps it from taking focus.
 */
function blocker(_args, element) {
  const cause = inertBecause(element);
  return cause && describe(cause);
}

/**
 * @param {{text: string}} args
 * @param {any} element
 */
function filled({ text }, element) {
  const secret = element.type === "password";
  const held = /^(input|textarea)$/.test(element.localName) ? element.value : text;
  if (held === text) return { secret };
  return { secret, other: secret ? `${held.length} characters` : `"${brief(held, 200)}"` };
}

const commands = declared({
  aim,
  blocker,
  async "target.take"({ css, input, force, ms, prepare }, element, all) {
    aimAt(element);
    const target = asTarget(element, css, all);
    const armed = await arm({ input, force, ms }, element);
    // What focus sets off in a document that is not watched yet would be lost.
    const prepares = armed && prepare && window === top && Boolean(state.action);
    return {
      ...target,
      armed,
      aim: prepares && input === "press" ? aim(null, element) : null,
      selected: prepares && input === "text" && selectText(element),
    };
  },
  "target.disarm"({ text }) {
    const { element, ...outcome } = disarm();
    return { ...outcome, field: text !== null && element?.isConnected ? filled({ text }, element) : null };
  },
  filled,
  takesFiles: (_args, element) =>
    [element, element.closest("label")?.control].some((one) => one?.type === "file"),
});

module.exports = { commands };
