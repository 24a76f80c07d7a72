"""Reads a chord such as `Control+Shift+P` as the keys that a hand would hold down."""

import re
import sys
import unicodedata

from electroscope.core.errors import bad_argument

_MODIFIER = re.compile(r"(Control|Meta|Alt|Shift)(Left|Right)?|ControlOrMeta")
_NAMED = (
    "Control Meta Alt Shift ControlOrMeta Enter Escape Tab Space Backspace Delete Insert Home End "
    "PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight CapsLock ContextMenu"
)
# Electron's accelerator names, so that one from menu_list can be pressed as it is.
_ALIASES = {
    **{name.lower(): name for name in _NAMED.split()},
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
    **{side.lower(): f"Arrow{side}" for side in ("Up", "Down", "Left", "Right")},
    **{f"num{digit}": f"Numpad{digit}" for digit in range(10)},
    **dict.fromkeys(("cmd", "command", "super", "win"), "Meta"),
    **dict.fromkeys(("cmdorctrl", "commandorcontrol", "cmdorcontrol", "commandorctrl"), "ControlOrMeta"),
    "ctrl": "Control",
    "option": "Alt",
    "esc": "Escape",
    "return": "Enter",
    "del": "Delete",
    "plus": "+",
    "numadd": "NumpadAdd",
    "numsub": "NumpadSubtract",
    "nummult": "NumpadMultiply",
    "numdiv": "NumpadDivide",
    "numdec": "NumpadDecimal",
}
_PLAIN, _SHIFTED = "`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?'
_LETTER_KEYS = "QWERTYUIOPASDFGHJKLZXCVBNM"
_LAYOUTS = ("йцукенгшщзфывапролдячсмить", " ςερτυθιοπασδφγηξκλζχψωβνμ")
_KEY_OF = {letter: key for layout in _LAYOUTS for letter, key in zip(layout, _LETTER_KEYS, strict=True)}
_SPARE_KEY = ("IntlBackslash", 226)
"""The key that layouts other than the US one have in addition."""


def physical_key(character: str) -> tuple[str, int]:
    """The `code` and `keyCode` for a character that is not ASCII. Theia, for one, throws without them."""
    lower = character.lower()
    base = unicodedata.normalize("NFD", lower)[0]
    key = _KEY_OF.get(lower) or _KEY_OF.get(base) or base.upper()
    return (f"Key{key}", ord(key)) if len(key) == 1 and key in _LETTER_KEYS else _SPARE_KEY


def keys_of(chord: str) -> list[str]:
    """Playwright's names for the keys, in the order in which they go down."""
    if not re.fullmatch(r"([^+]+\+)*([^+]+|\+)", chord):
        raise bad_argument(f"{chord!r} is not a key or a chord.", "Write it as Enter, a or Control+Shift+P.")
    *held, last = (_ALIASES.get(name.lower(), name) for name in re.findall(r"[^+]+|(?<![^+])\+$", chord))
    if len(last) != 1 or not last.isascii():
        return [*held, last]
    shifted = any(name.startswith("Shift") for name in held)
    if last.isalpha() and any(_MODIFIER.fullmatch(name) for name in held):
        # In Control+S the capital is how the key is labelled: the page hears "s".
        return [*held, last.upper() if shifted else last.lower()]
    if shifted:
        return [*held, _SHIFTED[_PLAIN.index(last)] if last in _PLAIN else last]
    return [*held, "Shift", last] if held and last in _SHIFTED else [*held, last]


def modifiers_of(keys: list[str]) -> set[str]:
    """The keys' names, whichever side they are on."""
    command = "Meta" if sys.platform == "darwin" else "Control"
    return {command if name == "ControlOrMeta" else re.sub("(Left|Right)$", "", name) for name in keys}


def signature(chord: str) -> tuple[frozenset[str], str]:
    """Its modifiers and its key, the same for every way of writing it."""
    *held, last = keys_of(chord)
    modifiers = modifiers_of(held)
    if len(last) == 1 and last in _SHIFTED:
        return frozenset({*modifiers, "Shift"}), _PLAIN[_SHIFTED.index(last)]
    return frozenset(modifiers), re.sub("^(Key|Digit)(?=.$)", "", last).lower()
