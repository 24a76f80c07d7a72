// Lists what a user can see and work in this frame, with a ref for each line.

const { box } = require("../elements.cjs");
const { elementOf, refOf } = require("../refs.cjs");
const { linesOf } = require("../snapshot/lines.cjs");
const { declared } = require("../installing.cjs");

/**
 * @param {{next: number, boxes: boolean}} args `next` is the first free ref.
 * @param {Element} [root]
 */
function snapshot({ next, boxes }, root = document.documentElement) {
  const counter = { next };
  const rows = linesOf(root).map(({ element, depth, role, name, value, states }) => {
    const ref = refOf(element, counter);
    const told = states?.length ? states : undefined;
    return { ref, depth, role, name, value, states: told, box: boxes ? box(element) : undefined };
  });
  return { rows, next: counter.next };
}

module.exports = {
  commands: declared({ snapshot }),
  selectors: {
    /**
     * @param {unknown} _root
     * @param {string} body
     */
    ref: (_root, body) => [elementOf(Number(body))].filter(Boolean),
  },
};
