"""Presses any key or character on X11, whatever the keyboard layout."""

from collections.abc import Callable, Sequence
from typing import Any

from Xlib import XK, X

from electroscope.core.errors import ToolError
from electroscope.desktop.x11_ping import catch_up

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


def _keysym(key: str) -> int:
    if len(key) > 1 or key in _KEYSYMS:
        return XK.string_to_keysym(_KEYSYMS.get(key, key.removeprefix("Arrow")))
    return ord(key) if ord(key) < 0x100 else _UNICODE + ord(key)


class Keyboard:
    """Lends unused key codes to the characters that the layout lacks.

    A client looks a key up when it handles the event, in a copy of the layout that it renews at its own pace.
    So the layout changes seldom, and `catch_up` waits for the client on both sides of a change."""

    def __init__(self, display: Any, fake: Callable[[int, int], None], focus: Callable[[], Any]) -> None:
        self._display = display
        self._fake = fake
        self._focus = focus
        self._borrower: Any = None
        """The window that had the keyboard when the keys were lent."""
        self._lent: dict[int, int] = {}
        """Key codes, by keysym."""
        self._held: set[int] = set()

    def key(self, key: str, down: bool, ahead: Sequence[str]) -> None:
        keysym = _keysym(key)
        code, shifted = self._place(keysym) or self._lend([keysym, *map(_keysym, ahead)])
        shift = self._display.keysym_to_keycode(_keysym("Shift"))
        codes = [shift, code] if shifted and shift not in self._held else [code]
        for one in codes if down else reversed(codes):
            self._fake(X.KeyPress if down else X.KeyRelease, one)
        (self._held.add if down else self._held.discard)(code)

    def restore(self) -> None:
        if self._lent:
            catch_up(self._display, self._borrower)
            self._remap({})

    def _place(self, keysym: int) -> tuple[int, int] | None:
        """Its key code, and 1 if that needs Shift."""
        if keysym in self._lent:
            return self._lent[keysym], 0
        return next((place for place in self._display.keysym_to_keycodes(keysym) if place[1] < 2), None)

    def _lend(self, keysyms: Sequence[int]) -> tuple[int, int]:
        """To as many of them as there are keys for. Returns the place of the first."""
        if self._lent:
            catch_up(self._display, self._borrower)
        info = self._display.display.info
        rows = self._display.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
        # Chromium drops the lowest code, which it takes for no key at all.
        spare = [
            code
            for code, row in enumerate(rows, info.min_keycode)
            if not any(row) or code in self._lent.values()
        ][1:]
        if not spare:
            error = "The keyboard layout lacks a character, and has no free key to lend it."
            raise ToolError("ERROR", "no_key", error, "Use cua_set_value, or background delivery.")
        lacking = [
            keysym for keysym in dict.fromkeys(keysyms) if keysym in self._lent or not self._place(keysym)
        ]
        self._borrower = self._focus()
        self._remap(dict(zip(lacking, reversed(spare), strict=False)))
        catch_up(self._display, self._borrower)
        return self._lent[keysyms[0]], 0

    def _remap(self, lent: dict[int, int]) -> None:
        """In one request: a window manager reads the whole layout again after each, and is deaf meanwhile."""
        keysyms = dict.fromkeys(self._lent.values(), X.NoSymbol) | {
            code: keysym for keysym, code in lent.items()
        }
        first = min(keysyms)
        rows = [list(row) for row in self._display.get_keyboard_mapping(first, max(keysyms) - first + 1)]
        for code, keysym in keysyms.items():
            rows[code - first] = [keysym, keysym, *[X.NoSymbol] * (len(rows[0]) - 2)]
        self._display.change_keyboard_mapping(first, rows)
        self._display.sync()
        self._lent = lent
