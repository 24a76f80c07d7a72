"""Finds the menu item that a chord is the shortcut of."""

import contextlib
from typing import Any

from electroscope.core.chords import keys_of
from electroscope.core.errors import ToolError

# Blink carries these out itself, so the menu would do them a second time.
_EDITING_ROLES = ("undo", "redo", "cut", "copy", "paste", "pasteandmatchstyle", "delete", "selectall")


def _held(chord: str, mac: bool) -> set[str]:
    primary = "Meta" if mac else "Control"
    return {(primary if key == "ControlOrMeta" else key).lower() for key in keys_of(chord)}


def path_of(items: list[dict[str, Any]], chord: str, *, mac: bool) -> list[str] | None:
    """The labels that lead to it, among items as menu_list gives them."""
    for item in items:
        if item.get("enabled") is False or item.get("visible") is False:
            continue
        if below := path_of(item.get("submenu") or [], chord, mac=mac):
            return [item["label"], *below]
        if item.get("accelerator") and str(item.get("role")).lower() not in _EDITING_ROLES:
            with contextlib.suppress(ToolError):
                if _held(item["accelerator"], mac) == _held(chord, mac):
                    return [item["label"]]
    return None
