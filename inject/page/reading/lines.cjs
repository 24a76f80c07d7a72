// An element's text as it is shown, in lines.

const { ROOTS, editorAt } = require("../input/editors.cjs");

const ONLY_IN_VIEW = "An editor draws only the lines that are in view or near it. Scroll to read the others.";
const ON_CANVAS =
  "A terminal here draws on a canvas, so the page holds none of its text. Take a screenshot, or start the app with --disable-webgl.";

/** @type {(root: Element, selector: string) => HTMLElement[]} */
const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {Element} line Its spaces are drawn as ones that do not break. */
const spaced = (line) => (line.textContent ?? "").replaceAll("\u00a0", " ");

/** @param {any} element */
// biome-ignore lint/performance/useDomNodeTextContent: only what is shown
const shown = (element) => element.innerText ?? element.textContent ?? "";

/** @param {Node} node */
const isBlock = (node) => node instanceof Element && !getComputedStyle(node).display.startsWith("inline");

/**
 * @param {Element} element
 * @returns {string} A line for each paragraph. `innerText` gives two, and three for an empty one.
 */
function paragraphs(element) {
  const blocks = [...element.childNodes].filter((node) => node instanceof Element || node.nodeValue?.trim());
  if (!blocks.length || !blocks.every(isBlock) || element.localName === "tr")
    return shown(element).replace(/\n$/, "");
  const drawn = /** @type {Element[]} */ (blocks).filter((block) => block.getClientRects().length);
  return drawn.map(paragraphs).join("\n");
}

/** @type {Record<string, (root: Element, hints: Set<string>) => string>} */
const READERS = {
  monaco(root, hints) {
    // The lines are in the order in which they were made.
    const top = (/** @type {Element} */ line) => line.getBoundingClientRect().top;
    const own = ":scope > * > .editor-scrollable > * > .view-lines > .view-line";
    const lines = all(root, own).sort((a, b) => top(a) - top(b));
    const reachesEdge = lines.at(-1)?.getBoundingClientRect().bottom ?? 0;
    if (lines[0]?.offsetTop || reachesEdge >= root.getBoundingClientRect().bottom) hints.add(ONLY_IN_VIEW);
    // Within a selection, a space is drawn as a dot and a joiner.
    return lines.map((line) => spaced(line).replaceAll("\u00b7\u200c", " ")).join("\n");
  },
  codemirror(root, hints) {
    // The line of the caret is drawn however far away it is, beyond a gap.
    /** @type {Element[][]} */
    const runs = [[]];
    for (const part of all(root, ".cm-line, .cm-content > .cm-gap")) {
      if (part.matches(".cm-gap")) runs.push([]);
      else runs.at(-1)?.push(part);
    }
    if (runs.length > 1) hints.add(ONLY_IN_VIEW);
    const longest = runs.reduce((most, run) => (run.length > most.length ? run : most));
    return longest.map((line) => line.textContent).join("\n");
  },
  terminal(root, hints) {
    const drawn = all(root, ".xterm-rows > div");
    const rows = drawn.length ? drawn : all(root, ".xterm-accessibility-tree > div");
    if (!rows.length) hints.add(ON_CANVAS);
    return rows
      .map((row) => spaced(row).trimEnd())
      .join("\n")
      .trimEnd();
  },
};

/**
 * @param {any} element
 * @param {Set<string>} hints
 * @returns {string}
 */
function linesOf(element, hints) {
  const editor = editorAt(element);
  if (editor && editor.kind in READERS) return READERS[editor.kind](editor.root, hints);
  if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return "";
  if (element.type === "password") return "•".repeat(element.value.length);
  if (element.matches("textarea, input:not([type=checkbox], [type=radio])")) return element.value;
  if (element.isContentEditable) return paragraphs(element);
  if (element.editContext && !element.textContent) return element.editContext.text;
  if (!element.shadowRoot && !element.querySelector(ROOTS)) return shown(element);
  const parts = [
    ...(element.shadowRoot ?? element).childNodes,
    ...(element.shadowRoot ? element.childNodes : []),
  ];
  return parts
    .map((node) =>
      node instanceof Element ? linesOf(node, hints) : node instanceof Text && node.data.trim(),
    )
    .filter(Boolean)
    .join("\n");
}

/** @param {Element} element */
function rendered(element) {
  /** @type {Set<string>} */
  const hints = new Set();
  return { text: linesOf(element, hints), hint: [...hints].join(" ") || undefined };
}

module.exports = { rendered };
