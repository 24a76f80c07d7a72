// Tells a row that a list has reused for another item from one that has merely been updated. A row is one
// of several like siblings. It is known by its words, and judged together with the others.

/**
 * @typedef {object} Look What a row shows at one moment.
 * @property {string} kind The same for like siblings.
 * @property {string} text Its first few texts.
 * @property {string} key The app's own name for its item, if an attribute has one.
 * @property {string} place Its id or index. That changes for a row that is only moved, too.
 * @property {boolean} listed Whether its tag or role says that it is an item of a list.
 */
/** @typedef {Look & {touched?: boolean, reused?: "surely" | "likely"}} Row `touched`: the last to get input. */

const LISTED = /^(li|tr|(option|treeitem|row|listitem|article))\|/;
/** Neighbouring lines of prose often change together. */
const PROSE = /^(p|h\d|span|output|label|td|th|dd|pre)\|/;
const UNREAD = /^(script|style|textarea|select|svg)$/;
const KEY = /^data-(.+-)?(id|key|path|uri)$/;
const PLACE = /^(id|href|data-index|aria-rowindex|aria-posinset)$/;
const INDEXED = "[data-index], [data-item-index], [aria-rowindex], [aria-posinset]";
const LETTER = /\p{L}/u;
const MAX_TEXTS = 4;
/** What is larger, and not listed, is a part of the layout. */
const MAX_NODES = 60;
const MAX_LEVELS = 8;

/** @type {WeakMap<Element, Row>} */
const rowOf = new WeakMap();
/** @type {WeakMap<ParentNode, {rows: Row[], pass: object}>} */
const lists = new WeakMap();

/** @param {Element | null} element */
const styleOf = (element) =>
  element &&
  `${element.getAttribute("role") ?? element.localName}|${element.getAttribute("class")?.split(" ", 1)[0] ?? ""}`;

/** @param {Element} element */
function kindOf(element) {
  // A virtual list's wrappers are alike, whatever each holds.
  if (element.hasAttributes() && element.matches(INDEXED)) return "row|";
  const style = `${styleOf(element)}`;
  return LISTED.test(style)
    ? style.slice(0, style.indexOf("|") + 1)
    : `${style}|${styleOf(element.firstElementChild)}`;
}

/**
 * @param {Element} element
 * @param {string} [kind]
 * @returns {Look | undefined} What a user types into it is no part of that.
 */
function lookAt(element, kind = kindOf(element)) {
  /** @type {string[]} */
  const texts = [];
  let nodes = 0;
  /** @param {any} node */
  function read(node) {
    if (node.nodeType === Node.TEXT_NODE) {
      const text = texts.length < MAX_TEXTS && node.data.slice(0, 200).trim();
      if (text) texts.push(text);
    } else if (!UNREAD.test(node.localName) && !node.hasAttribute?.("contenteditable")) {
      if (node.shadowRoot) read(node.shadowRoot);
      for (let child = node.firstChild; child && nodes++ < MAX_NODES; child = child.nextSibling) read(child);
    }
  }
  read(element);
  const listed = LISTED.test(kind);
  if (nodes > MAX_NODES && !listed) return undefined;
  const names = element.getAttributeNames();
  const values = (/** @type {RegExp} */ pattern) =>
    names.reduce((all, name) => (pattern.test(name) ? `${all} ${element.getAttribute(name)}` : all), "");
  const text = texts.join(" ") || (element.getAttribute("aria-label") ?? element.getAttribute("alt") ?? "");
  return { kind, text, listed, key: values(KEY), place: values(PLACE) };
}

/** @type {(row: Look, now: Look | undefined) => boolean} */
const looksSame = (row, now) => row.text === now?.text && row.key === now.key;

/** @param {Look} look */
const wordsOf = (look) => [...new Set(look.text.match(/[\p{L}\p{N}](\S*[\p{L}\p{N}])?/gu))];

/** @param {string[]} values */
function tally(values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/**
 * Marks those of a list's rows that now stand for something else.
 * @param {Row[]} rows As they were.
 * @param {Map<Row, Look>} now As they are, unless they are gone.
 * @param {Look[]} added
 */
function judge(rows, now, added) {
  const present = [...rows.flatMap((row) => now.get(row) ?? []), ...added];
  const [before, after] = [rows, present].map((looks) => tally(looks.map((look) => look.text)));
  const shared = tally(rows.flatMap(wordsOf));

  /** @param {Row} row The share that it still has of the words which set it apart. Numbers count last. */
  function kept(row) {
    const look = now.get(row);
    const own = wordsOf(row).filter((word) => shared.get(word) === 1);
    const names = own.filter((word) => LETTER.test(word) && !/^\d/.test(word));
    const marks = [names, own, wordsOf(row).filter((word) => LETTER.test(word))].find((some) => some.length);
    if (!look || !marks) return { share: look ? 1 : 0, named: false };
    const words = wordsOf(look);
    const share = marks.filter((word) => words.includes(word)).length / marks.length;
    return { share, named: marks === names && !words.some((word) => wordsOf(row).includes(word)) };
  }

  const altered = rows.filter((row) => !row.touched && kept(row).share < 0.5).length;
  for (const row of rows) {
    const look = now.get(row);
    if (!look || looksSame(row, look)) continue;
    const unique = before.get(row.text) === 1 && after.get(look.text) === 1;
    const shifted = unique && row.text !== look.text && (after.has(row.text) || before.get(look.text) === 1);
    const { share, named } = kept(row);
    const withOthers = row.touched
      ? altered >= (row.listed ? 1 : Math.max(2, (rows.length - 1) / 2))
      : altered > 1 || added.length > 0 || (row.listed && named);
    if (shifted || (row.key && look.key && row.key !== look.key)) row.reused = "surely";
    else if (share < 0.5 && (withOthers || row.place !== look.place) && !PROSE.test(row.kind))
      row.reused = "likely";
  }
}

/**
 * Judges the rows among a parent's children, and notes how they look now.
 * @param {ParentNode} parent
 * @param {object} pass A parent is reviewed once in a pass.
 */
function review(parent, pass) {
  const list = lists.get(parent);
  if (list?.pass === pass) return;
  /** @type {Map<Element, string>} */
  const kinds = new Map();
  if (!(/** @type {HTMLElement} */ (parent).isContentEditable))
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
      kinds.set(child, kindOf(child));
  const alike = tally([...kinds.values()]);
  /** @type {Map<Element, Look>} */
  const looks = new Map();
  /** @type {Map<Row, Look>} */
  const now = new Map();
  /** @type {Look[]} */
  const added = [];
  for (const [child, kind] of kinds) {
    const row = rowOf.get(child);
    const look = (row || alike.get(kind) !== 1 || LISTED.test(kind)) && lookAt(child, kind);
    if (!look) continue;
    looks.set(child, look);
    if (row) now.set(row, look);
    else added.push(look);
  }
  // Some lists take a row out of the document, and bring it back later for another item.
  const known = [...new Set([...(list?.rows ?? []), ...now.keys()])];
  const changed = [...now].filter(([row, look]) => !looksSame(row, look));
  for (const kind of new Set(changed.map(([row]) => row.kind))) {
    // A row that is reused for an item at another depth looks like that item's new neighbours.
    const became = new Set(changed.flatMap(([row, look]) => (row.kind === kind ? look.kind : [])));
    judge(
      known.filter((row) => row.kind === kind),
      now,
      added.filter((look) => look.kind === kind || became.has(look.kind)),
    );
  }
  const rows = [...looks].map(([child, look]) => {
    const old = rowOf.get(child);
    // A row may be blank while its next item loads.
    const row = old && !old.reused ? Object.assign(old, look.text ? look : {}) : { ...look };
    rowOf.set(child, row);
    return row;
  });
  lists.set(parent, { rows, pass });
}

/**
 * @param {Element} element
 * @returns {{node: Element, parent: ParentNode}[]} Itself and its nearest ancestors, each with its parent.
 */
function lineage(element) {
  const steps = [];
  /** @type {any} */
  let node = element;
  for (let parent = node.parentNode; parent && steps.length < MAX_LEVELS; parent = node?.parentNode) {
    steps.push({ node, parent });
    node = parent.nodeType === 1 ? parent : parent.host;
  }
  return steps;
}

/**
 * @param {Element} element
 * @param {object} pass The same for the elements of one snapshot.
 * @returns {Row[]} The rows that it is, or is in.
 */
function rowsAround(element, pass) {
  const rows = [];
  for (const step of lineage(element)) {
    review(step.parent, pass);
    const row = rowOf.get(step.node);
    if (row) rows.push(row);
  }
  return rows;
}

/**
 * `rowsAround` for an element that is about to get input, which may well change its rows' words.
 * @param {Element} element
 */
function touch(element) {
  const rows = rowsAround(element, {});
  for (const { node, parent } of lineage(element)) {
    const own = rowOf.get(node);
    for (const row of own ? (lists.get(parent)?.rows ?? []) : []) row.touched = row === own;
  }
  return rows;
}

/**
 * @param {Element} element
 * @param {Row[]} rows What `rowsAround` gave for it.
 * @returns {Row | undefined} The one that has been reused since, as it was.
 */
function reusedRow(element, rows) {
  for (const { node, parent } of lineage(element)) {
    const row = rowOf.get(node);
    if (row && !looksSame(row, lookAt(node))) review(parent, {});
  }
  return rows.find((row) => row.reused === "surely") ?? rows.find((row) => row.reused);
}

module.exports = { reusedRow, rowsAround, touch };
