// Svelte 5's components. A development build marks each element with its template; a production build keeps nothing.

const { dataOf, heap } = require("./heap.cjs");
const { allElements, ancestry } = require("./react/dom.cjs");

/** @typedef {{type: string, file: string, line: number, componentTag?: string, parent: Entry | null}} Entry */

/** @type {(element: Element) => {loc: {file: string, line: number}, parent?: Entry | null} | undefined} */
const metaOf = (element) => dataOf(element, "__svelte_meta");

/**
 * The use of the component that a block is in. Null in the root component.
 * @param {Entry | null | undefined} entry
 * @returns {Entry | null}
 */
function useOf(entry) {
  return !entry ? null : entry.type === "component" ? entry : useOf(entry.parent);
}

/** @param {Function | undefined} component */
function fileOf(component) {
  const key = component && Object.getOwnPropertySymbols(component).find((s) => s.description === "filename");
  return key ? dataOf(component, key) : undefined;
}

/** @type {WeakMap<object, any[]>} By the heap that they were found in. */
const found = new WeakMap();

/**
 * Every effect, in the order of the page. No element leads to them, so they are known only while the heap is lent.
 * @returns {any[]}
 */
function allEffects() {
  const isRoot = (/** @type {object} */ object) =>
    Object.hasOwn(object, "component_function") && dataOf(object, "parent") === null;
  /** @type {(effect: any) => any[]} */
  const from = (effect) => {
    const below = [effect];
    for (let child = effect.first; child; child = child.next) below.push(...from(child));
    return below;
  };
  const effects = found.get(heap()) ?? heap().filter(isRoot).flatMap(from);
  found.set(heap(), effects);
  return effects;
}

/**
 * The effects of one use of a component. Its uses in the page and its contexts come in the same order.
 * @param {Entry | null} use
 * @param {string} file
 */
function effectsOf(use, file) {
  const effects = allEffects().filter(({ ctx }) => fileOf(ctx?.function) === file);
  if (!effects.length) return [];
  const written = [...allElements()].map(metaOf).filter((meta) => meta?.loc.file === file);
  const uses = [...new Set(written.map((meta) => useOf(meta?.parent)))].filter((one) => one?.file !== file);
  const contexts = [...new Set(effects.map(({ ctx }) => ctx))];
  // A block, such as an `{#if}`, knows the use itself.
  const context =
    effects.find(({ dev_stack }) => dev_stack && useOf(dev_stack) === use)?.ctx ??
    (contexts.length === uses.length ? contexts[uses.indexOf(use)] : null);
  return effects.filter(({ ctx }) => ctx === context);
}

/**
 * The `$state` and `$derived` values that the component's effects read. A development build labels them.
 * @param {any[]} effects
 */
function stateOf(effects) {
  if (!effects.length) return null;
  const signals = new Set(effects.flatMap((effect) => effect.deps ?? []));
  for (const signal of signals) for (const source of signal.deps ?? []) signals.add(source);
  const named = [...signals].filter(({ label, v }) => label && !label.includes(" ") && typeof v !== "symbol");
  return Object.fromEntries(named.map(({ label, v }) => [label, v]));
}

/** @param {any[]} effects */
function propsOf(effects) {
  return Object.fromEntries(
    Object.entries(effects[0]?.ctx.s ?? {}).filter(([name]) => !name.startsWith("$$")),
  );
}

/** @type {import("./adapters.cjs").Adapter["around"]} */
function around(element) {
  const marked = ancestry(element).filter(metaOf);
  const meta = marked[0] && metaOf(marked[0]);
  if (!meta) return [];
  const uses = [useOf(meta.parent)];
  for (let use = uses[0]; use; use = useOf(use.parent)) uses.push(useOf(use.parent));
  let outermost = marked[0];
  return uses.map((use, index) => {
    const own = marked.findLast((node) => useOf(metaOf(node)?.parent) === use);
    // A snippet's elements are of the file that wrote it, wherever they are rendered.
    const written = [own && metaOf(own)?.loc.file, uses[index - 1]?.file, meta.loc.file];
    const file = String(written.find((other) => other && other !== use?.file) ?? meta.loc.file);
    outermost = own ?? outermost;
    const effects = effectsOf(use, file);
    return {
      framework: "svelte",
      name: use?.componentTag ?? file.replace(/^.*[/\\]|\.svelte$/g, ""),
      element: outermost,
      props: () => propsOf(effects),
      state: () => stateOf(effects),
      definition: effects[0]?.ctx.function ?? null,
      file,
      site: use && { file: use.file, line: use.line },
    };
  });
}

/** @type {NonNullable<import("./adapters.cjs").Adapter["siteOf"]>} */
function siteOf(element) {
  const place = metaOf(element)?.loc;
  return place ? { file: place.file, line: place.line } : null;
}

module.exports = { around, siteOf };
