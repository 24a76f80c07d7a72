// Reads a native menu, and finds the item that a path of labels names.

const electron = require("electron");
const { fail } = require("../../shared/fail.cjs");

const MAC = process.platform === "darwin";
/** @type {Record<string, string | undefined>} Electron 36 leaves these out of an item's `accelerator`. */
const ROLE_ACCELERATORS = {
  close: "CommandOrControl+W",
  copy: "CommandOrControl+C",
  cut: "CommandOrControl+X",
  forcereload: "Shift+CmdOrCtrl+R",
  hide: "Command+H",
  hideothers: "Command+Alt+H",
  minimize: "CommandOrControl+M",
  paste: "CommandOrControl+V",
  pasteandmatchstyle: MAC ? "Cmd+Option+Shift+V" : "Shift+CommandOrControl+V",
  quit: process.platform === "win32" ? undefined : "CommandOrControl+Q",
  redo: process.platform === "win32" ? "Control+Y" : "Shift+CommandOrControl+Z",
  reload: "CmdOrCtrl+R",
  resetzoom: "CommandOrControl+0",
  selectall: "CommandOrControl+A",
  toggledevtools: MAC ? "Alt+Command+I" : "Ctrl+Shift+I",
  togglefullscreen: MAC ? "Control+Command+F" : "F11",
  undo: "CommandOrControl+Z",
  zoomin: "CommandOrControl+Plus",
  zoomout: "CommandOrControl+-",
};

/** @typedef {["application" | "context" | "tray" | "dock", Electron.Menu]} Named */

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
/** @param {Electron.MenuItem} item */
const acceleratorOf = (item) => item.accelerator ?? ROLE_ACCELERATORS[item.role?.toLowerCase() ?? ""];

/**
 * @param {Electron.MenuItem} item
 * @returns {boolean | undefined} As the menu would show it.
 */
function checkedOf(item) {
  if (item.role?.toLowerCase() === "togglespellchecker")
    return (electron.webContents.getFocusedWebContents()?.session ?? electron.session.defaultSession)
      .spellCheckerEnabled;
  if (item.type !== "radio") return item.type === "checkbox" ? Boolean(item.checked) : undefined;
  // A group reaches from separator to separator. With none checked, its first is.
  const items = item.menu?.items ?? [item];
  const at = items.indexOf(item);
  const from = items.findLastIndex((other, index) => index < at && other.type === "separator") + 1;
  const to = items.findIndex((other, index) => index > at && other.type === "separator");
  const group = items.slice(from, to < 0 ? undefined : to).filter(({ type }) => type === "radio");
  return Boolean(item.checked) || (group[0] === item && !group.some(({ checked }) => checked));
}

/**
 * @param {Electron.Menu} menu
 * @returns {Record<string, unknown>[]}
 */
function describe(menu) {
  return choices(menu).map((item) => ({
    label: labelOf(item),
    id: item.id === undefined ? undefined : String(item.id),
    role: item.role ?? undefined,
    type: checkedOf(item) === undefined ? undefined : item.type,
    accelerator: acceleratorOf(item),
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
 * @param {Named[]} menus In the order in which they are tried.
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

/**
 * @param {Electron.Menu} menu
 * @returns {[string, Electron.MenuItem][]} The items that a key can run, but for those that a page runs itself.
 */
function shortcuts(menu) {
  return menu.items.flatMap((item) => {
    if (item.submenu) return shortcuts(item.submenu);
    const live =
      item.enabled && item.registerAccelerator && !/^(undo|redo|selectall)$/i.test(item.role ?? "");
    const accelerator = acceleratorOf(item);
    return live && accelerator ? [[accelerator, item]] : [];
  });
}

module.exports = { acceleratorOf, shortcuts, checkedOf, describe, labelOf, labelsOf, pick };
