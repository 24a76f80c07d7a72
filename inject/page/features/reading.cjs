// Reads the state of the page and its elements, each in one round trip.

const { fail } = require("../../shared/fail.cjs");
const { box, brief, describe, drawnBox, focused } = require("../elements.cjs");

/** @type {Element[]} */
let kept = [];

/** @param {Element} element */
function summary(element) {
  return {
    tag: element.tagName,
    id: element.getAttribute("id") || null,
    classes: element.getAttribute("class") || null,
    text: brief(element.textContent, 80),
    box: box(element),
  };
}

/** @param {any} element */
function value(element) {
  const control = element.localName === "label" ? (element.control ?? element) : element;
  if (/^(input|textarea|select)$/.test(control.localName)) return control.value;
  // biome-ignore lint/performance/useDomNodeTextContent: line breaks are part of the value
  if (control.isContentEditable) return control.innerText;
  if (typeof control.value === "string" && control.localName.includes("-")) return control.value;
  return fail(
    "BAD_ARGUMENT",
    "not_an_input",
    `${describe(element)} has no value.`,
    "Use get_text for its text.",
  );
}

/**
 * @param {{x?: number, y?: number, dx?: number, dy?: number}} to
 * @param {Element} [element]
 */
function scroll({ x, y, dx = 0, dy = 0 }, element = document.scrollingElement ?? document.documentElement) {
  const at = () => ({ x: element.scrollLeft, y: element.scrollTop });
  const before = at();
  // Instant, or `scroll-behavior: smooth` would leave it under way when it is read back.
  element.scrollTo({ left: (x ?? before.x) + dx, top: (y ?? before.y) + dy, behavior: "instant" });
  const max = {
    x: element.scrollWidth - element.clientWidth,
    y: element.scrollHeight - element.clientHeight,
  };
  return { before, after: at(), max };
}

/** @type {NonNullable<import("../index.cjs").Feature["commands"]>} */
const commands = {
  ping: () => true,
  info: () => ({
    title: document.title,
    url: location.href,
    viewport: { width: innerWidth, height: innerHeight, devicePixelRatio },
  }),
  describe: (_args, element) => describe(element),
  text: (_args, element) => element.textContent ?? "",
  attribute: ({ name }, element) => element.getAttribute(name),
  value: (_args, element) => value(element),
  /** `other` is what an input holds instead of the given text: it may have a mask, a limit or a format. */
  filled({ text }, element) {
    const secret = element.type === "password";
    const held = /^(input|textarea)$/.test(element.localName) ? element.value : text;
    if (held === text || held === text.replace(/\r\n?/g, "\n")) return { secret };
    return { secret, other: secret ? `${held.length} characters` : `"${brief(held, 200)}"` };
  },
  takesFiles: (_args, element) =>
    [element, element.closest("label")?.control].some((one) => one?.type === "file"),
  box: (_args, element) => drawnBox(element),
  styles({ properties }, element) {
    const style = /** @type {any} */ (getComputedStyle(element));
    const read = (/** @type {string} */ name) => style.getPropertyValue(name) || String(style[name] ?? "");
    return Object.fromEntries(properties.map((/** @type {string} */ name) => [name, read(name)]));
  },
  list: ({ limit, attributes }, _element, all) => ({
    total: all.length,
    elements: all.slice(0, limit).map((element) => {
      const present = attributes.filter((/** @type {string} */ name) => element.hasAttribute(name));
      const values = present.map((/** @type {string} */ name) => [name, element.getAttribute(name)]);
      return { ...Object.fromEntries(values), ...summary(element) };
    }),
  }),
  focused() {
    const element = focused(false);
    if (element && "contentWindow" in element) kept = [element];
    return (
      element && {
        ...summary(element),
        type: element.getAttribute("type"),
        name: element.getAttribute("name"),
      }
    );
  },
  scroll,
  /** Where an iframe's content begins, and by how much it is scaled. */
  inset(_args, element) {
    const { paddingLeft, paddingTop } = getComputedStyle(element);
    const { x, y, width } = box(element);
    // `offsetWidth` is rounded.
    const scale = Math.abs(width - element.offsetWidth) < 1 ? 1 : width / element.offsetWidth;
    return {
      x: x + (element.clientLeft + Number.parseFloat(paddingLeft)) * scale,
      y: y + (element.clientTop + Number.parseFloat(paddingTop)) * scale,
      scale,
    };
  },
  /** Hands an element between Playwright, raw CDP and us, through the `kept` selector. */
  keep(_args, element) {
    kept = [element];
  },
};

module.exports = { commands, selectors: { kept: () => kept.splice(0) } };
