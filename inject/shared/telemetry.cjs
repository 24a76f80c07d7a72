// Tells an app's bookkeeping from its work. What only notes that the user acted is no change to the user.

/** The channels, addresses, storage keys and files of libraries that report errors or use, or write logs. */
const OF_A_LIBRARY = new RegExp(
  [
    /^(sentry-(ipc|electron)[.:]|bugsnag::|aptabase-ipc:|__ELECTRON_LOG)/,
    /\/api\/\d+\/(envelope|store)\/|\/\/(sessions|notify)\.bugsnag\.com|\/\/browser-intake-[\w-]*datadoghq\./,
    /google-analytics\.com\/|\.i\.posthog\.com\/|\/\/api\.segment\.io\/v1\/|mixpanel\.com\/track|amplitude\.com\/2\//,
    /^(sentryReplaySession|_dd_s=|_ga(_\w+)?=|ajs_|AMP_|ph_\w+_posthog|mp_\w+_mixpanel)/,
    /[\\/]sentry[\\/](scope\w*\.json|session\.json|queue[\\/])|[\\/]logs[\\/](main|renderer)\.log$/,
  ]
    .map((part) => part.source)
    .join("|"),
);
const WORDS =
  /analytics|telemetry|breadcrumb|(?<![a-z])(track(ing)?|metrics?|usage|idle|last.?active|activity)(?![a-z])/;

/**
 * @param {unknown} name A channel, an address, a storage key or a path.
 * @param {boolean} [pageWide] Whether it is used by a listener for the input of a whole page. Only then does a
 *   word such as "analytics" tell: a button may well show them.
 */
function isTelemetry(name, pageWide) {
  if (typeof name !== "string") return false;
  const start = name.slice(0, 300);
  return (
    OF_A_LIBRARY.test(start) ||
    Boolean(pageWide && WORDS.test(start.replace(/[A-Z][a-z]/g, "-$&").toLowerCase()))
  );
}

module.exports = { isTelemetry };
