// Reads the state of elements, each in one round trip.

const { fail } = require("../../shared/fail.cjs");
const { describe, summary } = require("../elements.cjs");
const { editorAt } = require("../input/editors.cjs");
const { declared } = require("../installing.cjs");
const { rendered } = require("../reading/lines.cjs");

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

const commands = declared({
  text: (_args, element) => ({
    text: element.textContent ?? "",
    hint: editorAt(element) && "Pass rendered: true for an editor's or a terminal's lines.",
  }),
  rendered: (_args, element) => rendered(element),
  attribute: ({ name }, element) => element.getAttribute(name),
  value: (_args, element) => value(element),
  list: ({ limit, attributes }, _element, all) => ({
    total: all.length,
    elements: all.slice(0, limit).map((element) => {
      const present = attributes.filter((/** @type {string} */ name) => element.hasAttribute(name));
      const values = present.map((/** @type {string} */ name) => [name, element.getAttribute(name)]);
      return { ...Object.fromEntries(values), ...summary(element) };
    }),
  }),
});

module.exports = { commands };
