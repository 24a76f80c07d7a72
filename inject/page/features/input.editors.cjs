// Puts text into editors and terminals. It goes as a paste, since they indent, close brackets and complete
// words when it is typed.

const { focused } = require("../elements.cjs");
const { editorAt, editorOf } = require("../input/editors.cjs");
const { declared } = require("../installing.cjs");
const { rendered } = require("../reading/lines.cjs");

const HIDDEN = "textarea, .native-edit-context";
const { ClipboardEvent, DataTransfer } = globalThis;

/**
 * @param {unknown} _args
 * @param {Element} element
 */
function focusEditor(_args, element) {
  const editor = editorOf(element);
  if (!editor) return null;
  const { kind, input } = editor;
  const isLocked = input.matches("[readonly], [aria-readonly=true], [contenteditable=false]");
  input.focus();
  return { isTerminal: kind === "terminal", isLocked, hasFocus: focused(false) === input };
}

/** @param {string} text ProseMirror drops a plain text's empty lines, and takes a slice of its own as it is. */
function asSlice(text) {
  const paragraphs = text.split("\n").map((line) => {
    const paragraph = Object.assign(document.createElement("p"), { textContent: line });
    paragraph.setAttribute("data-pm-slice", "1 1 []");
    return paragraph.outerHTML;
  });
  return paragraphs.join("");
}

/**
 * Tells the focused element of a paste, and leaves the clipboard alone.
 * @param {{text: string}} args
 * @returns {boolean} Whether the page has taken the text. If not, it is yet to be inserted.
 */
function offerPaste({ text }) {
  const input = focused(false) ?? document.body;
  const kind = editorAt(input)?.kind;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (kind === "prosemirror") clipboardData.setData("text/html", asSlice(text));
  const event = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  // xterm takes the text without saying so.
  return !input.dispatchEvent(event) || kind === "terminal";
}

const commands = declared({
  "editor.focus": focusEditor,
  "editor.focusHidden"(_args, element) {
    const editor = editorAt(element);
    const { width, height } = element.getBoundingClientRect();
    const isHidden = editor && (editor.root === element ? !width || !height : element.matches(HIDDEN));
    return Boolean(isHidden && focusEditor(null, element)?.hasFocus);
  },
  "editor.paste": offerPaste,
  /** Chromium's own Select All does not reach an EditContext, and its editor may have none. */
  "editor.selectAll"(_args, element) {
    const editor = editorOf(element);
    const context = editor?.kind === "other" && /** @type {any} */ (editor.input).editContext;
    if (context) context.updateSelection(0, context.text.length);
  },
  /** Spaces are left out of the comparison, as lines wrap and tabs are drawn as spaces. */
  "editor.shows"({ text }, element) {
    const editor = editorOf(element);
    if (!editor || editor.kind === "other") return true;
    const shown = rendered(editor.root);
    const [given, drawn] = [text, shown.text].map((one) => one.replace(/\s/g, ""));
    return shown.hint ? given.includes(drawn.slice(-40)) : given === drawn;
  },
});

module.exports = { commands };
