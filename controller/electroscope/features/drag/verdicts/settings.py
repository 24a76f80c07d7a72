"""Pairs what is in force around a drag with the line of the app's that asked for it."""

import json
import re
from typing import Any, NamedTuple

from electroscope.features.drag.verdicts.authored import AppCode, Declared, Setting
from electroscope.features.drag.verdicts.motion import Motion
from electroscope.features.drag.verdicts.written import CONSTANT, QUOTED

_NUMBER = re.compile(r"(?<![\w.$])-?\d+(?:\.\d+)?")
FUNCTION = re.compile(r"function\b|(\([^()]*\)|\w+) =>")
_SWITCHED = re.compile(r"drag(?!sort)|grab|resiz|mov|sort|drop|connect|reorder|edit|pan(?!e)|put|pull")
_GENERAL = re.compile(r"(is|auto)?(disabled?|enabled?|lock(ed)?|readonly|frozen|static|fixed|pinned)")
_TEXTS = re.compile(rf"\[(\s*({QUOTED.pattern}),?)+\s*\]")
_LONGEST = 64


def numbers_in(value: Any) -> list[float]:
    return [
        float(number) for number in _NUMBER.findall(value if isinstance(value, str) else json.dumps(value))
    ]


class Passed(NamedTuple):
    setting: Setting
    declared: Declared

    def __str__(self) -> str:
        """Such as "`Panel`'s prop `maxSize=300` (app.jsx:12)"."""
        written, value = self.declared, self.setting.value
        shown = written.value
        if not written.constant and (isinstance(value, bool | int | float | str) or (value and not shown)):
            shown = value if isinstance(value, str) else json.dumps(value)
        shown = shown if len(shown) <= _LONGEST else f"{shown[:_LONGEST]}…"
        if written.tag:
            kind = "prop" if written.tag[0].isupper() or "." in written.tag else "attribute"
            return f"`{written.tag}`'s {kind} `{written.spelt}={shown}` ({written.location})"
        if written.name.startswith("math."):
            return f"`{written.spelt}({shown}, …)` ({written.location})"
        if written.call:
            return f"`{written.spelt}({shown})` ({written.location})"
        return f"`{written.spelt}: {shown}` ({written.location})"

    def subject(self, motion: Motion | None) -> str:
        """What a switch switches, in such a drag: `nodesDraggable` is about dragging."""
        name, axis = self.setting.name, motion and motion.axis
        if word := _SWITCHED.search(name):
            return word[0]
        is_of_axis = re.fullmatch(f"(disabled?|lock(ed)?)(axis)?{axis}(axis)?", name)
        return "all" if _GENERAL.fullmatch(name) or is_of_axis else "other"

    @property
    def evidence(self) -> dict[str, object]:
        return {"name": self.declared.spelt, "value": self.setting.value, "location": self.declared.location}


def agrees(written: Declared, value: Any) -> bool:
    """Whether a constant is the value that is in force. A library may have wrapped it, or parsed its unit."""
    if isinstance(value, bool):
        return written.value in (json.dumps(value), *(("", written.spelt) if value else ()))
    if isinstance(value, int | float | list | dict) and (numbers := numbers_in(written.value)):
        return set(numbers) <= set(numbers_in(value))
    return written.value == value or json.dumps(written.value) in json.dumps(value)


def _may_give(written: Declared, value: Any) -> bool:
    """A function is in force as None. One that the app calls is the library's, and no setting."""
    if written.constant:
        return agrees(written, value)
    if _TEXTS.fullmatch(written.value) and isinstance(value, list):
        return [text[1:-1] for text in QUOTED.findall(written.value)][: len(value)] == value
    if written.call:
        return value is not None
    if written.tag and not written.value:
        return value is not False
    return value is None or not FUNCTION.match(written.value)


def _distance(code: AppCode, written: Declared) -> int:
    """Lines from the JSX of the handle, which tells apart like lines of one file."""
    (file, _, line), (own_file, _, own_line) = (
        at.rpartition(":") for at in (written.location, code.location or "")
    )
    return abs(int(line) - int(own_line)) if file == own_file else 10_000


def _remoteness(code: AppCode, written: Declared) -> tuple[bool, bool, int]:
    """What the handle's component is given is as near as its own file, where the prop is only used."""
    is_given = written.tag is not None and written.tag == code.component
    return not (written.near or is_given), not written.constant, _distance(code, written)


def passed(code: AppCode, names: re.Pattern[str], *sides: str) -> list[Passed]:
    """The settings of such a name that the app's own text gives. Any other is a library's default."""
    found = []
    for setting in code.settings:
        if setting.side in sides and names.search(setting.name):
            lines = [item for item in code.declared if item.name == setting.name]
            if setting.side in ("handle", "shared"):
                lines = [item for item in lines if not (item.foreign and (item.tag or not item.constant))]
            # A library may have put the element in the place of the text that selects it.
            is_element = setting.value is None and setting.exists is not None
            fitting = [
                item
                for item in lines
                if _may_give(item, setting.value) or (is_element and not CONSTANT.fullmatch(item.value))
            ]
            if fitting:
                found.append(Passed(setting, min(fitting, key=lambda item: _remoteness(code, item))))
    return sorted(found, key=lambda item: sides.index(item.setting.side))
