// Who made the handle, and what they were given.

const { componentsOf, originOf, siteOf } = require("../components/adapters.cjs");
const { askPreload } = require("../components/worlds.cjs");
const { Surroundings, isObject } = require("./settings.cjs");

/** @typedef {InstanceType<typeof import("./recorder.cjs").Recorder>} Recorder */

const MAX_COMPONENTS = 40;
const MAX_VALUE_CHARS = 80;
const MAX_PANES = 30;

/** @param {Recorder} recorder */
function surroundingsOf({ ends, tracked, scene, closures }) {
  const handle = scene.handle === null ? null : tracked.nodes[scene.handle];
  const beside = [handle?.previousElementSibling, handle?.nextElementSibling];
  const resized = tracked.nodes.filter((node, index) => {
    const [box, { width, height }] = [tracked.table[index].box, node.getBoundingClientRect()];
    return box && Math.hypot(width - box[2], height - box[3]) > 1;
  });
  const panes = [...beside, ...resized].flatMap((pane) => [pane, pane?.firstElementChild]);
  const start = handle && !(scene.onHandle && ends.pressed?.isConnected) ? handle : ends.pressed;
  const some = panes.filter((pane) => pane != null).slice(0, MAX_PANES);
  return new Surroundings(start, ends.target, some, closures.holders);
}

/**
 * The outermost component around the handle that is another than before the press, and in what.
 * @param {Recorder["madeBy"]} before
 * @param {import("../components/adapters.cjs").Component[]} now
 * @returns {import("../../protocol").Renewed | null}
 */
function renewedAmong(before, now) {
  if (before.length !== now.length) return null;
  const index = now.findLastIndex(
    (one, n) => one.definition !== before[n].definition || one.key !== before[n].key,
  );
  if (index < 0) return null;
  if (now[index].definition === before[index].definition) return { index, by: "key" };
  return String(now[index].definition) === String(before[index].definition)
    ? { index, by: "definition" }
    : null;
}

/**
 * The components around a tracked element.
 * @param {Recorder} recorder
 * @param {number} index
 */
function makersOf(recorder, index) {
  const element = recorder.tracked.nodes[index];
  const all = componentsOf(element);
  const around = all.slice(0, MAX_COMPONENTS);
  /** @type {import("../../protocol").Around | undefined} */
  const inPreload = around.length
    ? undefined
    : askPreload("components.around", { depth: 1, index: 0 }, element)?.result;
  const surroundings = surroundingsOf(recorder);
  const isHandles = (/** @type {unknown} */ entry) =>
    surroundings.sideOfEntry(isObject(entry) ? entry : { id: entry }) === "handle";
  const given = around.map(({ props, accepts, definition, given: written }) => {
    const [defaults, names] = [/** @type {any} */ (definition)?.defaultProps ?? {}, written?.()];
    const passed = Object.entries(props()).filter(
      ([name, value]) => value != null && value !== defaults[name] && (names?.includes(name) ?? true),
    );
    const lists = passed.filter(([, value]) => Array.isArray(value) && value.some(isHandles));
    return {
      passed: passed.map(([name]) => name),
      plain: Object.fromEntries(
        passed
          .filter(([, value]) => /^(boolean|number|string)$/.test(typeof value))
          .map(([name, value]) => [name, String(value).slice(0, MAX_VALUE_CHARS)]),
      ),
      lists: lists.map(([name]) => name),
      accepts: accepts?.() ?? [],
    };
  });
  return {
    components: inPreload?.components ?? around.map(originOf),
    site: inPreload?.site ?? siteOf(element),
    given,
    whole: all.length > 0 && all.length === around.length,
    renewed: index === recorder.scene.handle ? renewedAmong(recorder.madeBy, all) : null,
    functions: around.map(({ definition }) => definition),
  };
}

module.exports = { makersOf, surroundingsOf };
