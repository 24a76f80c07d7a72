// Carries an action's cause across IPC. It runs before the app's preload, which may be sandboxed,
// so it requires nothing but Electron.
//
// A mark, on a channel that the app never hears, says whose this frame's messages are from then on. The page
// agent knows whose the running code is; its world shares only DOM events with this one.
//
// It also tells main of what no documented API shows there: an `invoke` with no handler, and `sendToHost`.

(() => {
  const { ipcRenderer } = require("electron");
  const MARK = "electroscope:cause";
  // Without context isolation, the page's scripts may replace these.
  const { CustomEvent, dispatchEvent } = globalThis;
  const { apply } = Reflect;
  const { parse, stringify } = JSON;
  const send = ipcRenderer.send.bind(ipcRenderer);
  const invoke = ipcRenderer.invoke.bind(ipcRenderer);
  let watching = false;
  let calls = 0;
  /** @type {number | null | undefined} An action's id, null if it is unknown, undefined if there is none. */
  let mark;
  /** @type {typeof mark} */
  let told;
  /** @type {typeof mark} */
  let heard;

  /** @param {unknown[]} args See `hearPreload` in main. */
  const tellMain = (...args) => invoke(MARK, ...args).catch(() => false);

  /** @param {object} message */
  function tellPage(message) {
    if (watching) dispatchEvent(new CustomEvent("electroscope:page", { detail: stringify(message) }));
  }

  /**
   * @param {unknown} channel
   * @param {number} [call]
   * @returns {typeof mark}
   */
  function announce(channel, call) {
    mark = undefined;
    if (typeof channel === "string") tellPage({ step: "sending", channel, call });
    if (mark !== told) tellMain("mark", "", [], mark);
    told = mark;
    return mark;
  }

  /**
   * @param {string} name
   * @param {(original: Function, receiver: unknown, args: any[]) => unknown} around
   */
  function wrap(name, around) {
    const inherited = Object.getPrototypeOf(ipcRenderer);
    // `emit` is every EventEmitter's, and must be replaced for this one alone.
    const owner = name === "emit" || Object.hasOwn(ipcRenderer, name) ? ipcRenderer : inherited;
    const value = new Proxy(/** @type {any} */ (ipcRenderer)[name], { apply: around });
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }

  for (const name of ["send", "sendSync", "postMessage"]) {
    wrap(name, (original, receiver, args) => {
      announce(args[0]);
      return apply(original, receiver, args);
    });
  }
  wrap("invoke", (original, receiver, args) => {
    const call = ++calls;
    const [channel, ...given] = args;
    const id = announce(channel, call);
    // `finally` would make two more promises for each call.
    return apply(original, receiver, args).then(
      (/** @type {unknown} */ value) => {
        tellPage({ step: "answered", call });
        return value;
      },
      (/** @type {Error} */ error) => {
        if (error?.message?.endsWith(`No handler registered for '${channel}'`))
          tellMain("unhandled", channel, given, id);
        tellPage({ step: "answered", call });
        throw error;
      },
    );
  });
  wrap("sendToHost", (original, receiver, [channel, ...given]) => {
    const result = apply(original, receiver, [channel, ...given]);
    tellMain("sendToHost", channel, given, watching ? null : undefined);
    return result;
  });
  wrap("emit", (original, receiver, args) => {
    if (args[0] === MARK) {
      heard = args[2];
      return true;
    }
    if (args[1]?.sender === ipcRenderer) {
      tellPage({ step: "heard", id: heard });
      heard = undefined;
    }
    return apply(original, receiver, args);
  });

  addEventListener("electroscope:preload", (event) => {
    const message = parse(/** @type {CustomEvent} */ (event).detail);
    watching = message.watching ?? watching;
    mark = message.mark;
    // The next action may be another agent's, which has been told nothing.
    if (message.watching && told !== undefined) told = Number.NaN;
  });
  // From here on, main takes a message without a mark for background work.
  tellMain("hello").then((check) => {
    if (!check) return;
    send(MARK);
    tellMain("sent");
  });
})();
