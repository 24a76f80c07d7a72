// One view of the components of every framework. `drag` and `component_inspect` know no more than this.

const { ancestry } = require("./react/dom.cjs");

/**
 * @typedef {object} Component
 * @property {"react" | "vue" | "svelte" | "custom-element"} framework
 * @property {string} name
 * @property {Element} element The outermost element, of those asked about, that it renders.
 * @property {() => Record<string, unknown>} props
 * @property {() => string[]} [given] The props that its parent wrote, where defaults are among the others.
 * @property {() => unknown} state
 * @property {() => object} [kept] What else it holds, such as the options that it gave a hook.
 * @property {Function | null} definition A function that is written where the component is.
 * @property {string | null} [file] The file of its definition, where the framework records that.
 * @property {Site | null} [site] The JSX or template that uses it.
 * @property {string | null} [key]
 * @property {Function | null} [maker] The definition of the component whose render made it, where that is recorded.
 * @property {() => [number, number] | null} [among] Its index among those of its kind that its parent renders, and their number.
 * @property {() => string[]} [accepts] The names of props that it reads, as far as they show.
 */
/** @typedef {{file?: string, line?: number, stack?: string}} Site */
/**
 * @typedef {object} Adapter
 * @property {(element: Element) => Component[]} around The components that hold an element, nearest first.
 * @property {(element: Element) => Site | null} [siteOf] The JSX or template of the element itself.
 */

/** @type {Adapter[]} */
const ADAPTERS = [
  require("./custom.cjs"),
  require("./react/adapter.cjs"),
  require("./vue.cjs"),
  require("./svelte.cjs"),
];

/**
 * The components around an element, nearest first, whichever frameworks they are of.
 * @param {Element} element
 * @returns {Component[]}
 */
function componentsOf(element) {
  const line = ancestry(element);
  const depth = (/** @type {Component} */ component) => line.indexOf(component.element);
  return ADAPTERS.flatMap((adapter) => adapter.around(element)).sort((a, b) => depth(a) - depth(b));
}

/** @param {Element} element */
function siteOf(element) {
  return ADAPTERS.map((adapter) => adapter.siteOf?.(element)).find(Boolean) ?? null;
}

/**
 * What the controller needs to find a component in the app's source.
 * @param {Component} component
 * @param {number} index
 * @param {Component[]} all
 */
function originOf({ framework, name, file, site, props, maker, among }, index, all) {
  const madeBy = maker ? all.findIndex(({ definition }, at) => at > index && definition === maker) : -1;
  const places = { file: file ?? null, site: site ?? null, madeBy: madeBy < 0 ? null : madeBy };
  return { framework, name, ...places, props: Object.keys(props()), among: among?.() ?? null };
}

module.exports = { componentsOf, originOf, siteOf };
