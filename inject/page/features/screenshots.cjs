// Gets the page ready for a picture.

const { declared } = require("../installing.cjs");

const { requestAnimationFrame } = globalThis;

/** @type {Animation[]} */
let lifted = [];

/** A frame has left the renderer by the time that the second after it begins. */
async function painted() {
  for (let i = 0; i < 3; i++) await new Promise((resolve) => requestAnimationFrame(resolve));
}

/**
 * Scroll for one tile of a picture. With `lift`, fixed and sticky elements stay out of it, through
 * animations, which leave the DOM as it is.
 * @param {{x: number, y: number, lift: boolean}} args
 */
function scrollForTile({ x, y, lift }) {
  for (const animation of lifted) animation.cancel();
  lifted = (lift ? [...document.querySelectorAll("*")] : []).flatMap((element) => {
    const { position } = getComputedStyle(element);
    const frame = position === "fixed" ? { opacity: 0 } : { position: "relative", inset: "auto" };
    return /^(fixed|sticky)$/.test(position) ? [element.animate(frame, { fill: "forwards" })] : [];
  });
  scrollTo({ left: x, top: y, behavior: "instant" });
  return { x: scrollX, y: scrollY };
}

/** @returns {string | undefined} Some text that a picture of the viewport should show. */
function textInView() {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const options = { checkOpacity: true, checkVisibilityCSS: true };
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const text = node.nodeValue?.trim();
    if (!text || !node.parentElement?.checkVisibility(options)) continue;
    range.selectNodeContents(node);
    const { left, top, width, height } = range.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (hit === node.parentElement) return text.slice(0, 40);
  }
  return undefined;
}

module.exports = {
  commands: declared({
    painted,
    scrollForTile,
    textInView,
    /**
     * @param {unknown} _args
     * @param {Element} element
     */
    reveal: (_args, element) =>
      element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" }),
  }),
};
