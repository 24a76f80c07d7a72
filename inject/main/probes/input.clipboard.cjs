// Borrows the clipboard for a paste, and gives it back as it was.

const electron = require("electron");
const { BACKGROUND } = require("../../shared/trail.cjs");
const cause = require("../effects/cause.cjs");

const { setTimeout } = globalThis;
const EVENTS_MS = 10;

/** Up to Electron 43, these are all that one write can hold. */
const PARTS = {
  "text/plain": ["text", "readText"],
  "text/html": ["html", "readHTML"],
  "text/rtf": ["rtf", "readRTF"],
  "image/png": ["image", "readImage"],
};

/**
 * @param {boolean} mayHoldRaw Up to Electron 43, a program's own format is not listed.
 * @returns {Promise<(() => unknown) | undefined>} What puts the content back, if all of it can be.
 */
async function save(mayHoldRaw) {
  const { clipboard, ClipboardItem } = /** @type {any} */ (electron);
  if (clipboard.availableFormats) {
    /** @type {(keyof typeof PARTS)[]} */
    const formats = clipboard.availableFormats();
    if (formats.length ? !formats.every((format) => format in PARTS) : mayHoldRaw) return undefined;
    const parts = formats.map((format) => [PARTS[format][0], clipboard[PARTS[format][1]]()]);
    return () => (parts.length ? clipboard.write(Object.fromEntries(parts)) : clipboard.clear());
  }
  // An item that was read is only a view of the clipboard, so its data is taken now.
  /** @type {unknown[]} */
  const copies = [];
  for (const item of await clipboard.read()) {
    const parts = item.types.map(async (/** @type {string} */ type) => [type, await item.getType(type)]);
    if (parts.length) copies.push(new ClipboardItem(Object.fromEntries(await Promise.all(parts))));
  }
  return () => (copies.length ? clipboard.write(copies) : clipboard.clear());
}

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  /** @type {{text: string, restore: () => unknown} | undefined} */
  let borrowed;
  let wroteRaw = false;
  if ("writeBuffer" in electron.clipboard) {
    agent.wrap(electron.clipboard, "writeBuffer", (write, clipboard, args) => {
      wroteRaw = true;
      return Reflect.apply(write, clipboard, args);
    });
  }

  async function giveBack() {
    const { text, restore } = borrowed ?? {};
    borrowed = undefined;
    // What the app or the user has copied since then stays.
    if (restore && (await electron.clipboard.readText()) === text) await cause.within(BACKGROUND, restore);
  }

  agent.command("clipboard.borrow", async ({ text, shared }) => {
    const restore = await save(shared || wroteRaw).catch(() => undefined);
    if (!restore) return false;
    await cause.within(BACKGROUND, () => electron.clipboard.writeText(text));
    borrowed = { text: await electron.clipboard.readText(), restore };
    // X11 tells Chromium of the new owner in an event of its own, which the read above has fetched. If that
    // is handled during the paste, the page takes the clipboard for changed, and reads it as empty.
    await cause.within(BACKGROUND, () => new Promise((resolve) => setTimeout(resolve, EVENTS_MS)));
    return true;
  });
  agent.command("clipboard.giveBack", giveBack);
  agent.onDetach(() => giveBack().catch(() => {}));
}

module.exports = { install };
