// What every feature needs to know of a page: where things are, and what has focus.

const { box, drawnBox, focused, summary } = require("../elements.cjs");
const { declared } = require("../installing.cjs");

/** @type {Element[]} */
let kept = [];

/**
 * A webview gets keys only while its element has its host's focus.
 * @param {{id: number | null, url: string}} guest With no id, it is known by its address.
 */
function focusGuest({ id, url }) {
  /** @type {(root: ParentNode) => any[]} */
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((one) =>
      one.localName === "webview" ? [one] : one.shadowRoot ? within(one.shadowRoot) : [],
    );
  const attached = within(document).filter((view) => view.shadowRoot?.querySelector("iframe")?.contentWindow);
  attached.find((view) => (id === null ? view.getURL() === url : view.getWebContentsId() === id))?.focus();
}

/**
 * Playwright also looks in shadow roots, but only after the document, so this is its first match too.
 * @param {Document} root
 * @param {string} css
 * @returns {Element[]}
 */
function first(root, css) {
  try {
    const found = root.querySelector(css);
    return found ? [found] : [];
  } catch {
    return [];
  }
}

const commands = declared({
  ping: () => true,
  info: () => ({
    title: document.title,
    url: location.href,
    viewport: { width: innerWidth, height: innerHeight, devicePixelRatio },
  }),
  box: (_args, element) => drawnBox(element),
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
  focusGuest,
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
});

module.exports = { commands, selectors: { first, kept: () => kept.splice(0) } };
