"""A snapshot's rows in cua-driver's form: numbered lines, and the same as elements."""

import dataclasses
import json
from collections.abc import Iterable

from electroscope.features.cua.rules.native import NativeRow
from electroscope.features.cua.rules.tokens import Lines, token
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
    """All zeros for a native element that is not on the screen."""
    depth: int
    in_web_content: bool = True

    def line(self) -> str:
        return f"{'  ' * self.depth}[{self.element_index}] {self.text()}"

    def text(self) -> str:
        facts = [f"value={_quoted(self.value)}"] if self.value else []
        facts += self.states or []
        facts += [f"actions=[{','.join(self.actions)}]"] if self.actions else []
        head = f"{self.role} {_quoted(self.label)}"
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
    x, y, w, h = map(round, row.box or (0, 0, 0, 0))
    actions = [*_ACTIONS.get(row.role, ()), *(["drag"] if "draggable" in row.states else [])]
    actions = row.actions if isinstance(row, NativeRow) else actions
    return TreeElement(
        element_index=row.ref,
        element_token=token(snapshot_id, row.ref),
        role=row.role,
        label=row.name,
        value=row.value,
        states=row.states or None,
        actions=None if "disabled" in row.states else actions or None,
        frame=Frame(x=x, y=y, w=w, h=h),
        in_web_content=not isinstance(row, NativeRow),
        depth=row.depth,
    )


def difference(before: Lines, after: Lines) -> tuple[list[str], set[int]]:
    """As lines, and the indices of the elements that are new or changed."""
    lines, changed = [], set()
    runs: list[list[int]] = []
    for key, (index, text) in after.items():
        was, old = before.get(key, (index, None))
        if old != text:
            lines.append(f"{'+' if old is None else '~'} [{index}] {text}")
            changed.add(index)
        elif runs and runs[-1][1] == was - 1 and runs[-1][2] == index - was:
            runs[-1][1] = was
        elif was != index:
            runs.append([was, was, index - was])
    lines += [f"- [{index}] {text}" for key, (index, text) in before.items() if key not in after]
    if runs:
        moves = (f"[{first}-{last}] to [{first + by}-{last + by}]" for first, last, by in runs)
        lines.append(f"reindexed: {', '.join(moves)}")
    return lines, changed


def how_many_fit(sizes: Iterable[int], room: int) -> int:
    count = 0
    for size in sizes:
        if (room := room - size) < 0:
            break
        count += 1
    return count
