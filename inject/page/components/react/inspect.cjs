// Describes one component.

const { toJson } = require("../../../shared/values.cjs");
const { describe } = require("../../elements.cjs");
const { TAG, committedLineage, elementsOf, isComponent, keyOf, kindsOf, nameOf } = require("./fibers.cjs");
const { handleOf } = require("./handles.cjs");
const { contextsOf, hooksOf } = require("./hooks.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */

const MAX_OWNERS = 20;
const MAX_ELEMENTS = 5;

/**
 * A React element as its tag: spelled out, it would drag in its owner's whole fiber tree.
 * @param {any} value
 * @returns {unknown}
 */
function brief(value) {
  if (Array.isArray(value) && value.flat().some((item) => item?.$$typeof)) return value.map(brief);
  if (!value?.$$typeof || !("props" in value)) return value;
  const { type } = value;
  const inner = type?.type?.render ?? type?.type ?? type?.render ?? type;
  const fallback = typeof type === "symbol" ? "Fragment" : "Anonymous";
  return `<${typeof type === "string" ? type : (type?.displayName ?? (inner?.name || fallback))} />`;
}

/**
 * The components whose JSX made this one. Production builds do not record them, so there it is the parents.
 * @param {Fiber} fiber
 * @returns {Fiber[]}
 */
function ownersOf(fiber) {
  if (!("_debugOwner" in fiber)) return committedLineage(fiber).slice(1).filter(isComponent);
  const owners = [];
  const made = fiber.return?.tag === TAG.memo ? fiber.return : fiber;
  for (let owner = made._debugOwner; owner; owner = owner._debugOwner) {
    if (isComponent(owner)) owners.push(owner);
  }
  return owners;
}

/**
 * @param {Fiber} fiber
 * @param {number} depth How deep to spell out each value.
 */
function inspect(fiber, depth) {
  const show = (/** @type {unknown} */ value) =>
    toJson(brief(value), { depth, items: 30, total: 300, chars: 500 }) ?? null;
  const isClass = fiber.tag === TAG.class;
  return {
    handle: handleOf(fiber),
    name: nameOf(fiber),
    key: keyOf(fiber),
    kinds: kindsOf(fiber),
    props: Object.fromEntries(
      Object.entries(fiber.memoizedProps ?? {}).map(([name, value]) => [name, show(value)]),
    ),
    hooks: isClass ? null : hooksOf(fiber).map((hook) => ({ ...hook, value: show(hook.value) })),
    state: isClass ? toJson(fiber.memoizedState, { depth: depth + 1 }) : null,
    context: contextsOf(fiber).map(({ name, value }) => ({ name, value: show(value) })),
    owners: ownersOf(fiber)
      .slice(0, MAX_OWNERS)
      .map((owner) => ({ handle: handleOf(owner), name: nameOf(owner) })),
    elements: elementsOf(fiber).slice(0, MAX_ELEMENTS).map(describe),
  };
}

module.exports = { brief, inspect };
