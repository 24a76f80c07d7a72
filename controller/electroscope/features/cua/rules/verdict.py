"""Judges an action by what was seen before and after it."""

import re
from typing import Literal

from electroscope.actions.effects import Effects
from electroscope.core.model import Model
from electroscope.core.text import dumps, shorten
from electroscope.features.cua.rules.wire import CuaModel

Effect = Literal["confirmed", "partial", "unverifiable", "suspected_noop"]
Kind = Literal["click", "drag", "scroll", "text_input", "keystroke", "set_value"]


class Evidence(CuaModel):
    kind: str
    detail: str


class FrameState(Model):
    """What the page agent says of one frame."""

    receipts: int
    focuses: int
    focus: str | None
    value: str | None
    """Of the focused element, if it takes text."""
    secret: bool
    in_frame: bool
    """Whether the focus is in an iframe."""


def shown(value: str, secret: bool) -> str:
    return "•" * min(len(value), 200) if secret else shorten(value, 200)


def from_frame(kind: Kind, before: FrameState, after: FrameState) -> list[Evidence]:
    found = []
    if after.focuses != before.focuses:
        # A click gives the focus to a dead button too.
        if kind == "keystroke" or (kind == "click" and after.value is not None):
            found.append(Evidence(kind="focus", detail=f"the focus moved to {after.focus or 'the page'}"))
    elif after.value is not None and after.value != before.value:
        holds = dumps(shown(after.value, after.secret))
        found.append(Evidence(kind="value_readback", detail=f"{after.focus} now holds {holds}"))
    return found


def from_effects(effects: Effects | None) -> list[Evidence]:
    if not effects or not effects.changed:
        return []
    found = [Evidence(kind="page_change", detail=", ".join(effects.page))] if effects.page else []
    for name in ("errors", "requests", "ipc", "windows", "dialog"):
        if getattr(effects, name):
            found.append(Evidence(kind=name, detail=f"see effects.{name}"))
    return found or [Evidence(kind="app_change", detail="see timeline")]


def of_readback(wanted: str, before: str, after: str) -> Effect:
    """For a value that was written. A field keeps line ends and spaces in a form of its own."""
    if _plain(after) == _plain(wanted):
        return "confirmed"
    return "suspected_noop" if after == before else "partial"


def of_typing(text: str, before: str, after: str) -> Effect:
    if after == before:
        return "suspected_noop"
    # Enter and Tab are keys, and may submit or leave the field.
    return "confirmed" if _plain(text) in _plain(after) or {"\n", "\t"} & set(text) else "partial"


def _plain(value: str) -> str:
    return re.sub(r"[\r\n]+", "\n", value).replace("\xa0", " ")
