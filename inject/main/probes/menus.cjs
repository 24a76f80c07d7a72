// Lists and clicks application, context and tray menus. A popup is held, and never shown.

const electron = require("electron");
const { fail } = require("../../shared/fail.cjs");
const { contentsOf, ownerOf } = require("../contents.cjs");
const { asFocused } = require("../focus.cjs");

// How long after a key an accelerator is taken to be that key's.
const KEY_MS = 5000;
const { setImmediate } = globalThis;

/** @typedef {{menu: Electron.Menu, contents?: Electron.WebContents, callback?: unknown}} Popup */

/** @param {Electron.MenuItem} item As a user reads it, without the `&` of its mnemonic. */
const labelOf = (item) => String(item.label ?? "").replace(/&(.)/g, "$1");
/** @param {string} label */
const loose = (label) =>
  label
    .replace(/&|(\.\.\.|…)$/g, "")
    .trim()
    .toLowerCase();
/** @param {Electron.Menu} menu */
const choices = (menu) => menu.items.filter((item) => item.type !== "separator");
/** @param {Electron.Menu} menu */
const labelsOf = (menu) =>
  choices(menu)
    .filter((item) => item.visible)
    .map(labelOf);
/** @param {any} item */
const checkedOf = (item) =>
  /^(checkbox|radio)$/.test(item.type) ? Boolean(item.getCheckStatus?.() ?? item.checked) : undefined;

/**
 * @param {Electron.Menu} menu
 * @returns {object[]}
 */
function describe(menu) {
  // Checks the first of a radio group that has none checked, as showing the menu would.
  /** @type {any} */ (menu)._menuWillShow?.();
  return choices(menu).map((item) => ({
    label: labelOf(item),
    id: item.id === undefined ? undefined : String(item.id),
    role: item.role ?? undefined,
    type: checkedOf(item) === undefined ? undefined : item.type,
    accelerator: item.accelerator ?? /** @type {any} */ (item).getDefaultRoleAccelerator() ?? undefined,
    checked: checkedOf(item),
    enabled: item.enabled ? undefined : false,
    visible: item.visible ? undefined : false,
    submenu: item.submenu ? describe(item.submenu) : undefined,
  }));
}

/**
 * @param {Electron.Menu} root
 * @param {string[]} path
 * @returns {Electron.MenuItem[]} The items along the path, as far as it leads.
 */
function follow(root, path) {
  /** @type {Electron.MenuItem[]} */
  const trail = [];
  /** @type {Electron.Menu | undefined} */
  let menu = root;
  for (const step of path) {
    /** @type {Electron.MenuItem[]} Apps keep hidden twins of an item, for a second accelerator. */
    const items = menu ? choices(menu).sort((a, b) => Number(b.visible) - Number(a.visible)) : [];
    const item =
      items.find((one) => labelOf(one) === step) ??
      items.find((one) => loose(labelOf(one)) === loose(step)) ??
      items.find((one) => one.id === step || one.role?.toLowerCase() === step.toLowerCase());
    if (!item) break;
    trail.push(item);
    menu = item.submenu;
  }
  return trail;
}

/**
 * @param {[string, Electron.Menu][]} menus In the order in which they are tried.
 * @param {string[]} path
 */
function pick(menus, path) {
  const tried = menus.map(([kind, menu]) => ({ kind, menu, trail: follow(menu, path) }));
  const best = tried.sort((a, b) => b.trail.length - a.trail.length)[0];
  const name = JSON.stringify(path.join(" > "));
  if (!best)
    return fail("NOT_FOUND", "no_menu", "The app has no such menu.", "Right-click to open a context menu.");
  const { trail } = best;
  const item = trail[trail.length - 1];
  if (trail.length < path.length) {
    const there = item
      ? item.submenu
        ? labelsOf(item.submenu)
        : []
      : tried.flatMap(({ menu }) => labelsOf(menu));
    const hint = `${item ? `Under ${labelOf(item)}` : "At the top"}: ${JSON.stringify(there)}. See menu_list.`;
    return fail("NOT_FOUND", "no_match", `There is no menu item ${name}.`, hint);
  }
  for (const step of trail) {
    const [reason, state] = step.visible ? ["disabled", "disabled"] : ["not_visible", "hidden"];
    if (step.enabled && step.visible) continue;
    fail(
      "ERROR",
      reason,
      `The menu item "${labelOf(step)}" is ${state}.`,
      "Do what makes it available first.",
    );
  }
  if (item.submenu) {
    const hint = `Add one of ${JSON.stringify(labelsOf(item.submenu))} to path.`;
    fail("BAD_ARGUMENT", "invalid_argument", `${name} is a submenu.`, hint);
  }
  return { ...best, item };
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const { Menu, Tray, BrowserWindow } = electron;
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

  // The native halves of popup() and closePopup(), so that Electron still checks the arguments.
  agent.wrap(Menu.prototype, "popupAt", (_show, menu, [window, ...rest]) => {
    const recent = recentContents();
    const contents = recent && ownerOf(recent) === window ? recent : window.webContents;
    openPopup({ menu, contents, callback: rest.pop() });
  });
  agent.wrap(Menu.prototype, "closePopupAt", (close, menu, args) =>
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
  for (const name of ["setContextMenu", "popUpContextMenu", "setToolTip", "setImage", "setTitle", "on"]) {
    agent.wrap(Tray.prototype, name, (original, tray, args) => {
      if (!trays.has(tray)) {
        trays.set(tray, null);
        agent.emit("tray.created");
      }
      if (name === "popUpContextMenu") {
        const menu = args[0] instanceof Menu ? args[0] : trays.get(tray);
        return menu ? openPopup({ menu }) : undefined;
      }
      const result = Reflect.apply(original, tray, args);
      if (name === "setContextMenu") trays.set(tray, args[0]);
      return result;
    });
  }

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
