// Puts what is in view on the first sheet of a print, and keeps that print from the page's listeners.

const { declared } = require("../installing.cjs");

/** @type {{shift: CSSStyleSheet, left: number, top: number} | undefined} */
let printing;

function install() {
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, (event) => printing && event.stopImmediatePropagation(), true);
  }
}

function beforePrinting() {
  const [left, top] = [scrollX, scrollY];
  const root = document.documentElement;
  const inner = root.clientWidth;
  // What is wider than the paper would shrink the print.
  const rules = [`margin: ${-top}px ${left}px 0 ${-left}px`, "overflow-x: clip"];
  if (root.scrollHeight > innerHeight && document.body) {
    // Then no line moves on to the next sheet. But the body's background no longer fills the page by itself.
    const bare = getComputedStyle(root).background.startsWith("rgba(0, 0, 0, 0) none");
    const { background } = getComputedStyle(bare ? document.body : root);
    rules.push("contain: size", `height: ${getComputedStyle(root).height}`, `background: ${background}`);
  }
  // An adopted sheet leaves the DOM as it is.
  const shift = new CSSStyleSheet();
  shift.replaceSync(`:root { ${rules.map((rule) => `${rule} !important;`).join("")} }`);
  document.adoptedStyleSheets.push(shift);
  printing = { shift, left, top };
  return { width: innerWidth, inner, height: innerHeight, ratio: devicePixelRatio };
}

function afterPrinting() {
  if (!printing) return;
  const { shift, left, top } = printing;
  document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== shift);
  scrollTo({ left, top, behavior: "instant" });
  printing = undefined;
}

module.exports = { install, commands: declared({ beforePrinting, afterPrinting }) };
