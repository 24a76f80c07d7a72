"""Presses any key or character on X11, whatever the keyboard layout."""

import time
from collections.abc import Callable
from typing import Any

from Xlib import XK, X

from electroscope.core.errors import ToolError

_KEYSYMS = {
    "Enter": "Return",
    "\n": "Return",
    "\t": "Tab",
    "Backspace": "BackSpace",
    "PageUp": "Prior",
    "PageDown": "Next",
    "CapsLock": "Caps_Lock",
    "ContextMenu": "Menu",
    "Control": "Control_L",
    "Shift": "Shift_L",
    "Alt": "Alt_L",
    "Meta": "Super_L",
}
_UNICODE = 0x01000000
# A client looks a key up when it handles the event, and nothing tells when it has.
_LOOKUP_SECONDS = 0.25


def _keysym(key: str) -> int:
    if len(key) > 1 or key in _KEYSYMS:
        return XK.string_to_keysym(_KEYSYMS.get(key, key.removeprefix("Arrow")))
    return ord(key) if ord(key) < 0x100 else _UNICODE + ord(key)


class Keyboard:
    def __init__(self, display: Any, fake: Callable[[int, int], None]) -> None:
        self._display = display
        self._fake = fake
        self._spare: list[int] | None = None
        self._lent: dict[int, int] = {}
        """Unused key codes that stand for characters which the layout lacks, by keysym."""
        self._held: set[int] = set()

    def key(self, key: str, down: bool) -> None:
        keysym = _keysym(key)
        places = [(code, level) for code, level in self._display.keysym_to_keycodes(keysym) if level < 2]
        code, shifted = places[0] if places else (self._lent.get(keysym) or self._borrow(keysym), 0)
        shift = self._display.keysym_to_keycode(_keysym("Shift"))
        codes = [shift, code] if shifted and shift not in self._held else [code]
        for one in codes if down else reversed(codes):
            self._fake(X.KeyPress if down else X.KeyRelease, one)
        (self._held.add if down else self._held.discard)(code)

    def restore(self) -> None:
        if self._lent:
            time.sleep(_LOOKUP_SECONDS)
        for code in self._lent.values():
            self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
        self._display.sync()
        self._lent, self._spare = {}, None

    def _borrow(self, keysym: int) -> int:
        if self._spare == []:
            self.restore()
        if self._spare is None:
            info = self._display.display.info
            rows = self._display.get_keyboard_mapping(
                info.min_keycode, info.max_keycode - info.min_keycode + 1
            )
            # Chromium drops the lowest code, which it takes for no key at all.
            self._spare = [code for code, row in enumerate(rows, info.min_keycode) if not any(row)][1:]
        if not self._spare:
            error = "The keyboard layout lacks a character, and has no free key to lend it."
            raise ToolError("ERROR", "no_key", error, "Use cua_set_value, or background delivery.")
        code = self._lent[keysym] = self._spare.pop()
        self._display.change_keyboard_mapping(code, [(keysym, keysym)])
        self._display.sync()
        return code
