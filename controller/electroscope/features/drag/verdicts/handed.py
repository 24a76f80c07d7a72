"""Tells, from the app's own text, under which name it hands a function over."""

import re

from electroscope.core.sourcemap import Position
from electroscope.features.drag.verdicts import library_calls, written

_OPENING = r"\s*(?:async\s*)?(?:function[\s*\w$]*)?\(?$"
_PROPERTY = r"[{,]\s*[\"']?([\w$:-]+)[\"']?\s*:\s*"
_PROP = r"\s[:@]?([\w:-]+)=[{\"']"
_SUBSCRIPTION = r"\.[\w$]+\(\s*[\"']([\w:. -]+)[\"']\s*,\s*"
_WRAPPER = r"[\w$.]*(?i:callback|event|debounce|throttle|action|fn|raf|once|memoize)\w*\("
"""A call that returns a function like the one that it is given, as a store's selector hook does not."""
_KEY = f"(?:{_PROPERTY}|{_PROP}|{_SUBSCRIPTION})"
_GIVEN_AS = re.compile(_KEY + _OPENING)
_ARGUMENT_OF = re.compile(r"\.([\w$]+)\(" + _OPENING)
_DECLARED_AS = re.compile(r"([\w$]+)\s*(?::[^=(,\n]+)?=\s*" + f"(?:{_WRAPPER})?{_OPENING}")
_METHOD = re.compile(r"(?:([{,])\s*(?:async\s+)?)?(?<![\w$])([\w$]+)\s*\(?$")
_HEAD = re.compile(r"(?:async\s+)?(?:function\b[\s*]*)?[\w$]*\s*(?=\()")
_FUNCTION = re.compile(r"(?:async\s+)?[\w$]+\s*=>|\(?[^()\n]*\)\s*(?::[^=\n]+)?(?:=>|\{)")
_NOT_A_CALLBACK = re.compile(
    r"[A-Z]|render|format|(get|default)[A-Z]|\w+Render(er)?$|(children|ref|component|setup|data)$"
)
_OF_A_DRAG = re.compile(r"Drag|Drop|Move|Resiz|Connect")
_OF_A_TARGET = re.compile(r"drop|accept|put|valid|receive|hover|over|enter|leave|add|connect|monitor", re.I)
_NEARBY = 200


def is_of_a_target(name: str) -> bool:
    """Whether a drag may run a callback of this name in a component that is not around its handle."""
    return bool(_OF_A_TARGET.search(name))


def _key(match: re.Match[str] | None) -> str | None:
    return next(filter(None, match.groups())) if match else None


def _name(path: str, source: str, offset: int) -> str | None:
    text = written.code_of(source)
    # A source map may place a function at its name, and not at its parameters.
    offset = head.end() if (head := _HEAD.match(text, offset)) else offset
    before = text[max(offset - _NEARBY, 0) : offset]
    # Svelte compiles a prop's value, and a list's key, to functions that the app never wrote.
    if path.endswith(".svelte") and not _FUNCTION.match(text, offset):
        return None
    if key := _key(_GIVEN_AS.search(before)):
        return key
    # An array's methods take functions too.
    if method := _key(_ARGUMENT_OF.search(before)):
        is_handed = _OF_A_DRAG.search(method) or library_calls.is_chained(path, source, offset, method)
        return method if is_handed else None
    method_match = _METHOD.search(before)
    own = _key(_DECLARED_AS.search(before)) or (method_match[2] if method_match else None)
    if own is None or _NOT_A_CALLBACK.match(own):
        return None
    spelt = re.escape(own)
    if key := _key(re.search(rf"{_KEY}(?:this\.)?{spelt}\b(?!\s*[(.])", text)):
        return key
    is_property = (method_match and method_match[1]) or re.search(rf"[{{,]\s*{spelt}\s*[,}}]", text)
    return own if is_property else None


def name_of(place: Position, files: dict[str, str]) -> str | None:
    """The prop, option or event that the function at a place is given as. None if it is given as none."""
    source = files[place.source]
    lines = source.split("\n")[: place.line - 1]
    name = _name(place.source, source, sum(len(line) + 1 for line in lines) + place.column - 1)
    return None if name is None or _NOT_A_CALLBACK.match(name) else name
