// Notices what changes in a page, and keeps the changes that can be put down to the action.

const { after } = require("./propagation.cjs");
const { state, current, isOwn, isBookkeeping, runningEvent, hold, wrapAll } = require("./cause.cjs");
const stores = require("./stores.cjs");
const { focused } = require("../elements.cjs");
const { listenOnWindow, onFailure } = require("../installing.cjs");

const OBSERVED = { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true };
const BURST_MS = 50;
const CALM_MS = 1000;
const SLOWEST_PACE_MS = 10000;
const DRAWS = "clearRect fillRect strokeRect fill stroke fillText strokeText drawImage putImageData";
const GL_DRAWS = "clear drawArrays drawElements";
const KNOWS_OPEN = CSS.supports("selector(:open)");
const wall = Date.now;
const { addEventListener: listen } = EventTarget.prototype;

/** @type {Map<string, number>} When each kind of change was last seen. */
let kinds = new Map();
/** @type {Map<any, Map<string, unknown>>} What an attribute (`@name`) or a property was at first. */
let before = new Map();
/** @type {Map<any, string>} Where Playwright's scrolling to the element had left its ancestors. */
let scrolled = new Map();
/** @type {WeakMap<Node, {last: number, pace: number}>} How a node changes with no action behind it. */
const restless = new WeakMap();
/** @type {unknown[]} */
let selected = [];
/** @type {Element | undefined} */
let popup;
let remembered = 0;
let drawsWatched = false;

/** @param {string} kind */
function note(kind) {
  kinds.set(kind, wall());
}

/**
 * A change of unknown cause is the action's, unless that node is known to change by itself.
 * @param {Node} node
 */
function counts(node) {
  const cause = current();
  if (isOwn(cause)) return true;
  const { last = 0, pace = 0 } = restless.get(node) ?? {};
  const calm = wall() - last;
  // A burst of changes at start-up is soon forgotten, and a clock never.
  if (cause.id && calm > Math.max(pace * 3, CALM_MS)) return true;
  if (calm > BURST_MS) restless.set(node, { last: last + calm, pace: calm < SLOWEST_PACE_MS ? calm : 0 });
  return false;
}

/**
 * @param {Node} node
 * @param {string} name
 * @param {unknown} value
 */
function remember(node, name, value) {
  remembered = wall();
  const values = before.get(node) ?? new Map();
  if (!values.has(name) && before.size < 500) before.set(node, values.set(name, value));
}

/**
 * @param {unknown} one
 * @param {unknown} other
 * @returns {string[]} The classes that are in just one of two lists.
 */
function differing(one, other) {
  const [first, second] = [one, other].map((list) => new Set(String(list ?? "").match(/\S+/g)));
  return [...first, ...second].filter((name) => first.has(name) !== second.has(name));
}

/**
 * Leave a change of classes out of the comparison, since it is not the action's.
 * @param {Element} element
 * @param {string | null} old
 */
function overlook(element, old) {
  const values = state.action && before.get(element);
  if (!values?.has("@class")) return;
  const toggled = differing(old, element.getAttribute("class")).join(" ");
  values.set("@class", differing(values.get("@class"), toggled).join(" "));
}

/** @param {MutationRecord[]} records */
function onMutations(records) {
  const event = state.action && runningEvent();
  const focusing = event && /^(focus|blur)/.test(event.type) ? /** @type {Node} */ (event.target) : null;
  for (const { type, target, attributeName, oldValue } of records.slice(0, 200)) {
    const marksFocus = type === "attributes" && focusing instanceof Node && target.contains(focusing);
    if (marksFocus || !counts(target)) {
      if (attributeName === "class") overlook(/** @type {Element} */ (target), oldValue);
    } else if (type === "childList") note("dom");
    else remember(target, type === "attributes" ? `@${attributeName}` : "data", oldValue);
  }
}

const observer = new MutationObserver(onMutations);
/** @type {WeakSet<Node>} */
const roots = new WeakSet();

/** @param {Node} root */
function observe(root) {
  if (roots.has(root)) return;
  roots.add(root);
  observer.observe(root, OBSERVED);
  onFailure(() => observer.disconnect());
  // These events do not leave a shadow root.
  for (const type of ["scroll", "toggle", "reset", "invalid", "play", "pause", "fullscreenchange"]) {
    listen.call(root, type, onEvent, { capture: true, passive: true });
  }
}

/** @param {any} node */
function position(node) {
  const element = node.scrollingElement ?? node;
  return `${element.scrollLeft} ${element.scrollTop}`;
}

/** @param {Event} event */
function onEvent({ type, target }) {
  const node = /** @type {Node} */ (target);
  if (type === "scroll") {
    const { action } = state;
    // Until the input arrives, it is Playwright that scrolls, to reach the element.
    const aiming = !scrolled.size && action?.input !== "scroll" && action?.input !== "menu";
    if (action && (aiming || scrolled.get(node) === position(node))) return;
  }
  if (counts(node)) note(type === "scroll" ? type : "dom");
}

/** @param {Event} event An input event of the action's. */
function onInput(event) {
  const path = /** @type {any[]} */ (event.composedPath());
  const [target] = path;
  if (!scrolled.size) {
    for (const node of path)
      if (node.nodeType === 1 || node.nodeType === 9) scrolled.set(node, position(node));
  }
  for (const node of path) if (node instanceof ShadowRoot) observe(node);
  if (event.type === "beforeinput" && "value" in target) remember(target, "value", target.value);
  // A box is already ticked when its click is dispatched, and React may set it again from there.
  else if (event.type === "click" && target.type === "checkbox") remember(target, "checked", !target.checked);
  else if (event.type === "input" && target.type !== "checkbox" && !before.get(target)?.has("value"))
    note("value");
  else if (event.type === "copy" || event.type === "cut") note("clipboard");
  // Before Chromium 133, only the press tells that a select opens.
  else if (!KNOWS_OPEN && event.type === "mousedown" && target.type === "select-one" && target.size < 2)
    note("popup");
}

/** @returns {Element | undefined} The field whose list or picker is open. Chromium draws that outside the page. */
function openField() {
  const field = focused(false);
  return KNOWS_OPEN && field?.matches("select:open, input:open") ? field : undefined;
}

/** @returns {unknown[]} The focused field with its caret, then the selected range. */
function selection() {
  let field = /** @type {any} */ (document.activeElement);
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const range = getSelection();
  const ends = [range?.anchorNode, range?.anchorOffset, range?.focusNode, range?.focusOffset];
  const caret = field?.isContentEditable ? ends.join() : `${field?.selectionStart} ${field?.selectionEnd}`;
  const inField = field?.selectionStart !== field?.selectionEnd;
  return [field, caret, inField, ...(range?.isCollapsed === false ? ends : [])];
}

function selectionChanged() {
  const [field, caret, inField, ...range] = selection();
  const [oldField, oldCaret, , ...oldRange] = selected;
  const byKey = state.action?.input === "keys";
  // A click moves the caret, and Tab selects a field's text, as a part of moving the focus.
  if (field === oldField ? caret !== oldCaret && (byKey || inField) : inField && !byKey) return true;
  return range.length > 0 && range.some((end, index) => end !== oldRange[index]);
}

/** Let go of the nodes of the last action. */
function end() {
  kinds = new Map();
  before = new Map();
  scrolled = new Map();
  selected = [];
  popup = undefined;
}

/** @param {boolean} [again] At the first input, by when that has closed a list that was open. */
function begin(again) {
  const open = again ? popup : openField();
  end();
  observe(document);
  selected = selection();
  popup = open;
  if (drawsWatched || !document.querySelector("canvas")) return;
  drawsWatched = true;
  const draws = {
    CanvasRenderingContext2D: DRAWS,
    WebGLRenderingContext: GL_DRAWS,
    WebGL2RenderingContext: GL_DRAWS,
  };
  after(draws, () => isOwn() && note("canvas"));
}

/** @returns {Map<string, number>} The changes so far. One that was undone since `keep` is none. */
function found() {
  const all = new Map(kinds);
  for (const [node, values] of before) {
    for (const [name, old] of values) {
      const isAttribute = name.startsWith("@");
      const value = isAttribute ? node.getAttribute(name.slice(1)) : node[name];
      const emptied = name === "@style" && !value && !old;
      if (name === "@class" ? differing(value, old).length : value !== old && !emptied)
        all.set(isAttribute || name === "data" ? "dom" : "value", remembered);
    }
  }
  if (!all.has("value") && selectionChanged()) all.set("selection", wall());
  // An open list takes the keys for itself.
  const keyed = popup && state.action?.input === "keys" && !state.action.reached;
  if (keyed || openField() !== popup) all.set("popup", wall());
  return all;
}

/** Count what differs now, even if a timer undoes it: the user would have seen it. */
function keep() {
  kinds = found();
  return kinds;
}

/** Runs when code of one cause is done. The stores are compared only if it was the action's. */
function onLeave() {
  onMutations(observer.takeRecords());
  if (stores.changed()) note("storage");
  stores.forget();
}

function install() {
  state.onLeave = onLeave;
  state.onOwn = () => kinds.has("storage") || stores.remember();
  state.onTimer = keep;
  // Not from the start: the parser would report every node.
  if (document.readyState === "loading") listenOnWindow("DOMContentLoaded", () => observe(document));
  else observe(document);
  after({ Element: "attachShadow" }, (_host, root) => observe(root));
  for (const [type, names] of Object.entries({
    HTMLInputElement: ["value", "checked", "indeterminate", "valueAsNumber"],
    HTMLOptionElement: ["selected"],
    HTMLTextAreaElement: ["value"],
    HTMLSelectElement: ["value", "selectedIndex"],
  })) {
    for (const name of names) {
      const around = (/** @type {Function} */ set, /** @type {any} */ field, /** @type {any[]} */ args) => {
        if (counts(field)) remember(field, name, field[name]);
        return Reflect.apply(set, field, args);
      };
      wrapAll({ [type]: name }, around, "set");
    }
  }
  for (const [kind, table] of Object.entries({
    storage: {
      Storage: "clear",
      IDBObjectStore: "put add delete clear",
      Cache: "put add addAll delete",
      FileSystemWritableFileStream: "write truncate",
    },
    value: { HTMLInputElement: "stepUp stepDown setRangeText", HTMLTextAreaElement: "setRangeText" },
    selection: { HighlightRegistry: "set delete clear" },
    popup: { HTMLInputElement: "showPicker", HTMLSelectElement: "showPicker" },
    print: { window: "print" },
    clipboard: { Clipboard: "write writeText" },
    message: { WebSocket: "send", BroadcastChannel: "postMessage" },
    dom: { Element: "animate", CSSStyleSheet: "insertRule deleteRule replaceSync" },
    navigation: { History: "pushState replaceState" },
  })) {
    after(/** @type {any} */ (table), () => isOwn() && note(kind));
  }
  const sheets = { StyleSheet: "disabled", Document: "adoptedStyleSheets", ShadowRoot: "adoptedStyleSheets" };
  after(sheets, () => isOwn() && note("dom"), "set");
  // An element's own style shows as an attribute.
  after(
    { CSSStyleDeclaration: "setProperty removeProperty" },
    (style) => isOwn() && style.parentRule && note("dom"),
  );
  after({ Storage: "setItem removeItem" }, (store, _, [key]) => {
    if (isOwn() && isBookkeeping(key)) stores.overlook(store, key);
    else if (isOwn()) note("storage");
  });
  after(
    { Document: "cookie" },
    (_page, _, [text]) => isOwn() && !isBookkeeping(text) && note("storage"),
    "set",
  );
  // These take effect some tasks or frames later, with nothing to wait on until then.
  after({ window: "close", History: "back forward go" }, () => hold("leaving", current(), "", 300));
  const scrolls = "scroll scrollTo scrollBy";
  after({ window: scrolls, Element: `${scrolls} scrollIntoView` }, () => {
    if (state.action && isOwn()) state.action.paints = 4;
  });
}

module.exports = { install, begin, end, found, keep, onInput };
