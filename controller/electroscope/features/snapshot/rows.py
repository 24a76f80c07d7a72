"""A snapshot's rows: as text, narrowed by a query, and compared with the last."""

import json
from dataclasses import dataclass, field

from electroscope.core.geometry import Rect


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
        parts = [f"[{self.ref}]", self.role]
        if self.name:
            parts.append(json.dumps(self.name, ensure_ascii=False))
        if self.value:
            parts.append(f"value={json.dumps(self.value, ensure_ascii=False)}")
        return " ".join([*parts, *self.states])


def render(rows: list[Row]) -> str:
    return "\n".join("  " * row.depth + row.text() for row in rows)


def narrow(rows: list[Row], query: str) -> list[Row]:
    """The rows that contain the query, in any case, and their ancestors."""
    wanted = query.casefold()
    kept: list[Row] = []
    unlisted: list[Row] = []
    for row in rows:
        while unlisted and unlisted[-1].depth >= row.depth:
            unlisted.pop()
        unlisted.append(row)
        if wanted in f"{row.text().partition(' ')[2]} {row.name}".casefold():
            kept += unlisted
            unlisted = []
    return kept


def difference(before: list[Row], after: list[Row]) -> list[str]:
    """`+` for a new element, `-` for one that has gone, `~` for one that changed."""
    old = {row.ref: row.text() for row in before}
    lines = []
    for row in after:
        text, was = row.text(), old.pop(row.ref, None)
        if was != text:
            lines.append(f"+ {text}" if was is None else f"~ {text} (was {was.partition(' ')[2]})")
    return [*lines, *(f"- {text}" for text in old.values())]
