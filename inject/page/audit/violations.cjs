// Runs axe-core on one frame. The controller evaluates this file alone, in an isolated world.

// In an iframe axe would ask these of each document, though they are for the page as a whole.
const OF_THE_PAGE = [
  "bypass",
  "document-title",
  "html-has-lang",
  "landmark-one-main",
  "page-has-heading-one",
  "region",
];

/** @returns {Promise<object[] | string | null>} Text if it cannot be done, and null while axe is not loaded. */
async function violations() {
  const inFrame = window !== top;
  if (inFrame && !(innerWidth && innerHeight)) return [];
  // Timers never fire there, and each would log an error.
  if (matchMedia("(scripting: none)").matches) return "it runs no scripts";
  const { axe } = /** @type {any} */ (globalThis);
  if (typeof axe?.run !== "function") return null;
  const off = ["frame-tested", ...(inFrame ? OF_THE_PAGE : [])];
  const results = await axe.run(document, {
    iframes: false,
    // Or it requests the style sheets and media again.
    preload: false,
    resultTypes: ["violations"],
    rules: Object.fromEntries(off.map((rule) => [rule, { enabled: false }])),
  });
  return results.violations.flatMap((/** @type {any} */ { id, help, impact, nodes }) =>
    nodes.map((/** @type {any} */ node) => ({
      rule: id,
      severity: node.impact ?? impact ?? "minor",
      text: `${help}.`,
      place: {
        // Several selectors lead through shadow roots.
        element: node.target.flat().join(" >> "),
        detail: node.failureSummary
          ?.replace(/:\n\s*/g, ": ")
          .replace(/\s*\n\s*/g, "; ")
          .slice(0, 300),
        // A field's value may be a password.
        html: node.html.replace(/ value="[^"]*"?/g, "").slice(0, 120),
      },
    })),
  );
}

module.exports = { violations };
