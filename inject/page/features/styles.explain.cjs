// What DevTools does not say of an element's rules: which properties to look for, and whose they are.

const { declared } = require("../installing.cjs");

/** @type {Map<string, Element>} */
const subjects = new Map();

/** @param {string} name */
const dashed = (name) => (name.startsWith("--") ? name : name.replace(/[A-Z]/g, "-$&").toLowerCase());

/** @param {string} name */
function longhandsOf(name) {
  const { style } = document.createElementNS("http://www.w3.org/1999/xhtml", "div");
  style.setProperty(name, "initial");
  return style.length ? [...style] : [name];
}

/**
 * @param {string} name
 * @param {CSSStyleDeclaration} style
 */
function aliasesOf(name, { writingMode, direction }) {
  if (writingMode !== "horizontal-tb") return [];
  const [left, right] = direction === "rtl" ? ["end", "start"] : ["start", "end"];
  /** @type {Record<string, string>} */
  const sides = { top: "block-start", bottom: "block-end", left: `inline-${left}`, right: `inline-${right}` };
  const [, box, side = "", rest = ""] = /^(.+-)?(top|bottom|left|right)(-\w+)?$/.exec(name) ?? [];
  return side ? [`${box ?? "inset-"}${sides[side]}${rest}`] : [];
}

/**
 * DevTools does not say what a shorthand sets if its value has a `var()`.
 * @param {CSSStyleDeclaration} style
 * @returns {(names: string[]) => string[]} Those properties, and the shorthands that set any of them.
 */
function withShorthands(style) {
  /** @type {[string, string[]][]} */
  const all = [];
  for (const name in style) all.push([dashed(name), longhandsOf(dashed(name))]);
  return (names) => [
    ...names,
    ...all
      .filter(([, parts]) => parts.length > 1 && parts.some((part) => names.includes(part)))
      .map(([name]) => name),
  ];
}

/** @param {any} element */
function ancestorsOf(element) {
  const names = [];
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.parentNode?.host)
    names.push(at.localName + (at.id ? `#${at.id}` : at.classList[0] ? `.${at.classList[0]}` : ""));
  return names.slice(1);
}

const commands = declared({
  "styles.subject"({ properties, key }, /** @type {Element} */ element) {
    subjects.set(key, element);
    const style = getComputedStyle(element);
    const animated = element
      .getAnimations()
      .flatMap(({ effect }) => /** @type {KeyframeEffect} */ (effect).getKeyframes())
      .flatMap((frame) => Object.keys(frame).map(dashed));
    const setters = withShorthands(style);
    const describe = (/** @type {string} */ name) => ({
      name,
      aliases: setters([name, ...aliasesOf(name, style)]),
      animated: animated.includes(name),
    });
    return {
      longhands: Object.fromEntries(
        properties.map((name) => [name, longhandsOf(dashed(name)).map(describe)]),
      ),
      ancestors: ancestorsOf(element),
    };
  },
});

/** @param {string} key */
function styleSubject(key) {
  const element = subjects.get(key);
  subjects.delete(key);
  return element;
}

module.exports = { commands, selectors: { styleSubject } };
