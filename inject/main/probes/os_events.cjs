// Tells the app what the system would. Electron has no way to list shortcuts or trays, so they are noted.

const electron = require("electron");
const { eachMethodOwner } = require("../classes.cjs");
const cause = require("../effects/cause.cjs");
const { secondLaunch } = require("../os_events/launch.cjs");

const NO_KEYS = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };

/** @param {object} [fields] */
function newEvent(fields) {
  const event = {
    defaultPrevented: false,
    preventDefault() {
      event.defaultPrevented = true;
    },
    ...fields,
  };
  return event;
}

/** @param {() => unknown} run From a task of its own, so that a listener's exception is the app's uncaught error. */
function asTheAction(run) {
  return new Promise((resolve) => {
    setImmediate(() => {
      setImmediate(() => resolve(null));
      cause.within(cause.own(), run);
    });
  });
}

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {Map<string, Function>} shortcuts Is kept to those that are registered.
 */
function watchShortcuts(agent, shortcuts) {
  const globalShortcut = /** @type {any} */ (electron.globalShortcut);
  /** @type {Set<string>} */
  const refused = new Set();
  const note = agent.guard((/** @type {any[]} */ [given, callback], /** @type {unknown} */ granted) => {
    for (const accelerator of typeof callback === "function" ? [given].flat() : []) {
      if (granted) shortcuts.set(accelerator, callback);
      else refused.add(accelerator);
    }
    for (const accelerator of shortcuts.keys()) {
      refused.delete(accelerator);
      if (!globalShortcut.isRegistered(accelerator)) shortcuts.delete(accelerator);
    }
    agent.emit("os.shortcuts", { registered: [...shortcuts.keys()], refused: [...refused] });
  });
  for (const name of ["register", "registerAll", "unregister", "unregisterAll"]) {
    // Newer Electrons give a proxy here, which passes on an assignment but no `defineProperty`.
    const holder = { [name]: globalShortcut[name] };
    agent.wrap(holder, name, (method, receiver, args) => {
      const result = Reflect.apply(method, receiver, args);
      note(args, result);
      return result;
    });
    globalShortcut[name] = holder[name];
  }
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const { app } = electron;
  /** @type {Map<string, Function>} */
  const shortcuts = new Map();
  /** @type {Set<Electron.Tray>} */
  const made = new Set();
  const trays = () => [...made].filter((tray) => !tray.isDestroyed() || !made.delete(tray));
  agent.attempt("os_events.shortcuts", () => watchShortcuts(agent, shortcuts));
  agent.attempt("os_events.tray", () =>
    eachMethodOwner(agent, "Tray", "setContextMenu", (owner) => {
      for (const name of ["on", "addListener", "prependListener", "setContextMenu", "setToolTip"]) {
        agent.wrap(owner, name, (method, tray, args) => {
          made.add(tray);
          return Reflect.apply(method, tray, args);
        });
      }
    }),
  );

  agent.command("os.listening", () => {
    /** @type {Record<string, number>} */
    const listeners = {};
    /** @type {Record<string, NodeJS.EventEmitter[]>} */
    const sources = { app: [app], power: [electron.powerMonitor], tray: trays() };
    for (const [source, emitters] of Object.entries(sources)) {
      for (const emitter of emitters)
        for (const name of emitter.eventNames())
          listeners[`${source} ${String(name)}`] = emitter.listenerCount(name);
    }
    return { platform: process.platform, listeners, hasLock: app.hasSingleInstanceLock(), trays: made.size };
  });
  agent.command("os.deliver", ({ source, name, value }) =>
    asTheAction(() => {
      if (source === "shortcut") return shortcuts.get(name)?.();
      if (source === "app") return app.emit(name, newEvent(), value);
      if (source === "power") return electron.powerMonitor.emit(name, newEvent());
      const tray = trays().find((one) => one.listenerCount(name));
      const bounds = tray?.getBounds();
      return tray?.emit(name, newEvent(NO_KEYS), bounds, { x: bounds?.x, y: bounds?.y });
    }),
  );

  const launch = secondLaunch();
  /** @type {{arrived: Promise<unknown>, release: () => unknown} | undefined} */
  let expected;
  agent.command("os.expectInstance", ({ ownProfile }) => {
    expected?.release();
    /** @type {(() => unknown) | undefined} */
    let held;
    /** @type {(value?: unknown) => void} */
    let arrive = () => {};
    const restore = agent.wrap(app, "emit", (emit, receiver, args) => {
      if (args[0] !== "second-instance" || held) return Reflect.apply(emit, receiver, args);
      held = () => Reflect.apply(emit, receiver, args);
      arrive();
      return true;
    });
    expected = {
      arrived: new Promise((resolve) => {
        arrive = resolve;
      }),
      release() {
        expected = undefined;
        restore();
        arrive();
        return held && asTheAction(held);
      },
    };
    return launch(ownProfile);
  });
  agent.command("os.awaitInstance", async () => void (await expected?.arrived));
  agent.command("os.releaseInstance", async () => void (await expected?.release()));
  agent.onDetach(() => expected?.release());
}

module.exports = { install };
