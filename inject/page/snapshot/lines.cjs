// Reads a part of the page from top to bottom, in one pass.
//
// Text gathers into one line until a block ends, or an element comes that has a line of its own.

const { brief, describe, inertBecause } = require("../elements.cjs");
const { asDrawn, childrenOf, generated, legible } = require("./drawn.cjs");
const { isNamedByContent } = require("./names.cjs");
const { affordance, currentValue, declaredRole, isDraggable, nameOf, statesOf } = require("./semantics.cjs");

const { stringify } = JSON;
const TEXT_CHARS = 1000;
const WORD = /[\p{L}\p{N}]/u;

/**
 * @typedef {object} Line
 * @property {Element} element
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {string} [value]
 * @property {string[]} [states]
 * @property {boolean} [decorative] Text that is hidden from assistive technology, such as an icon's.
 * @property {boolean} [leading] Text that stands first in the element of the line above it, in no block.
 */

/**
 * @typedef {object} Place What an element hands down to its children.
 * @property {number} depth
 * @property {string} cursor
 * @property {boolean} inert
 * @property {boolean} decorative
 * @property {boolean} told Its text is said elsewhere: in a field's name or value.
 * @property {boolean} inSentence It has text of its own around its children.
 */

/** @returns {(element: Element) => Element[]} `element.labels` scans the document for each element. */
function labelIndex() {
  /** @type {Map<Node, Map<Element | null, Element[]>>} */
  const roots = new Map();
  return (element) => {
    const root = /** @type {Document} */ (element.getRootNode());
    let labels = roots.get(root);
    if (!labels) {
      labels = new Map();
      roots.set(root, labels);
      for (const label of root.querySelectorAll("label")) {
        labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
      }
    }
    return labels.get(element) ?? [];
  };
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {boolean} inSentence
 * @returns {boolean} Whether it reads on from the text before it. Tags and tabs side by side do not.
 */
function flows(style, inSentence) {
  const { display } = style;
  if (display === "contents") return true;
  if (inSentence) return /^(inline|ruby)/.test(display);
  const gaps = ["margin-left", "margin-right", "padding-left"];
  return display === "inline" && gaps.every((gap) => style.getPropertyValue(gap) === "0px");
}

/** @param {any} element A label: whether its text is the name of a control that is shown. */
const namesAControl = (element) =>
  element.control?.checkVisibility({ checkVisibilityCSS: true }) &&
  !element.control.matches("[aria-label], [aria-labelledby]") &&
  element.textContent.length < 200;

class Reader {
  /** @type {Line[]} */
  lines = [];
  #labelsOf = labelIndex();
  #page = [document.body, document.documentElement];
  /** @type {Element[]} From the root to the element that is being read. */
  #path = [];
  /** @type {(Line & {level: number}) | undefined} Its element is the innermost one around all of its text. */
  #text;
  /** The lowest level of the path since the last word. */
  #lowest = 0;
  /** Whether nothing but inline markup has come since the last line of an element. */
  #leading = false;

  /**
   * @param {string} text
   * @param {Place} place
   */
  #write(text, { depth, decorative }) {
    const level = this.#path.length - 1;
    const line = this.#text;
    if (line && line.name.length < TEXT_CHARS * 2) line.name += text.replace(/\s+/g, " ");
    if (!/\S/.test(text)) return;
    if (line) {
      line.level = Math.min(line.level, this.#lowest);
      line.element = this.#path[line.level];
      line.decorative &&= decorative;
    } else {
      const element = this.#path[level];
      this.#text = { element, depth, role: "text", name: text, level, decorative, leading: this.#leading };
    }
    this.#lowest = level;
  }

  endText() {
    const line = this.#text;
    this.#text = undefined;
    this.#leading = false;
    if (line) line.name = brief(legible(line.name), TEXT_CHARS);
    if (line?.name) this.lines.push(line);
  }

  /**
   * @param {any} element
   * @param {Place} above
   */
  read(element, above) {
    // Judged by style, not by offsetParent, which is null for position: fixed.
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const tag = element.localName;
    if (tag === "br") return this.#write(" ", above);
    const visible = style.visibility === "visible";
    const { cursor } = style;
    const isPage = this.#page.includes(element);
    const does = isPage ? undefined : affordance(element, cursor === above.cursor ? undefined : cursor);
    const declared = declaredRole(element);
    const isLabel = tag === "label" && namesAControl(element);
    const role = visible ? (declared ?? (isLabel ? undefined : does)) : undefined;
    const all = childrenOf(element);
    const children = all.length && style.contentVisibility === "hidden" ? [] : all;
    const flowing = !role && !isLabel && flows(style, above.inSentence);
    const isModal = tag === "dialog" && element.matches(":modal");
    const place = {
      depth: above.depth + (role ? 1 : 0),
      cursor,
      inert: element.inert === true || (above.inert && !isModal),
      decorative: above.decorative || element.getAttribute("aria-hidden") === "true",
      told: above.told || isLabel || role === "textbox",
      inSentence:
        (flowing && above.inSentence) ||
        children.some((child) => child.nodeType === 3 && /\S/.test(child.nodeValue ?? "")),
    };

    if (!flowing) this.endText();
    const first = this.lines.length;
    if (role) {
      const states = statesOf(element);
      if (place.inert) states.push("inert");
      if ((does === "handle" || isDraggable(element)) && !/^(handle|separator)$/.test(role))
        states.push("draggable");
      const value = currentValue(element, role);
      this.lines.push({ element, depth: above.depth, role, name: "", value, states });
      this.#leading = true;
    }
    const shown = visible && !place.told;
    // What CSS writes beside other content is mostly ornament, and slow to ask for.
    const written = shown && !children.length && !(role && isNamedByContent(element, role));
    this.#path.push(element);
    if (written) this.#write(generated(element, "::before") + generated(element, "::after"), place);
    for (const child of children) {
      if (child.nodeType !== 3) this.read(child, place);
      else if (shown) this.#write(asDrawn(child.nodeValue ?? "", style), place);
    }
    this.#path.pop();
    this.#lowest = Math.min(this.#lowest, this.#path.length - 1);
    if (!flowing) this.endText();
    if (!role) return;
    const within = this.lines.splice(first + 1);
    const line = /** @type {Line} */ (this.lines.at(-1));
    if (isBare(line, within)) {
      this.lines.pop();
      for (const inner of within) this.lines.push({ ...inner, depth: inner.depth - 1 });
    } else {
      line.name = nameOf(element, role, this.#labelsOf, style);
      for (const inner of condensed(line, within)) this.lines.push(inner);
    }
  }
}

/** @type {(element: Element, role: string) => boolean} Of one that shows no text. */
const isIcon = (element, role) =>
  role === "clickable" ||
  (/^(listitem|tab|treeitem|menuitem\w*|option)$/.test(role) && element.childElementCount > 0);

/** @type {(line: Line, within: Line[]) => boolean} A cell that only holds controls would repeat their names. */
const isBare = ({ element, role, states }, within) =>
  role === "cell" &&
  within.length > 0 &&
  within.every((inner) => inner.role !== "text") &&
  !states?.length &&
  !element.hasAttribute("aria-label");

/**
 * @param {Line} line An element's own, which may get its name from the others.
 * @param {Line[]} all Those within it.
 * @returns {Line[]} The latter, without the text that its name says.
 */
function condensed(line, all) {
  const { element, role } = line;
  const byContent = isNamedByContent(element, role);
  const isSaid = (/** @type {Line} */ text) => {
    if (!byContent || text.name === line.name) return text.name === line.name;
    const name = line.name.replaceAll(" ", "");
    return text.decorative || !WORD.test(text.name) || name.includes(text.name.replaceAll(" ", ""));
  };
  const isNamed = line.name && !(line.name.startsWith(element.localName) && line.name === describe(element));
  const within = all.filter((inner) => inner.role !== "text" || !isNamed || !isSaid(inner));
  if (!isNamed && within[0]?.leading && within[0].depth === line.depth + 1)
    line.name = within.shift()?.name ?? "";
  else if (!line.name && !within.length && isIcon(element, role)) line.name = describe(element);
  if (role === "link" && !isNamed && element.hasAttribute("href")) {
    const address = /** @type {any} */ (element).href;
    line.states?.unshift(`href=${stringify(brief(address.baseVal ?? address, 200))}`);
  }
  return within;
}

/** @param {Element} root */
function linesOf(root) {
  const reader = new Reader();
  const inert = Boolean(inertBecause(root));
  reader.read(root, { depth: 0, cursor: "auto", inert, decorative: false, told: false, inSentence: false });
  reader.endText();
  return reader.lines;
}

module.exports = { linesOf };
