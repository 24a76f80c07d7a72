// Lists and clicks application, context and tray menus. A popup is held, and never shown.

const electron = require("electron");
const { showsNative } = require("../boxes.cjs");
const { eachMethodOwner } = require("../classes.cjs");
const { contentsOf, ownerOf } = require("../contents.cjs");
const { asFocused } = require("../focus.cjs");
const { checkedOf, describe, labelOf, labelsOf, pick } = require("../items.cjs");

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
  /** @type {{contents: Electron.WebContents, t: number} | undefined} */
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
  agent.wrap(Menu.prototype, "_executeCommand", (execute, menu, args) =>
    asFocused(agent, args[0]?.triggeredByAccelerator ? recentContents() : undefined, () =>
      Reflect.apply(execute, menu, args),
    ),
  );
  agent.onDetach(closePopup);

  agent.eachContents((contents) => {
    const note = () => {
      lastInput = { contents, t: Date.now() };
    };
    const onKey = (/** @type {Electron.Event} */ event, /** @type {Electron.Input} */ { type, key }) => {
      note();
      if (!popup || type !== "keyDown" || key !== "Escape") return;
      event.preventDefault();
      closePopup();
    };
    const onInput = (/** @type {unknown} */ _event, /** @type {Electron.InputEvent} */ { type }) => {
      if (type !== "mouseDown") return;
      note();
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

  agent.command("menus.list", ({ windowId }) => {
    /** @type {Record<string, object[]>} */
    const listed = {};
    for (const [kind, menu] of menusFor(windowId ? contentsOf(windowId) : undefined)) {
      listed[kind] = [...(listed[kind] ?? []), ...describe(menu)];
    }
    return listed;
  });
  agent.command("menus.click", ({ windowId, path, only }) => {
    const current = windowId ? contentsOf(windowId) : undefined;
    const menus = menusFor(current).filter(([kind]) => !only || kind === only);
    const { kind, item } = pick(menus, path);
    const contents = (kind === "context" && popup?.contents) || current;
    const keys = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };
    const click = () =>
      item.click({ ...keys, triggeredByAccelerator: false }, contents && ownerOf(contents), contents);
    return new Promise((resolve) => {
      // From a task of its own, so that the handler's exception is the app's uncaught error, as usual.
      setImmediate(() => {
        try {
          closePopup(kind === "context" ? labelOf(item) : undefined);
          asFocused(agent, contents, click);
        } finally {
          setImmediate(() => resolve({ menu: kind, label: labelOf(item), checked: checkedOf(item) }));
        }
      });
    });
  });
}

module.exports = { install };
