// Finds editors and terminals. They keep their text in a model of their own, draw only a part of it, and
// take input through an element that is often hidden.

/** @typedef {{kind: string, root: Element, input: HTMLElement}} Editor */

/** `parts` stand for the whole editor, unlike a line of it, or the field of its search box. */
const KINDS = [
  {
    kind: "monaco",
    root: ".monaco-editor:has(> .overflow-guard)",
    input: ":scope > .overflow-guard > :is(.native-edit-context, textarea.inputarea)",
    parts: ".overflow-guard, .editor-scrollable, .lines-content, .view-lines, .ime-text-area",
  },
  { kind: "codemirror", root: ".cm-editor", input: ".cm-content", parts: ".cm-scroller" },
  { kind: "prosemirror", root: ".ProseMirror", input: ":scope", parts: ":not(*)" },
  {
    kind: "terminal",
    root: ".xterm",
    input: ".xterm-helper-textarea",
    parts: ".xterm-screen, .xterm-rows, .xterm-viewport, canvas",
  },
];
const ROOTS = KINDS.map(({ root }) => root).join();

/**
 * @param {Element} element
 * @returns {Editor | undefined} The one that it is, or is the input or a main part of.
 */
function editorAt(element) {
  const root = element.closest(ROOTS);
  const known = KINDS.find((one) => root?.matches(one.root));
  if (root && known) {
    const input = /** @type {HTMLElement} */ (
      root.matches(known.input) ? root : root.querySelector(known.input)
    );
    const isWhole = element === root || element === input || element.matches(known.parts);
    if (input && isWhole) return { kind: known.kind, root, input };
  }
  const input = /** @type {HTMLElement & {editContext?: unknown}} */ (element);
  return input.editContext ? { kind: "other", root: element, input } : undefined;
}

/** @param {Element} element */
function area(element) {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/**
 * @param {Element} element
 * @returns {Editor | undefined} Like `editorAt`, and also the one editor that a wrapper is there to hold.
 */
function editorOf(element) {
  const own = editorAt(element);
  if (own || /** @type {HTMLElement} */ (element).isContentEditable) return own;
  const held = [...(element.shadowRoot ?? element).querySelectorAll(ROOTS)].filter(area);
  const [root] = held;
  if (!root || !held.every((one) => root.contains(one))) return undefined;
  return root.parentElement === element || area(root) > area(element) / 2 ? editorAt(root) : undefined;
}

module.exports = { ROOTS, editorAt, editorOf };
