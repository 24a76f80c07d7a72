// Custom elements as components.

const { dataOf } = require("./heap.cjs");
const { ancestry } = require("./react/dom.cjs");

/**
 * The attributes, and over them the properties that the element's classes declare.
 * @param {any} element
 */
function propsOf(element) {
  const props = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  // A property with a setter is the element's interface. One with only a getter may compute anything.
  for (let at = Object.getPrototypeOf(element); at && !isBuiltIn(at); at = Object.getPrototypeOf(at)) {
    for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      try {
        if (get && set) props[name] = element[name];
      } catch {
        // It is not ready to be read.
      }
    }
  }
  return props;
}

/** @param {object} prototype */
function isBuiltIn(prototype) {
  return /^(HTML\w*Element|Element|Node)$/.test(dataOf(prototype, Symbol.toStringTag) ?? "");
}

/** @param {Element} element */
function stateOf(element) {
  const keys = Object.keys(element).filter((key) => !/^(__|_\$)/.test(key));
  return Object.fromEntries(keys.map((key) => [key, dataOf(element, key)]));
}

/** @type {import("./adapters.cjs").Adapter["around"]} */
function around(element) {
  return ancestry(element)
    .filter((host) => !isBuiltIn(Object.getPrototypeOf(host)) && host.localName.includes("-"))
    .map((host) => ({
      framework: "custom-element",
      name: host.localName,
      element: host,
      props: () => propsOf(host),
      state: () => stateOf(host),
      definition: host.constructor,
    }));
}

module.exports = { around };
