// An action's element: what it is, and whether the input reaches it. Its name puts this feature's listeners
// before those of `effects`, which must not hear of input that is kept from the app.

const { focused } = require("../elements.cjs");
const guard = require("../input/guard.cjs");
const { targetName } = require("../input/naming.cjs");
const { declared } = require("../installing.cjs");
const { checkRef } = require("../refs.cjs");

/**
 * @param {string} css
 * @returns {number | null} Null where a shadow root may hold more, which Playwright can count.
 */
function count(css) {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if (/** @type {Element} */ (walker.currentNode).shadowRoot) return null;
  return document.querySelectorAll(css).length;
}

const commands = declared({
  "ref.check": checkRef,
  "target.aim"({ css }, element, all) {
    guard.aimAt(element);
    return { name: targetName(element), matches: css ? count(css) : all.length };
  },
  "target.focused"() {
    const element = focused();
    return element && targetName(element);
  },
  "target.arm": guard.arm,
  "target.isLost": guard.isLost,
  "target.disarm": guard.disarm,
});

module.exports = { install: guard.listen, commands };
