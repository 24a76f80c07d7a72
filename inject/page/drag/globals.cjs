// What the page's scripts have put on `window`, as a library does that comes by a `<script>`.

const { toString: textOf } = Function.prototype;
const MOST = 200;

/** @param {unknown} value */
const isWritten = (value) => typeof value === "function" && !textOf.call(value).endsWith("[native code] }");

/**
 * A function that is written where a global is: itself, or one of its methods. No getter is run.
 * @param {string} name
 */
function functionOfGlobal(name) {
  const value = Object.getOwnPropertyDescriptor(window, name)?.value;
  if (isWritten(value)) return value;
  if (!(value instanceof Object) || ArrayBuffer.isView(value) || Array.isArray(value)) return null;
  const members = Object.keys(value).slice(0, MOST);
  return members.map((key) => Object.getOwnPropertyDescriptor(value, key)?.value).find(isWritten) ?? null;
}

/** The numbered properties are iframes, which may be of another site. */
const globalNames = () =>
  Object.keys(window)
    .filter((name) => Number.isNaN(Number(name)) && functionOfGlobal(name))
    .slice(0, MOST);

module.exports = { functionOfGlobal, globalNames };
