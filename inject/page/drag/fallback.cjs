// Drives a handle through its React handler, when real input cannot reach it.

const { describe } = require("./naming.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { propsOf } = require("../components/react/fibers.cjs");
const { nextFrame, nextTask } = require("./deferred.cjs");

/** @typedef {import("./scene.cjs").Point} Point */

/** A handler farther up belongs to a pane or the app, not to the handle. */
const LEVELS = 3;

/**
 * @param {string} type
 * @param {Point} point
 */
function eventAt(type, { x, y }) {
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x,
    clientY: y,
    screenX: x + screenX,
    screenY: y + screenY,
    buttons: type.endsWith("up") ? 0 : 1,
  };
  const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true };
  return type.startsWith("pointer")
    ? new PointerEvent(type, { ...init, ...pointer })
    : new MouseEvent(type, init);
}

/**
 * Stands in for React's synthetic event.
 * @param {Event} nativeEvent
 * @param {Element} element
 */
function syntheticEvent(nativeEvent, element) {
  /** @type {Record<string | symbol, unknown>} */
  const own = {
    nativeEvent: new Proxy(nativeEvent, { get: (_, key) => read(key) }),
    target: element,
    currentTarget: element,
    persist() {},
    isDefaultPrevented: () => nativeEvent.defaultPrevented,
    isPropagationStopped: () => false,
  };
  const read = (/** @type {string | symbol} */ key) => {
    const value = key in own ? own[key] : Reflect.get(nativeEvent, key);
    return typeof value === "function" ? value.bind(nativeEvent) : value;
  };
  return new Proxy({}, { get: (_, key) => read(key) });
}

/**
 * Calls the first press handler on or just above the handle, then sends it the moves and the release.
 * @param {Element} handle
 * @param {Point} from
 * @param {Point[]} path
 * @returns {Promise<{element: string, handler: string, error: string | null} | null>} Null if none has one.
 */
async function dragThroughReact(handle, from, path) {
  const line = ancestry(handle).slice(0, LEVELS);
  const element = line.find((node) => propsOf(node).onPointerDown || propsOf(node).onMouseDown);
  if (!element) return null;
  const handler = propsOf(element).onPointerDown ? "onPointerDown" : "onMouseDown";
  const called = { element: describe(element), handler };
  try {
    propsOf(element)[handler](syntheticEvent(eventAt(handler.slice(2).toLowerCase(), from), element));
  } catch (error) {
    return { ...called, error: String(error) };
  }
  // The move listeners are often added by an effect, after the render that the press asked for.
  await nextFrame();
  for (const [index, point] of [...path, ...path.slice(-1)].entries()) {
    await nextTask();
    const kind = index < path.length ? "move" : "up";
    // Each event is sent once: it bubbles to React's root, the document and the window.
    const target = element.isConnected ? element : document;
    for (const device of ["pointer", "mouse"]) target.dispatchEvent(eventAt(device + kind, point));
  }
  await nextFrame();
  return { ...called, error: null };
}

module.exports = { dragThroughReact };
