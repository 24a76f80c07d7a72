// Keeps track of a page's shadow roots, closed ones too: an observer of the document does not see into them.

const { after } = require("./propagation.cjs");

/** @type {WeakRef<ShadowRoot>[]} */
let known = [];
let limit = 1000;
/** @type {(root: ShadowRoot) => void} */
let onRoot;

/** @returns {ShadowRoot[]} */
function all() {
  known = known.filter((one) => one.deref());
  limit = known.length * 2 + 1000;
  return known.map((one) => /** @type {ShadowRoot} */ (one.deref()));
}

/** @param {ShadowRoot} root */
function add(root) {
  if (known.push(new WeakRef(root)) > limit) all();
  onRoot(root);
}

/** @param {typeof onRoot} listener Hears of each new one. */
function install(listener) {
  onRoot = listener;
  after({ Element: "attachShadow" }, (_host, root) => add(root));
}

module.exports = { install, add, all };
