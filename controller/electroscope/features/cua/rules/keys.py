"""cua-driver's key names, as the names that a page's key events carry."""

import re
from typing import Literal, NamedTuple

from electroscope.core.errors import bad_argument

Modifier = Literal["Alt", "Control", "Meta", "Shift"]

_MODIFIERS: dict[str, Modifier] = {
    "ctrl": "Control",
    "control": "Control",
    "shift": "Shift",
    "alt": "Alt",
    "option": "Alt",
    "cmd": "Meta",
    "command": "Meta",
    "meta": "Meta",
    "super": "Meta",
    "win": "Meta",
    "windows": "Meta",
}
_NAMED = ("Enter", "Tab", "Escape", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown")
_ARROWS = ("Up", "Down", "Left", "Right")
_KEYS = {
    **{name.lower(): name for name in (*_NAMED, "CapsLock", "ContextMenu")},
    **{f"{prefix}{way.lower()}": f"Arrow{way}" for way in _ARROWS for prefix in ("", "arrow")},
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
    **{"return": "Enter", "esc": "Escape", "del": "Delete", "pgup": "PageUp", "pgdn": "PageDown"},
    **{"menu": "ContextMenu", "space": " ", "plus": "+", "minus": "-", "comma": ",", "period": "."},
    **_MODIFIERS,
}


_TOGGLES = {
    **dict.fromkeys(("true", "1", "on", "yes", "checked"), "true"),
    **dict.fromkeys(("false", "0", "off", "no", "unchecked"), "false"),
}


def toggled(value: str, name: str) -> str:
    """`true` or `false`, for a checkbox."""
    if value.strip().lower() not in _TOGGLES:
        raise bad_argument(f"{name} is either on or off.", 'Give "true" or "false".')
    return _TOGGLES[value.strip().lower()]


class Chord(NamedTuple):
    modifiers: list[Modifier]
    key: str

    def __str__(self) -> str:
        return "+".join([*self.modifiers, "Space" if self.key == " " else self.key])

    @property
    def is_for_the_system(self) -> bool:
        """Whether a window manager takes it before any window sees it."""
        return "Alt" in self.modifiers and self.key in ("F4", "Tab")


def modifiers_of(names: list[str] | None) -> list[Modifier]:
    for name in names or []:
        if name.lower() not in _MODIFIERS:
            raise bad_argument(f"{name!r} is not a modifier.", "Use ctrl, shift, alt, or cmd (also win).")
    return list(dict.fromkeys(_MODIFIERS[name.lower()] for name in names or []))


def chord_of(names: list[str]) -> Chord:
    """Modifiers and one key, as `["ctrl", "s"]` or `["ctrl+s"]`."""
    parts = [part for name in names for part in re.split(r"(?<=\w)\+(?=.)", name)]
    *held, last = sorted(parts, key=lambda part: part.lower() not in _MODIFIERS)
    modifiers = modifiers_of(held)
    if len(last) == 1 and last.isprintable():
        # With a modifier, "S" names the key and not the capital.
        if modifiers and last.isascii():
            last = last.upper() if "Shift" in modifiers else last.lower()
        return Chord(modifiers, last)
    if key := _KEYS.get(re.sub("[_ ]", "", last.lower())):
        return Chord(modifiers, key)
    hint = (
        "Use one character, or return, tab, escape, up, down, left, right, space, backspace, delete, home, "
    )
    raise bad_argument(f"{last!r} is not a key.", hint + "end, pageup, pagedown or f1 to f12.")
