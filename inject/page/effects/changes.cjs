// Notices what changes in a page, and keeps the changes that can be put down to the action.

const { state, current, isOwn, runningEvent } = require("./cause.cjs");
const { wrapAll } = require("../wrapping.cjs");
const calls = require("./calls.cjs");
const habits = require("./habits.cjs");
const shadows = require("./shadows.cjs");
const stores = require("./stores.cjs");
const { focused } = require("../elements.cjs");

const OBSERVED = { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true };
const FLOOD = 200;
const KNOWS_OPEN = CSS.supports("selector(:open)");
const wall = Date.now;
const { addEventListener: listen } = EventTarget.prototype;

/** @type {Map<string, number>} When each kind of change was last seen. */
let kinds = new Map();
/** @type {Map<any, Map<string, unknown>>} What an attribute (`@name`) or a property was at first. */
let before = new Map();
/** @type {Map<any, string>} Where Playwright's scrolling to the element had left its ancestors. */
let scrolled = new Map();
/** @type {Map<Node, string>} The changes that leave no value to compare, of nodes in doubt. */
let doubted = new Map();
/** @type {Set<Node>} Those of `before` that the action has surely touched. */
let touched = new Set();
/** @type {unknown[]} */
let selected = [];
/** @type {Element | undefined} */
let popup;
/** @type {Set<string>} */
const flooding = new Set();
let remembered = 0;
let ownRecords = 0;

/**
 * @param {string} kind
 * @param {boolean} [last] Whether this kind is no longer watched, and so is taken to go on changing.
 */
function note(kind, last) {
  kinds.set(kind, wall());
  if (last) flooding.add(kind);
}

/**
 * A change of unknown cause is the action's, unless that node changes by itself.
 * @param {Node} node
 */
function counts(node) {
  const cause = current();
  if (isOwn(cause)) return true;
  if (cause.id) return habits.doubt(node);
  habits.tick(node);
  return false;
}

/**
 * @param {Node} node
 * @param {string} kind
 */
function noteOf(node, kind) {
  if (isOwn()) return note(kind);
  remembered = wall();
  doubted.set(node, kind);
}

/**
 * @param {Node} node
 * @param {string} name
 * @param {unknown} value
 */
function remember(node, name, value) {
  remembered = wall();
  if (isOwn()) touched.add(node);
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
  if (!records.length) return;
  const event = state.action && runningEvent();
  const focusing = event && /^(focus|blur)/.test(event.type) ? /** @type {Node} */ (event.target) : null;
  for (const { type, target, attributeName, oldValue } of records.slice(0, 200)) {
    const marksFocus = type === "attributes" && focusing instanceof Node && target.contains(focusing);
    if (marksFocus || !counts(target)) {
      if (attributeName === "class") overlook(/** @type {Element} */ (target), oldValue);
    } else if (type === "childList") noteOf(target, "dom");
    else remember(target, type === "attributes" ? `@${attributeName}` : "data", oldValue);
  }
  if (!state.action?.reached || !isOwn()) return;
  ownRecords += records.length;
  if (ownRecords < FLOOD || !found().has("dom")) return;
  // There is no more to learn, and each record slows the app.
  observer.disconnect();
  note("dom", true);
}

const observer = new MutationObserver(onMutations);
/** @type {WeakSet<Node>} */
const roots = new WeakSet();

/** @param {Node} root */
function observe(root) {
  observer.observe(root, OBSERVED);
  if (roots.has(root)) return;
  roots.add(root);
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
  if (counts(node)) noteOf(node, type === "scroll" ? type : "dom");
}

/** @param {Event} event An input event of the action's. */
function onInput(event) {
  const path = /** @type {any[]} */ (event.composedPath());
  const [target] = path;
  if (!scrolled.size) {
    for (const node of path)
      if (node.nodeType === 1 || node.nodeType === 9) scrolled.set(node, position(node));
  }
  for (const node of path) if (node instanceof ShadowRoot && !roots.has(node)) shadows.add(node);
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

function forget() {
  kinds = new Map();
  before = new Map();
  doubted = new Map();
  touched = new Set();
  scrolled = new Map();
  flooding.clear();
  ownRecords = 0;
}

/** Stop observing, and let go of the nodes of the last action. */
function end() {
  forget();
  selected = [];
  popup = undefined;
  observer.disconnect();
  habits.reset(false);
  calls.stop();
}

function begin() {
  observe(document);
  for (const root of shadows.all()) observe(root);
  calls.watch(() => {
    if (isOwn()) onMutations(observer.takeRecords());
    return flooding.has("dom");
  });
  habits.reset(true);
  selected = selection();
  popup = openField();
}

/** At the first input. What changed while the action waited for its element is not its doing. */
function restart() {
  forget();
  habits.reset(true);
  selected = selection();
}

/**
 * @param {(node: Node) => boolean} wanted
 * @returns {[string, number][]} The kinds of value that differ now.
 */
function differences(wanted) {
  const all = new Set();
  for (const [node, values] of before) {
    for (const [name, old] of wanted(node) ? values : []) {
      const isAttribute = name.startsWith("@");
      const value = isAttribute ? node.getAttribute(name.slice(1)) : node[name];
      const emptied = name === "@style" && !value && !old;
      if (name === "@class" ? differing(value, old).length : value !== old && !emptied)
        all.add(isAttribute || name === "data" ? "dom" : "value");
    }
  }
  return [...all].map((kind) => [kind, remembered]);
}

/** @returns {Map<string, number>} The action's changes so far. One that was undone since `keep` is none. */
function found() {
  const all = new Map([...kinds, ...differences((node) => touched.has(node))]);
  for (const kind of flooding) all.set(kind, wall());
  if (!all.has("value") && selectionChanged()) all.set("selection", wall());
  // An open list takes the keys for itself.
  const keyed = popup && state.action?.input === "keys" && !state.action.reached;
  if (keyed || openField() !== popup) all.set("popup", wall());
  return all;
}

/** @returns {[string, number][]} The changes of unknown cause, which the action may have made. */
function inDoubt() {
  const others = [...doubted].filter(([node]) => habits.inDoubt(node));
  return [
    ...new Map([
      ...differences(habits.inDoubt),
      ...others.map(([, kind]) => /** @type {const} */ ([kind, remembered])),
    ]),
  ];
}

/** Count what differs now, even if it is undone later: the user would have seen it. */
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
  state.onTimer = () => {
    onMutations(observer.takeRecords());
    if (before.size) kinds = new Map([...kinds, ...differences((node) => touched.has(node))]);
  };
  shadows.install((root) => state.action && observe(root));
  calls.install(note);
  for (const [type, names] of Object.entries({
    HTMLInputElement: ["value", "checked", "indeterminate", "valueAsNumber"],
    HTMLOptionElement: ["selected"],
    HTMLTextAreaElement: ["value"],
    HTMLSelectElement: ["value", "selectedIndex"],
  })) {
    for (const name of names) {
      const around = (/** @type {Function} */ set, /** @type {any} */ field, /** @type {any[]} */ args) => {
        if (!state.action) habits.tickIfKnown(field);
        else if (counts(field)) remember(field, name, field[name]);
        return Reflect.apply(set, field, args);
      };
      wrapAll({ [type]: name }, around, "set");
    }
  }
}

module.exports = { install, begin, restart, end, found, inDoubt, keep, onInput };
