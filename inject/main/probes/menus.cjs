// Lists and clicks application, context and tray menus. A popup is held, and never shown.

const assert = require("../assert.cjs");
const electron = require("electron");
const { showsNative } = require("../dialogs/boxes.cjs");
const cause = require("../effects/cause.cjs");
const { eachMethodOwner } = require("../classes.cjs");
const { allWindows, contentsOf, ownerOf } = require("../contents.cjs");
const { asFocused } = require("../menus/focus.cjs");
const {
  acceleratorOf,
  checkedOf,
  describe,
  labelOf,
  labelsOf,
  pick,
  shortcuts,
} = require("../menus/items.cjs");
const { actionOfRole } = require("../menus/roles.cjs");

// How long after a key an accelerator is taken to be that key's.
const KEY_MS = 5000;
const { setImmediate } = globalThis;

/** @typedef {{menu: Electron.Menu, contents?: Electron.WebContents, callback?: unknown}} Popup */

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const { Menu, BrowserWindow } = electron;
  /** @type {Popup | undefined} */
  let popup;
  /** @type {Map<Electron.Tray, Electron.Menu | null>} */
  const trays = new Map();
  /** @type {WeakMap<object, Electron.Menu | null>} */
  const windowMenus = new WeakMap();
  /** @type {{contents: Electron.WebContents, t: number, key?: Electron.Event, ran?: boolean} | undefined} */
  let lastInput;
  let keyedRuns = 0;
  const recentContents = () =>
    lastInput && Date.now() - lastInput.t < KEY_MS && !lastInput.contents.isDestroyed()
      ? lastInput.contents
      : undefined;

  /** @param {string} [button] The label that was picked. */
  function closePopup(button) {
    if (!popup) return;
    const { menu, callback } = popup;
    popup = undefined;
    agent.emit("menu.closed", { state: button === undefined ? "dismissed" : "accepted", button });
    setImmediate(() => {
      /** @type {any} */ (menu).emit("menu-will-close", {});
      if (typeof callback === "function") callback();
    });
  }

  /** @param {Popup} next */
  function openPopup(next) {
    closePopup();
    popup = next;
    /** @type {any} */ (next.menu).emit("menu-will-show", {});
    agent.emit("menu.opened", {
      windowId: next.contents?.id,
      message: "Context menu",
      buttons: labelsOf(next.menu),
    });
  }

  /** Those with which we run an item ourselves. */
  const ownEvents = new WeakSet();
  /** @type {WeakSet<Function>} */
  const watchedClicks = new WeakSet();
  /** @type {ProxyHandler<Function>} Electron runs an item by its `click`, from native code with no async context. */
  const clickWatcher = {
    apply(click, item, args) {
      if (!agent.attached) return Reflect.apply(click, item, args);
      // AppKit matches a key of ours too, but Electron then looks at the last real event to say so.
      const afterKey = process.platform === "darwin" && lastInput?.key && !ownEvents.has(args[0]);
      const byKey = args[0]?.triggeredByAccelerator || afterKey;
      if (byKey && lastInput) lastInput.ran = true;
      if (byKey) keyedRuns++;
      const keyed = byKey ? recentContents() : undefined;
      const given = keyed ? [args[0], ownerOf(keyed) ?? null, keyed] : args;
      const run = () => asFocused(agent, keyed, () => Reflect.apply(click, item, given));
      return cause.within(cause.current() ?? cause.own(), run);
    },
  };
  const watchClicks = agent.guard((/** @type {Electron.Menu | null | undefined} */ menu) => {
    for (const item of menu?.items ?? []) {
      if (item.submenu) watchClicks(item.submenu);
      else if (typeof item.click === "function" && !watchedClicks.has(item.click)) {
        Reflect.set(item, "click", new Proxy(item.click, clickWatcher));
        watchedClicks.add(item.click);
      }
    }
  });
  agent.attempt("menus.clicks", () => {
    agent.wrap(Menu, "setApplicationMenu", (set, receiver, args) => {
      watchClicks(args[0]);
      return Reflect.apply(set, receiver, args);
    });
    watchClicks(Menu.getApplicationMenu());
  });

  agent.attempt("menus.context", () => {
    agent.wrap(Menu.prototype, "popup", (show, menu, args) => {
      const [options = {}] = args;
      const windows = allWindows();
      // Electron refuses these itself.
      const refused = !options || typeof options !== "object" || !windows.length;
      if (refused || showsNative(agent)) {
        watchClicks(menu);
        return Reflect.apply(show, menu, args);
      }
      const window = windows.find((one) => one === options.window) ?? windows.find((one) => one.isFocused());
      const owner = /** @type {Electron.BrowserWindow} */ (window ?? windows[0]);
      const recent = recentContents();
      const contents = recent && ownerOf(recent) === owner ? recent : owner.webContents;
      openPopup({ menu, contents, callback: options.callback });
      const { x = -1, y = -1, positioningItem: position = -1 } = options;
      return { browserWindow: owner, x, y, position };
    });
    agent.wrap(Menu.prototype, "closePopup", (close, menu, args) =>
      popup?.menu === menu ? closePopup() : Reflect.apply(close, menu, args),
    );
    agent.check("menus.context", () =>
      assert(!Object.hasOwn(new Menu(), "popup"), "A menu has a popup method of its own"),
    );
  });
  agent.onDetach(closePopup);

  agent.eachContents((contents) => {
    const note = (/** @type {Electron.Event | undefined} */ key) => {
      lastInput = { contents, t: Date.now(), key };
    };
    const onKey = (/** @type {Electron.Event} */ event, /** @type {Electron.Input} */ { type, key }) => {
      note(event);
      // The app may have added items since it set the menu.
      if (type === "keyDown") for (const [, menu] of menusFor(contents)) watchClicks(menu);
      if (!popup || type !== "keyDown" || key !== "Escape") return;
      event.preventDefault();
      closePopup();
    };
    const onInput = (/** @type {unknown} */ _event, /** @type {Electron.InputEvent} */ { type }) => {
      if (type !== "mouseDown") return;
      note(undefined);
      closePopup();
    };
    contents.on("before-input-event", agent.guard(onKey));
    contents.on("input-event", agent.guard(onInput));
    contents.once("destroyed", () => popup?.contents === contents && closePopup());
  });

  // Electron has no way to read back a window's or a tray's menu.
  agent.attempt("menus.windows", () => {
    const windows = Object.getPrototypeOf(BrowserWindow.prototype);
    for (const name of process.platform === "darwin" ? [] : ["setMenu", "removeMenu"]) {
      agent.wrap(windows, name, (set, window, args) => {
        const result = Reflect.apply(set, window, args);
        windowMenus.set(window, args[0] ?? null);
        watchClicks(args[0]);
        return result;
      });
    }
  });
  /** @param {any} owner */
  const watchTrays = (owner) => {
    // The others only tell that there is a tray.
    const others = ["popUpContextMenu", "setToolTip", "setImage", "setTitle", "on"].filter(
      (name) => name in owner,
    );
    for (const name of ["setContextMenu", ...others]) {
      agent.wrap(owner, name, (original, tray, args) => {
        if (!trays.has(tray)) {
          trays.set(tray, null);
          agent.emit("tray.created");
        }
        if (name === "popUpContextMenu" && !showsNative(agent)) {
          const menu = args[0] instanceof Menu ? args[0] : trays.get(tray);
          return menu ? openPopup({ menu }) : undefined;
        }
        const result = Reflect.apply(original, tray, args);
        if (name === "setContextMenu") trays.set(tray, args[0]);
        watchClicks(args[0]);
        return result;
      });
    }
  };
  agent.attempt("menus.tray", () => eachMethodOwner(agent, "Tray", "setContextMenu", watchTrays));

  /**
   * @param {Electron.WebContents | undefined} contents
   * @returns {import("../menus/items.cjs").Named[]}
   */
  function menusFor(contents) {
    const owner = contents && ownerOf(contents);
    for (const tray of trays.keys()) if (tray.isDestroyed()) trays.delete(tray);
    const all = [
      ["context", popup?.menu],
      ["application", owner && windowMenus.has(owner) ? windowMenus.get(owner) : Menu.getApplicationMenu()],
      ...[...trays.values()].map((menu) => ["tray", menu]),
      ["dock", electron.app.dock?.getMenu()],
    ];
    return /** @type {import("../menus/items.cjs").Named[]} */ (all.filter(([, menu]) => menu));
  }

  /**
   * @param {Electron.MenuItem} item
   * @param {Electron.WebContents | undefined} contents
   * @param {string} [picked] Its label, if it is in the open popup.
   * @param {string[]} [held] The modifiers, if a key has run it.
   */
  function activate(item, contents, picked, held) {
    const [shiftKey, ctrlKey, altKey, metaKey] = ["Shift", "Control", "Alt", "Meta"].map((name) =>
      Boolean(held?.includes(name)),
    );
    const event = { shiftKey, ctrlKey, altKey, metaKey, triggeredByAccelerator: Boolean(held) };
    return new Promise((resolve) => {
      // From a task of its own, so that the handler's exception is the app's uncaught error, as usual.
      setImmediate(() => {
        setImmediate(() => resolve(null));
        closePopup(picked);
        const window = contents && ownerOf(contents);
        const role = actionOfRole(item, window, contents);
        ownEvents.add(event);
        if (!role) return asFocused(agent, contents, () => item.click(event, window, contents));
        if (item.type === "checkbox") item.checked = !item.checked;
        return cause.within(cause.current() ?? cause.own(), role);
      });
    });
  }

  agent.command("menus.list", ({ windowId }) => {
    /** @type {Partial<Record<"application" | "context" | "tray" | "dock", Record<string, unknown>[]>>} */
    const listed = {};
    for (const [kind, menu] of menusFor(windowId ? contentsOf(windowId) : undefined)) {
      listed[kind] = [...(listed[kind] ?? []), ...describe(menu)];
    }
    return listed;
  });
  agent.command("menus.click", async ({ windowId, path, only }) => {
    const current = windowId ? contentsOf(windowId) : undefined;
    const menus = menusFor(current).filter(([kind]) => !only || kind === only);
    const { kind, item } = pick(menus, path);
    const contents = (kind === "context" && popup?.contents) || current;
    await activate(item, contents, kind === "context" ? labelOf(item) : undefined);
    return { menu: kind, label: labelOf(item), checked: checkedOf(item) };
  });

  /** @param {Electron.WebContents} contents */
  const shortcutsFor = (contents) =>
    new Map(menusFor(contents).flatMap(([kind, menu]) => (kind === "application" ? shortcuts(menu) : [])));

  // Chromium runs no accelerator of a window that is hidden or is not the desktop's active one.
  agent.command("menus.unheard", ({ windowId }) => {
    const contents = contentsOf(windowId);
    const owner = ownerOf(contents);
    const { key, ran } = lastInput?.contents === contents ? lastInput : { key: undefined, ran: false };
    const heard = ran || !key || key.defaultPrevented || (owner?.isFocused() && owner.isVisible());
    return { ran: Boolean(ran), accelerators: heard ? [] : [...shortcutsFor(contents).keys()] };
  });
  agent.command("menus.keyedRuns", () => keyedRuns);
  agent.command("menus.accelerate", ({ windowId, accelerator, held }) => {
    const contents = contentsOf(windowId);
    const item = shortcutsFor(contents).get(accelerator);
    return item && activate(item, contents, undefined, held);
  });

  agent.check("menus", () => {
    let ran = false;
    const click = () => {
      ran = true;
    };
    const menu = Menu.buildFromTemplate([{ label: "Test", click }, { role: "undo" }]);
    assert(describe(menu).length === 2, "A test menu could not be read");
    pick([["context", menu]], ["Test"]).item.click({});
    assert(ran, "A test item did not run");
    if (!acceleratorOf(menu.items[1])) agent.blind("menus.roles", "The accelerators of roles are not known");
  });
}

module.exports = { install };
