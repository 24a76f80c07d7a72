// Watches main during an action: what it did to windows, and what it still has under way.

const assert = require("../assert.cjs");
const fs = require("node:fs");
const { devNull } = require("node:os");
const electron = require("electron");
const { now } = require("../../shared/clock.cjs");
const { isTelemetry } = require("../../shared/telemetry.cjs");
const { watchCalls } = require("../effects/calls.cjs");
const cause = require("../effects/cause.cjs");
const { allWindows } = require("../contents.cjs");
const { watchWrites } = require("../effects/writes.cjs");

const { setTimeout } = globalThis;
/** How long a window may take to close, or the app to quit, before the app is taken to have refused. */
const CLOSING_MS = 500;
const POLL_MS = 2;
const MAX_FILES = 1000;

/**
 * @param {any[]} views
 * @returns {unknown[]} Which lie where.
 */
function layout(views = []) {
  return views.map((view) => [
    view.webContents?.id,
    view.getBounds?.(),
    view.getVisible?.(),
    layout(view.children),
  ]);
}

/** @param {Partial<Electron.BrowserWindow>} window */
const pageOf = ({ webContents }) => (webContents?.isDestroyed() ? undefined : webContents);

/** @type {Record<string, (window: Electron.BrowserWindow) => unknown>} Each is named for the event of its change. */
const FACTS = {
  visibility: (window) => (window.isVisible() ? "shown" : "hidden"),
  state: (window) => (window.isMinimized() ? "minimized" : window.isMaximized() ? "maximized" : "restored"),
  resized: (window) => String(window.getSize()),
  moved: (window) => String(window.getPosition()),
  fullscreen: (window) => window.isFullScreen(),
  always_on_top: (window) => window.isAlwaysOnTop(),
  zoomed: (window) => pageOf(window)?.getZoomLevel(),
  devtools: (window) => pageOf(window)?.isDevToolsOpened(),
  menu_bar: (window) => window.isMenuBarVisible?.(),
  opacity: (window) => window.getOpacity(),
  views_changed: (window) =>
    JSON.stringify(layout(window.contentView?.children ?? window.getBrowserViews?.())),
};
/** The facts whose new value names the event. */
const SELF_NAMING = ["visibility", "state"];

/**
 * @param {import("../agent.cjs").Agent} agent
 * @returns {Map<number, {windowId?: number, facts: Record<string, unknown>}>}
 */
function survey(agent) {
  return new Map(
    allWindows().map((base) => {
      const window = /** @type {Electron.BrowserWindow} */ (base);
      const facts = Object.entries(FACTS).map(([name, read]) => [
        name,
        agent.attempt(`effects.${name}`, () => read(window)),
      ]);
      return [window.id, { windowId: window.webContents?.id, facts: Object.fromEntries(facts) }];
    }),
  );
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  /** @type {ReturnType<typeof survey> | undefined} */
  let before;
  /** @type {Map<number, Electron.WebContents>} By id, which cannot be read once it has closed. */
  let created = new Map();
  /** @type {{name: string, until: number, over: () => boolean}[]} */
  let closing = [];
  /** @type {Set<string>} */
  let changes = new Set();
  /** @type {Set<string>} */
  let files = new Set();
  /** @type {(() => void) | undefined} */
  let stopWrites;
  let callsWatched = false;
  let theme = "";
  const windowClass = electron.BaseWindow ?? electron.BrowserWindow;
  const isAction = () => cause.state.id && cause.current()?.id !== 0;
  const isSurelyAction = () => cause.state.id > 0 && cause.current()?.id === cause.state.id;

  /**
   * @param {string} file
   * @param {string} [replaces]
   */
  function noteWrite(file, replaces) {
    if (!isSurelyAction()) return;
    if (replaces) files.delete(replaces);
    if (files.size < MAX_FILES && !isTelemetry(file)) files.add(file);
  }

  function end() {
    cause.watch(0);
    stopWrites?.();
    stopWrites = undefined;
  }

  /**
   * @param {string} name
   * @param {() => boolean} over
   */
  function expectEnd(name, over, ms = CLOSING_MS) {
    if (isAction()) closing.push({ name, until: now() + ms, over });
  }

  agent.listen(electron.app, "web-contents-created", (_event, contents) => {
    if (isAction()) created.set(contents.id, contents);
  });
  // Seen in `emit`, since a listener of ours would be counted, or removed, by the app.
  agent.attempt("effects.closing", () =>
    agent.wrap(windowClass.prototype, "emit", (emit, window, args) => {
      if (args[0] === "close") expectEnd("", () => window.isDestroyed() || args[1]?.defaultPrevented);
      return Reflect.apply(emit, window, args);
    }),
  );
  agent.listen(electron.app, "before-quit", (event) =>
    expectEnd("the app is quitting", () => event.defaultPrevented, CLOSING_MS * 10),
  );
  agent.attempt("effects.clipboard", () => {
    const { clipboard } = /** @type {any} */ (electron);
    // Electron 44 has fewer of these, makes them asynchronous, and adds `selection` on Linux.
    const names = [
      "clear",
      "write",
      "writeText",
      "writeHTML",
      "writeImage",
      "writeRTF",
      "writeBookmark",
      "writeBuffer",
    ];
    for (const board of [clipboard, clipboard.selection ?? {}]) {
      for (const name of names.filter((one) => one in board)) {
        agent.wrap(board, name, (write, receiver, args) => {
          const result = Reflect.apply(write, receiver, args);
          if (!isAction()) return result;
          changes.add("clipboard");
          return result instanceof Promise ? result.finally(awaitCall("writing to the clipboard")) : result;
        });
      }
    }
  });
  // Not in the survey, since a page's own title may tick for ever.
  agent.attempt("effects.title", () =>
    agent.wrap(windowClass.prototype, "setTitle", (set, window, args) => {
      if (isSurelyAction() && !window.isDestroyed() && window.getTitle() !== args[0]) changes.add("title");
      return Reflect.apply(set, window, args);
    }),
  );

  /** @param {string} name */
  function awaitCall(name) {
    let over = false;
    expectEnd(name, () => over, Infinity);
    return () => {
      over = true;
      // The pages have to be looked at once more.
      cause.state.activity += 1;
    };
  }

  function pending() {
    const loading = [...created.values()].filter(
      (contents) => !contents.isDestroyed() && contents.isLoading(),
    );
    return [
      ...cause.pending(),
      ...loading.map(({ id }) => `window ${id} is loading`),
      ...closing.filter(({ until, over }) => now() < until && !over()).map(({ name }) => name),
    ];
  }

  function windowEvents() {
    return [...survey(agent)].flatMap(([id, { windowId, facts }]) => {
      const old = before?.get(id)?.facts;
      const events = Object.keys(facts).filter((name) => old && facts[name] !== old[name]);
      // One is enough: maximizing also moves and resizes.
      return events
        .slice(0, 1)
        .map((name) => ({ windowId, event: SELF_NAMING.includes(name) ? String(facts[name]) : name }));
    });
  }

  agent.command("effects.begin", ({ id }) => {
    before = electron.app.isReady() ? survey(agent) : undefined;
    created = new Map();
    closing = [];
    changes = new Set();
    files = new Set();
    theme = before ? electron.nativeTheme.themeSource : "";
    cause.watch(id);
    if (!callsWatched) watchCalls(agent, isSurelyAction, (kind) => changes.add(kind), awaitCall);
    callsWatched = true;
    stopWrites ??= agent.attempt("effects.files", () => watchWrites(agent, noteWrite));
    return electron.webContents.getAllWebContents().map((contents) => contents.id);
  });
  agent.command("effects.look", async ({ ms, sent }) => {
    const deadline = now() + ms;
    while ((pending().length || cause.state.received < sent) && now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS).unref());
    }
    if (theme && theme !== electron.nativeTheme.themeSource) changes.add("theme");
    return {
      pending: pending(),
      told: cause.state.told,
      activity: cause.state.activity,
      spans: cause.state.spans.splice(0),
      changes: [...changes],
      files: [...files],
      windows: before ? windowEvents() : [],
      created: [...created.keys()],
    };
  });
  agent.command("effects.end", end);
  agent.onDetach(end);

  agent.check("effects", () => {
    survey(agent);
    agent.attempt("effects.files", () => {
      let seen = false;
      const stop = watchWrites(agent, () => {
        seen = true;
      });
      fs.closeSync(fs.openSync(devNull, "w"));
      stop();
      assert(seen, "A test write was not seen");
    });
  });
}

module.exports = { install };
