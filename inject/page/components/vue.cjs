// Vue 3's components. Only development builds mark elements, so the tree is walked down from its container.

const { dataOf } = require("./heap.cjs");
const { ancestry } = require("./react/dom.cjs");

/** @typedef {Record<string, any>} Instance */

/** @type {(value: any) => any} Reading through a reactive proxy would subscribe to it. */
const raw = (value) => value?.__v_raw ?? value;

/**
 * The instance that rendered the nearest of these elements.
 * @param {Element[]} line
 * @returns {Instance | null}
 */
function nearestInstance(line) {
  const marked = line.map((node) => dataOf(node, "__vueParentComponent")).find(Boolean);
  if (marked) return marked;
  // What is teleported lies outside its app's container.
  const containers = [...line, ...document.querySelectorAll("[data-v-app]")];
  /** @type {[vnode: any, instance: Instance | null][]} */
  const pending = [...new Set(containers)].map((node) => [dataOf(node, "_vnode"), null]);
  let [found, depth] = [/** @type {Instance | null} */ (null), line.length];
  for (const [vnode, instance] of pending) {
    if (!vnode?.__v_isVNode) continue;
    const at = typeof vnode.type === "string" ? line.indexOf(vnode.el) : -1;
    if (at >= 0 && at < depth) [found, depth] = [instance, at];
    if (vnode.component) pending.push([vnode.component.subTree, vnode.component]);
    else if (vnode.suspense) pending.push([vnode.suspense.activeBranch, instance]);
    else if (Array.isArray(vnode.children))
      for (const child of vnode.children) pending.push([child, instance]);
  }
  return found;
}

/** @param {Instance} instance */
function nameOf({ type, parent, appContext }) {
  const registered = Object.entries({ ...appContext.components, ...parent?.type.components });
  const file = /([^/\\]+)\.\w+$/.exec(type.__file ?? "")?.[1];
  const given = registered.find(([, other]) => other === type)?.[0] || type.name || type.__name || file;
  return given || (parent ? "Anonymous" : "App");
}

/** @param {Instance} instance */
function stateOf({ setupState, data, type }) {
  // A production build of `<script setup>` returns its render function, and keeps the rest in a closure.
  if (type.setup && !type.render && !type.template && !type.data) return null;
  const entries = Object.entries({ ...raw(data), ...setupState });
  const isState = (/** @type {any} */ value) =>
    typeof value !== "function" && !(value?.render || value?.setup);
  return Object.fromEntries(entries.filter(([, value]) => isState(value)).map(([k, v]) => [k, raw(v)]));
}

/**
 * Listeners for declared events are in neither `props` nor `attrs`.
 * @param {Instance} instance
 */
function propsOf({ props, attrs, vnode }) {
  const listeners = Object.entries(vnode.props ?? {}).filter(([name]) => /^on[A-Z]/.test(name));
  const entries = [...Object.entries({ ...attrs, ...raw(props) }), ...listeners];
  return Object.fromEntries(entries.map(([name, value]) => [name, raw(value)]));
}

/** @param {Instance} instance */
function definitionOf({ type }) {
  // A template that is compiled in the page makes a `render` that is written nowhere.
  const written = [type, type.setup, type.data, ...Object.values(type.methods ?? {}), type.render];
  return written.find((candidate) => typeof candidate === "function") ?? null;
}

/**
 * Its index among the instances of its component that its parent renders, and their number.
 * @param {Instance} instance
 * @returns {[number, number] | null}
 */
function among(instance) {
  /** @type {(vnode: any) => Instance[]} */
  const within = (vnode) =>
    vnode?.component
      ? [vnode.component]
      : Array.isArray(vnode?.children)
        ? vnode.children.flatMap(within)
        : [];
  const alike = within(instance.parent?.subTree).filter(({ type }) => type === instance.type);
  return alike.includes(instance) ? [alike.indexOf(instance), alike.length] : null;
}

/** @type {import("./adapters.cjs").Adapter["around"]} */
function around(element) {
  const line = ancestry(element);
  const instances = [];
  for (let at = nearestInstance(line); at; at = at.parent) instances.push(at);
  let outermost = element;
  return instances.map((instance) => {
    if (line.includes(instance.subTree?.el)) outermost = instance.subTree.el;
    return {
      framework: "vue",
      name: nameOf(instance),
      element: outermost,
      props: () => propsOf(instance),
      given: () =>
        Object.keys(instance.vnode.props ?? {}).map((name) =>
          name.replace(/-(\w)/g, (_, c) => c.toUpperCase()),
        ),
      state: () => stateOf(instance),
      definition: definitionOf(instance),
      file: instance.type.__file,
      among: () => among(instance),
      accepts: () => [
        ...Object.keys(instance.emitsOptions ?? {}).map(
          (name) => `on${name[0].toUpperCase()}${name.slice(1)}`,
        ),
        ...Object.keys(instance.props),
      ],
    };
  });
}

module.exports = { around };
