// React's components, as the adapters show them.

const {
  TAG,
  committedLineage,
  expando,
  fiberNear,
  functionOf,
  isComponent,
  keyOf,
  nameOf,
} = require("./fibers.cjs");
const { STATEFUL, hooksOf } = require("./hooks.cjs");

/** @typedef {import("./fibers.cjs").Fiber} Fiber */

/** A component takes its props apart at its top. */
const HEAD_CHARS = 6000;

/**
 * React 18 is told the place by the JSX transform, and React 19 takes a stack. Production builds keep neither.
 * @param {Fiber | undefined} fiber
 * @returns {import("../adapters.cjs").Site | null}
 */
function siteOfFiber(fiber) {
  const made = fiber?.return?.tag === TAG.memo ? fiber.return : fiber;
  if (made?._debugSource) return { file: made._debugSource.fileName, line: made._debugSource.lineNumber };
  return made?._debugStack?.stack ? { stack: String(made._debugStack.stack).split("\n", 3)[2] ?? "" } : null;
}

/** @param {Fiber} fiber */
function stateOf(fiber) {
  if (fiber.tag === TAG.class) return fiber.memoizedState;
  const hooks = hooksOf(fiber).filter(({ kind }) => STATEFUL.has(kind));
  return Object.fromEntries(hooks.map(({ index, value }) => [`hooks[${index}]`, value]));
}

/** @param {Fiber} fiber */
function acceptedBy(fiber) {
  // A class reads them anywhere, and once compiled has its methods outside its own text.
  const methods = Object.values(Object.getOwnPropertyDescriptors(functionOf(fiber).prototype ?? {}));
  const head = [functionOf(fiber), ...methods.map(({ value, get }) => value ?? get)]
    .filter((value) => typeof value === "function")
    .map((value) =>
      Function.prototype.toString.call(value).slice(0, fiber.tag === TAG.class ? undefined : HEAD_CHARS),
    )
    .join();
  const declared = Object.keys({ ...fiber.type.propTypes, ...fiber.type.defaultProps });
  return [...new Set([...declared, ...(head.match(/\b(on|default)[A-Z]\w*/g) ?? [])])];
}

/**
 * Its index among the components of its type that the one above it renders, and their number.
 * @param {Fiber} fiber
 * @param {Fiber} above
 * @returns {[number, number] | null}
 */
function among(fiber, above) {
  /** @type {Fiber[]} */
  const alike = [];
  const visit = (/** @type {Fiber} */ parent) => {
    for (let child = parent.child; child; child = child.sibling) {
      if (child.type === fiber.type) alike.push(child);
      else if (!isComponent(child)) visit(child);
    }
  };
  visit(above);
  return alike.includes(fiber) ? [alike.indexOf(fiber), alike.length] : null;
}

/** @type {import("../adapters.cjs").Adapter["around"]} */
function around(element) {
  const nearest = fiberNear(element);
  let outermost = element;
  const lineage = nearest ? committedLineage(nearest) : [];
  return lineage.flatMap((fiber, index) => {
    if (typeof fiber.type === "string" && fiber.stateNode?.contains?.(element)) outermost = fiber.stateNode;
    if (!isComponent(fiber)) return [];
    return {
      framework: "react",
      name: nameOf(fiber),
      element: outermost,
      props: () => fiber.memoizedProps ?? {},
      state: () => stateOf(fiber),
      kept: () => Object.fromEntries(hooksOf(fiber).map(({ index, value }) => [index, value])),
      definition: functionOf(fiber),
      site: siteOfFiber(fiber),
      maker: fiber._debugOwner?.type ? functionOf(fiber._debugOwner) : null,
      key: keyOf(fiber),
      among: () => among(fiber, lineage[index + 1 + lineage.slice(index + 1).findIndex(isComponent)]),
      accepts: () => acceptedBy(fiber),
    };
  });
}

module.exports = {
  around,
  siteOf: (/** @type {Element} */ node) => siteOfFiber(expando(node, "__reactFiber$")),
};
