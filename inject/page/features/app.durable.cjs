// Proposes selectors that will find an element again in another run of the app.

const { brief } = require("../elements.cjs");
const { elementOf } = require("../refs.cjs");
const { declaredRole, nameOf } = require("../snapshot/semantics.cjs");
const { declared } = require("../installing.cjs");

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy"];
const LABELS = ["name", "aria-label", "placeholder", "title", "alt"];
// React's useId, library counters, hashes, UUIDs and timestamps differ from run to run.
const GENERATED =
  /[:«]|^_r_|_r_\w+_|\d{4}|(?=[a-f]*\d)[0-9a-f]{6}|^(mui|ember|radix|headlessui|react-\w+|rc|css|sc)[-_\d]/i;
const RANDOM = /(?=[a-z]*\d[a-z]+\d)[a-z\d]{6}/i;

/** @param {string | null} name */
const lasts = (name) => Boolean(name) && !GENERATED.test(name ?? "") && !RANDOM.test(name ?? "");

/** @param {string} text */
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/**
 * @param {Element} element
 * @param {string[]} names
 */
function byAttributes(element, names) {
  return names.flatMap((name) => {
    const value = element.getAttribute(name) ?? "";
    return /^.{1,80}$/.test(value) ? [`[${name}=${quoted(value)}]`] : [];
  });
}

/**
 * @param {Element} element
 * @returns {string | undefined} Its test id or id, if no other element of its tree has the same.
 */
function identity(element) {
  const id = element.getAttribute("id");
  const root = /** @type {Document} */ (element.getRootNode());
  return [...byAttributes(element, TEST_IDS), ...(id && lasts(id) ? [`#${CSS.escape(id)}`] : [])].find(
    (selector) => root.querySelectorAll(selector).length === 1,
  );
}

/** @param {Element} element */
const parentOf = (element) =>
  element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host;

/**
 * @param {Element} element
 * @returns {string} By position, below the nearest ancestor with an identity.
 */
function path(element) {
  const tag = CSS.escape(element.localName);
  const own = identity(element);
  const parent = parentOf(element);
  if (!parent || tag === "body" || (own && element.getRootNode() === document)) return own ?? tag;
  const alike = [...(element.parentNode?.children ?? [])].filter((e) => e.localName === element.localName);
  const step = own ?? (alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(element) + 1})` : tag);
  // Playwright's child combinator passes from a host into its shadow root.
  return `${path(parent)} > ${step}`;
}

/**
 * @param {unknown} _args
 * @param {any} element
 * @returns {string[]} The most telling first. Only Playwright can say which match it alone.
 */
function candidates(_args, element) {
  const own = identity(element);
  if (own) return [own, path(element)];
  const tag = CSS.escape(element.localName);
  const role = declaredRole(element);
  const name = role && nameOf(element, role, () => [...(element.labels ?? [])]);
  const text = element.childElementCount ? "" : brief(element.textContent, 60);
  const plain = [
    ...(name && /^[a-z]+$/.test(role ?? "") ? [`role=${role}[name=${quoted(name)}]`] : []),
    ...byAttributes(element, LABELS).map((attribute) => tag + attribute),
    ...(text && tag !== "textarea" && !element.isContentEditable ? [`text=${quoted(text)}`] : []),
    ...[...element.classList].slice(0, 1).flatMap((c) => (lasts(c) ? [`${tag}.${CSS.escape(c)}`] : [])),
  ];
  let scope = parentOf(element);
  while (scope && !identity(scope)) scope = parentOf(scope);
  const scoped = scope ? plain.map((selector) => `${identity(scope)} >> ${selector}`) : [];
  return [...plain, ...scoped, path(element)];
}

const commands = declared({
  "durable.candidates": candidates,
  "durable.path": (_args, element) => path(element),
  "durable.place": ({ ref }, _element, all) => ({
    index: all.indexOf(/** @type {Element} */ (elementOf(ref))),
    count: all.length,
  }),
});

module.exports = { commands };
