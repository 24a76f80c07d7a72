"""A snapshot's rows: as text, narrowed by a query, and compared with the last."""

from collections import Counter
from dataclasses import dataclass, field, replace

from electroscope.core.geometry import Rect
from electroscope.core.text import dumps

_DEEPEST_INDENT = 24


@dataclass(slots=True)
class Row:
    ref: int
    depth: int
    role: str
    name: str
    value: str | None = None
    states: list[str] = field(default_factory=list)
    box: Rect | None = None
    """In the window's CSS pixels, where boxes were asked for."""

    def text(self) -> str:
        is_file = self.role == "file"
        text = f"[{self.ref}] {'button' if is_file else self.role}"
        if self.name:
            text += f" {dumps(self.name)}"
        if self.value:
            text += f" value={dumps(self.value)}"
        return " ".join([text, *["file"] * is_file, *self.states]) if is_file or self.states else text


def render(rows: list[Row]) -> str:
    return "\n".join("  " * min(row.depth, _DEEPEST_INDENT) + row.text() for row in rows)


def without_deep_wrappers(rows: list[Row]) -> list[Row]:
    """Where nesting is no longer drawn, a row that only holds others says nothing."""
    return [
        row
        for row, following in zip(rows, [*rows[1:], None], strict=False)
        if row.depth < _DEEPEST_INDENT
        or (row.name or row.value or row.states)
        or not (following and following.depth > row.depth)
    ]


def narrow(rows: list[Row], query: str) -> list[Row]:
    """The rows that contain the query, in any case, and their nearest ancestors."""
    wanted = query.casefold()
    kept: list[Row] = []
    unlisted: list[Row] = []
    for row in rows:
        while unlisted and unlisted[-1].depth >= row.depth:
            unlisted.pop()
        unlisted.append(row)
        if wanted in f"{row.text().partition(' ')[2]} {row.name}".casefold():
            kept += unlisted[-_DEEPEST_INDENT:]
            unlisted = []
    return kept


def difference(before: list[Row], after: list[Row]) -> tuple[list[str], int]:
    """`+` for a new element, `-` for one that has gone, `~` for one that changed.

    A modal makes all the rest inert, and takes the focus from it. Such lines are left out, and the number is
    of those that became inert, less those that ceased to be.
    """
    old = _keyed(before)
    focus_moved = any("focused" in row.states for row in after)
    lines, inert = [], 0
    for key, row in _keyed(after).items():
        if (was := old.pop(key, None)) is None:
            lines.append(f"+ {row.text()}")
        elif was != row:
            turned = ("inert" in row.states) - ("inert" in was.states)
            blurred = (focus_moved or turned > 0) and "focused" not in row.states
            inert += turned
            if _without(was, "inert", "focused" * blurred) != _without(row, "inert"):
                lines.append(f"~ {row.text()} (was {was.text().partition(' ')[2]})")
    return [*lines, *(f"- {row.text()}" for row in old.values())], inert


def _without(row: Row, *states: str) -> str:
    return replace(row, states=[state for state in row.states if state not in states]).text()


def _keyed(rows: list[Row]) -> dict[tuple[int, int], Row]:
    """An element has several lines where others, such as links, interrupt its text."""
    seen: Counter[int] = Counter()
    keyed = {}
    for row in rows:
        keyed[row.ref, seen[row.ref]] = row
        seen[row.ref] += 1
    return keyed
