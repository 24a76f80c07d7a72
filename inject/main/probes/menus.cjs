// Lists and clicks application, context and tray menus. A popup is held, and never shown.

const electron = require("electron");
const { showsNative } = require("../boxes.cjs");
const { eachMethodOwner } = require("../classes.cjs");
const { contentsOf, ownerOf } = require("../contents.cjs");
const { asFocused } = require("../focus.cjs");
const { checkedOf, describe, labelOf, labelsOf, pick, shortcuts } = require("../items.cjs");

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

  /** @type {Parameters<typeof agent.wrap>[2]} */
  const holdPopup = (_show, menu, [window, ...rest]) => {
    const recent = recentContents();
    const contents = recent && ownerOf(recent) === window ? recent : window.webContents;
    openPopup({ menu, contents, callback: rest.pop() });
  };
  agent.wrap(Menu.prototype, "popup", (show, menu, args) => {
    // Only its native half is replaced, so that Electron still checks the arguments.
    const restore = showsNative(agent) ? undefined : agent.wrap(menu, "popupAt", holdPopup);
    try {
      return Reflect.apply(show, menu, args);
    } finally {
      restore?.();
    }
  });
  agent.wrap(Menu.prototype, "closePopup", (close, menu, args) =>
    popup?.menu === menu ? closePopup() : Reflect.apply(close, menu, args),
  );
  agent.wrap(Menu.prototype, "_executeCommand", (execute, menu, args) => {
    if (lastInput) lastInput.ran = true;
    const keyed = args[0]?.triggeredByAccelerator ? recentContents() : undefined;
    return asFocused(agent, keyed, () => Reflect.apply(execute, menu, args));
  });
  agent.onDetach(closePopup);

  agent.eachContents((contents) => {
    const note = (/** @type {Electron.Event | undefined} */ key) => {
      lastInput = { contents, t: Date.now(), key };
    };
    const onKey = (/** @type {Electron.Event} */ event, /** @type {Electron.Input} */ { type, key }) => {
      note(event);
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
  const windows = Object.getPrototypeOf(BrowserWindow.prototype);
  for (const name of process.platform === "darwin" ? [] : ["setMenu", "removeMenu"]) {
    agent.wrap(windows, name, (set, window, args) => {
      const result = Reflect.apply(set, window, args);
      windowMenus.set(window, args[0] ?? null);
      return result;
    });
  }
  eachMethodOwner(agent, "Tray", "setContextMenu", (owner) => {
    for (const name of ["setContextMenu", "popUpContextMenu", "setToolTip", "setImage", "setTitle", "on"]) {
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
        return result;
      });
    }
  });

  /**
   * @param {Electron.WebContents | undefined} contents
   * @returns {[string, Electron.Menu][]}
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
    return /** @type {[string, Electron.Menu][]} */ (all.filter(([, menu]) => menu));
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
        asFocused(agent, contents, () => item.click(event, contents && ownerOf(contents), contents));
      });
    });
  }

  agent.command("menus.list", ({ windowId }) => {
    /** @type {Record<string, object[]>} */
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
  agent.command("menus.accelerate", ({ windowId, accelerator, held }) => {
    const contents = contentsOf(windowId);
    const item = shortcutsFor(contents).get(accelerator);
    return item && activate(item, contents, undefined, held);
  });
}

module.exports = { install };
