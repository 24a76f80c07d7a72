// What a key event needs so that Chromium shows it to Electron, and does not keep it to the page.

/** The keys of a Mac keyboard, in the order of their codes. `-` is one that no `code` names. */
const MAC_KEYS = `KeyA KeyS KeyD KeyF KeyH KeyG KeyZ KeyX KeyC KeyV IntlBackslash KeyB KeyQ KeyW KeyE KeyR
KeyY KeyT Digit1 Digit2 Digit3 Digit4 Digit6 Digit5 Equal Digit9 Digit7 Minus Digit8 Digit0 BracketRight KeyO
KeyU BracketLeft KeyI KeyP Enter KeyL KeyJ Quote KeyK Semicolon Backslash Comma Slash KeyN KeyM Period
Tab Space Backquote Backspace - Escape MetaRight MetaLeft ShiftLeft CapsLock AltLeft ControlLeft ShiftRight AltRight ControlRight -
F17 NumpadDecimal - NumpadMultiply - NumpadAdd - NumLock - - - NumpadDivide NumpadEnter - NumpadSubtract F18
F19 NumpadEqual Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 F20 Numpad8 Numpad9 - - -
F5 F6 F7 F3 F8 F9 - F11 - F13 F16 F14 - F10 ContextMenu F12
- F15 Insert Home PageUp Delete F4 End F2 PageDown F1 ArrowLeft ArrowRight ArrowDown ArrowUp`.split(/\s/);
/** @type {Record<string, number>} The character that AppKit gives a key which types none. */
const MAC_CHARACTERS = {
  Backspace: 0x7f,
  Tab: 0x09,
  Enter: 0x0d,
  Escape: 0x1b,
  ArrowUp: 0xf700,
  ArrowDown: 0xf701,
  ArrowLeft: 0xf702,
  ArrowRight: 0xf703,
  ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`F${index + 1}`, 0xf704 + index])),
  Insert: 0xf727,
  Delete: 0xf728,
  Home: 0xf729,
  End: 0xf72b,
  PageUp: 0xf72c,
  PageDown: 0xf72d,
};
// To Chromium 0 means none, and it is the code of A. AppKit takes only the low 16 bits.
const ZERO = 0x10000;

/**
 * @param {{key: string, code?: string, windowsVirtualKeyCode: number}} event
 * @param {string} platform
 * @returns {{nativeVirtualKeyCode?: number, text?: string}} For its raw half.
 */
function nativeParts({ key, code, windowsVirtualKeyCode }, platform) {
  if (platform !== "darwin") return { nativeVirtualKeyCode: windowsVirtualKeyCode };
  const character = MAC_CHARACTERS[key];
  const text = character ? String.fromCharCode(character) : key;
  // Menus match by the character. With none, as for a modifier, AppKit runs the first item that has no shortcut.
  if ([...text].length !== 1) return {};
  return { nativeVirtualKeyCode: Math.max(MAC_KEYS.indexOf(code ?? ""), 0) || ZERO, text };
}

module.exports = { nativeParts };
