// Notices the changes that a page makes by calling a method, and that no observer tells of.

const { state, current, isOwn, isBookkeeping, hold } = require("./cause.cjs");
const { after } = require("./propagation.cjs");
const stores = require("./stores.cjs");

const WRITES_A_LOOK = 256;
const WRITES = { Node: "appendChild insertBefore", Element: "setAttribute append" };
const MAX_DRAWS = 100;
const GL_DRAWS = "clear drawArrays drawElements";
const DRAWS = {
  CanvasRenderingContext2D:
    "clearRect fillRect strokeRect fill stroke fillText strokeText drawImage putImageData",
  WebGLRenderingContext: GL_DRAWS,
  WebGL2RenderingContext: GL_DRAWS,
};

/** @type {(kind: string, last?: boolean) => void} */
let note;
/** @type {(() => void)[]} */
let stops = [];

/**
 * Watch the methods that are too quick to bear a wrapper between actions.
 * @param {() => boolean} isFlood Whether the DOM has changed so much that it is no longer observed. An observer
 *   is told only after a loop of writes, so this is asked in the midst of one.
 */
function watch(isFlood) {
  let writes = 0;
  const count = () => {
    if (++writes % WRITES_A_LOOK === 0 && isFlood()) for (const one of ofDom) one();
  };
  const ofDom = [
    after(WRITES, count),
    after({ HTMLElement: "style" }, count, "get"),
    // An element's own style shows as an attribute.
    after({ CSSStyleDeclaration: "setProperty removeProperty" }, (style) => {
      if (style.parentRule && isOwn()) note("dom");
      count();
    }),
  ];
  stops = [...ofDom];
  if (!document.querySelector("canvas")) return;
  let draws = 0;
  const stopDraws = after(DRAWS, () => {
    if (!isOwn()) return;
    const enough = Boolean(state.action?.reached) && ++draws > MAX_DRAWS;
    note("canvas", enough);
    if (enough) stopDraws();
  });
  stops.push(stopDraws);
}

function stop() {
  for (const one of stops.splice(0)) one();
}

/** @param {typeof note} onChange */
function install(onChange) {
  note = onChange;
  for (const [kind, table] of Object.entries({
    storage: {
      Storage: "clear",
      IDBObjectStore: "put add delete clear",
      Cache: "put add addAll delete",
      FileSystemWritableFileStream: "write truncate",
    },
    value: { HTMLInputElement: "stepUp stepDown setRangeText", HTMLTextAreaElement: "setRangeText" },
    selection: { HighlightRegistry: "set delete clear" },
    popup: { HTMLInputElement: "showPicker", HTMLSelectElement: "showPicker" },
    print: { window: "print" },
    clipboard: { Clipboard: "write writeText" },
    message: { WebSocket: "send", BroadcastChannel: "postMessage" },
    dom: { Element: "animate", CSSStyleSheet: "insertRule deleteRule replaceSync" },
    navigation: { History: "pushState replaceState" },
  })) {
    after(/** @type {any} */ (table), () => isOwn() && note(kind));
  }
  const sheets = { StyleSheet: "disabled", Document: "adoptedStyleSheets", ShadowRoot: "adoptedStyleSheets" };
  after(sheets, () => isOwn() && note("dom"), "set");
  after({ Storage: "setItem removeItem" }, (store, _, [key]) => {
    if (isOwn() && isBookkeeping(key)) stores.overlook(store, key);
    else if (isOwn()) note("storage");
  });
  after(
    { Document: "cookie" },
    (_page, _, [text]) => isOwn() && !isBookkeeping(text) && note("storage"),
    "set",
  );
  // These take effect some tasks or frames later, with nothing to wait on until then.
  after({ window: "close", History: "back forward go" }, () => hold("leaving", current(), "", 300));
  const scrolls = "scroll scrollTo scrollBy";
  after({ window: scrolls, Element: `${scrolls} scrollIntoView` }, () => {
    if (state.action && isOwn()) state.action.paints = 4;
  });
}

module.exports = { install, watch, stop };
