"""A snapshot's rows in cua-driver's form: numbered lines, and the same as elements."""

import dataclasses
import json
from collections.abc import Iterable

from electroscope.features.cua.rules.tokens import token
from electroscope.features.cua.rules.wire import CuaModel
from electroscope.features.snapshot.rows import Row, narrow

_DRAWN = ("canvas", "video", "img")
_CONTAINERS = ("main", "group", "iframe", "webview", "application", "region", "article", "document")
_ACTIONS = {
    **dict.fromkeys(("button", "link", "clickable", "tab", "menuitem", "option", "treeitem"), ("invoke",)),
    **dict.fromkeys(("checkbox", "radio", "switch"), ("toggle",)),
    **dict.fromkeys(("menuitemcheckbox", "menuitemradio"), ("toggle",)),
    **dict.fromkeys(("textbox", "searchbox", "spinbutton"), ("set_value", "type_text")),
    **dict.fromkeys(("combobox", "listbox", "slider"), ("set_value",)),
    "file": ("set_value", "invoke"),
    **dict.fromkeys(("handle", "separator"), ("drag",)),
}


class Frame(CuaModel):
    """In the screen's physical pixels."""

    x: int
    y: int
    w: int
    h: int


class TreeElement(CuaModel):
    element_index: int
    element_token: str
    role: str
    label: str
    value: str | None = None
    states: list[str] | None = None
    actions: list[str] | None = None
    frame: Frame
    depth: int
    in_web_content: bool = True

    def line(self) -> str:
        facts = [f"value={_quoted(self.value)}"] if self.value else []
        facts += self.states or []
        facts += [f"actions=[{','.join(self.actions)}]"] if self.actions else []
        head = f"{'  ' * self.depth}[{self.element_index}] {self.role} {_quoted(self.label)}"
        return f"{head} [{' '.join(facts)}]" if facts else head


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def is_only_drawn(rows: list[Row]) -> bool:
    """Whether there is nothing to read or to work but pixels."""
    return all(row.role in _DRAWN or row.role in _CONTAINERS for row in rows)


def project(
    snapshot_id: str, rows: list[Row], query: str | None, max_depth: int | None, max_elements: int
) -> tuple[list[TreeElement], bool]:
    """The elements asked for, under their indices in the whole tree, and whether no limit left one out."""
    numbered = [dataclasses.replace(row, ref=index) for index, row in enumerate(rows)]
    wanted = narrow(numbered, query) if query else numbered
    kept = [row for row in wanted if max_depth is None or row.depth < max_depth][:max_elements]
    return [_element(snapshot_id, row) for row in kept], len(kept) == len(wanted)


def _element(snapshot_id: str, row: Row) -> TreeElement:
    assert row.box
    x, y, w, h = map(round, row.box)
    actions = [*_ACTIONS.get(row.role, ()), *(["drag"] if "draggable" in row.states else [])]
    return TreeElement(
        element_index=row.ref,
        element_token=token(snapshot_id, row.ref),
        role=row.role,
        label=row.name,
        value=row.value,
        states=row.states or None,
        actions=None if "disabled" in row.states else actions or None,
        frame=Frame(x=x, y=y, w=w, h=h),
        depth=row.depth,
    )


def how_many_fit(sizes: Iterable[int], room: int) -> int:
    count = 0
    for size in sizes:
        if (room := room - size) < 0:
            break
        count += 1
    return count
