// Makes logged objects readable as they were when logged, and leaves `console` itself alone.
//
// V8 calls a DevTools custom formatter inside the console call and sends its answer along with
// the message. This file is the entry point for workers and preload worlds; pages require it.

const { format } = require("./values.cjs");

const formatter = {
  electroscope: format,
  /** @param {unknown} value */
  header: (value) => ["span", { electroscope: format(value) }],
  hasBody: () => false,
};

// Apps that bring formatters of their own append them to this list.
const scope = /** @type {{devtoolsFormatters?: object[]}} */ (globalThis);
Object.defineProperty(scope, "devtoolsFormatters", {
  value: [formatter, ...(scope.devtoolsFormatters ?? []).filter((other) => !("electroscope" in other))],
  configurable: true,
  writable: true,
});
