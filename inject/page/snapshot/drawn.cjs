// An element's children and text as they are drawn.

const UNSEEN = /^(script|style|noscript|template|head|link|meta|title|desc|defs|symbol|datalist|rp)$/;
const CLOSED = /^(textarea|input|img|iframe|webview|canvas|video|audio|object|progress|meter)$/;
const STRING = /url\("(?:[^"\\]|\\.)*"\)|"((?:[^"\\]|\\.)*)"|(\/)/gs;

/**
 * @param {any} element
 * @returns {Node[]} Through shadow roots and slots.
 */
function childrenOf(element) {
  const tag = element.localName;
  if (CLOSED.test(tag) || (tag === "select" && !element.multiple && element.size < 2)) return [];
  const assigned = tag === "slot" ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  const children = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) {
    const shown = child.nodeType === 3 || (child.nodeType === 1 && !UNSEEN.test(child.localName));
    if (shown && (tag !== "details" || element.open || child.localName === "summary")) children.push(child);
  }
  return children;
}

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style Of its element.
 */
function asDrawn(text, style) {
  if (!/\S/.test(text)) return text;
  if (/disc|circle|square/.test(style.getPropertyValue("-webkit-text-security")))
    return "•".repeat(text.length);
  const transform = style.textTransform;
  if (transform === "capitalize")
    return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (one) => one.toUpperCase());
  return transform === "uppercase"
    ? text.toUpperCase()
    : transform === "lowercase"
      ? text.toLowerCase()
      : text;
}

/**
 * @param {Element} element
 * @param {"::before" | "::after"} side
 * @returns {string} What CSS writes there, or the alternative text that follows its slash.
 */
function generated(element, side) {
  const style = getComputedStyle(element, side);
  const { content } = style;
  if (!content.includes('"') || style.display === "none" || style.visibility !== "visible") return "";
  let text = "";
  for (const [, string = "", slash] of content.matchAll(STRING)) {
    const unescaped = string.replace(/\\(?:([\da-f]{1,2}) ?|(.))/gs, (_, control, plain) =>
      control ? " " : plain,
    );
    text = slash ? "" : text + unescaped;
  }
  return style.display === "inline" ? asDrawn(text, style) : ` ${asDrawn(text, style)} `;
}

/** @param {string} text Less the glyphs of icon fonts, which no other font can show, and soft hyphens. */
const legible = (text) => text.replace(/[\p{Co}\u00ad\u200b]/gu, "");

module.exports = { asDrawn, childrenOf, generated, legible };
