"""A native tree: which window it is of, its rows, and what changed in it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from electroscope.core.geometry import Rect, Spot
from electroscope.core.text import shorten
from electroscope.desktop.backend import NativeWindow
from electroscope.desktop.trees.nodes import TOGGLES, Node, TreeWindow
from electroscope.features.cua.rules.verdict import shown
from electroscope.features.snapshot.rows import Row

PRESSED = ("button", "link", "menuitem", "tab", "listitem", "treeitem", "cell", "row", "columnheader")
_NEAR_PIXELS = 12
_TEXT_CHARS = 2000


@dataclass(slots=True)
class NativeRow(Row):
    actions: list[str] = field(default_factory=list)


def pair(natives: Sequence[NativeWindow], trees: Sequence[TreeWindow]) -> dict[int, TreeWindow]:
    """The tree of each window that has one, by the window's id. Neither side knows the other's id."""
    fits = []
    for native in natives:
        for tree in trees:
            named, gap = bool(native.title) and native.title == tree.root.name, _gap(native, tree)
            near = gap <= _NEAR_PIXELS
            # A sandboxed program is on the bus under the pid of its proxy.
            if (named or near) if native.pid == tree.pid else (named and near):
                fits.append(((native.pid != tree.pid, not named, gap), native.id, tree))
    paired: dict[int, TreeWindow] = {}
    for _, window_id, tree in sorted(fits, key=lambda fit: fit[0]):
        if all(tree is not taken for taken in paired.values()):
            paired.setdefault(window_id, tree)
    return paired


def _scale(bounds: Rect, root: Node) -> int:
    """GTK counts in its own pixels, which a dense screen draws two or three times as large."""
    return max(round(bounds.width / root.box.width - 0.25), 1) if root.box else 1


def _gap(native: NativeWindow, tree: TreeWindow) -> float:
    if not tree.root.box:
        return float("inf")
    box, first = tree.root.box.scaled(_scale(native.bounds, tree.root)), 2 * tree.relative
    sides = (zip(box[first:], rect[first:], strict=True) for rect in (native.bounds, native.frame))
    return min(sum(abs(one - other) for one, other in pairs) for pairs in sides)


def place(node: Node, root: Node, bounds: Rect, relative: bool) -> Rect | None:
    """On the screen, for the part of a node that shows. `bounds` are its window's."""
    if not (box := node.box):
        return None
    for above in node.lineage():
        # An open menu lies outside what holds it.
        if above.role in ("menu", "menubar", "combobox") and above is not node:
            break
        if above.box and (above.clips or above is root) and not (box := box and box.within(above.box)):
            return None
    box = box.scaled(scale := _scale(bounds, root))
    if relative and root.box:
        # The rest of the window is its shadow.
        margins = bounds.width - root.box.width * scale, bounds.height - root.box.height * scale
        return box.moved(bounds.x + margins[0] / 2, bounds.y + margins[1] / 2)
    return box


def actions_of(node: Node) -> list[str]:
    if "disabled" in node.states or "readonly" in node.states:
        return []
    if node.role in TOGGLES:
        return ["toggle"]
    if node.role == "textbox":
        return ["set_value", "type_text"]
    if node.role in ("combobox", "slider", "spinbutton"):
        return ["set_value"]
    if node.role == "scrollbar":
        return ["scroll"] if node.range else []
    return ["invoke"] if node.role in (*PRESSED, "filechooser") else []


def value_of(node: Node) -> str:
    """As it may be shown."""
    if node.role in TOGGLES:
        return "true" if "checked" in node.states else "false"
    return shown(node.value or "", "password" in node.states)


def rows_of(root: Node, bounds: Rect, relative: bool) -> list[tuple[NativeRow, Node]]:
    """Without the window itself, and the nameless boxes that only lay it out."""
    rows, depths = [], {root: 0}
    for node in root.walk():
        if not (parent := node.parent) or node is root:
            continue
        depth = depths[parent]
        repeats = node.role == "text" and node.name == parent.name and parent is not root
        is_filler = not (node.name or node.value) and node.role in ("group", "menu", "text", "separator")
        depths[node] = depth + (not (repeats or is_filler))
        if repeats or is_filler:
            continue
        box = place(node, root, bounds, relative)
        states = [one for one in node.states if one != "active"] + ["offscreen"] * bool(root.box and not box)
        value = node.value and (value_of(node) if "password" in states else shorten(node.value, _TEXT_CHARS))
        name = shorten(node.name, _TEXT_CHARS)
        rows.append((NativeRow(0, depth, node.role, name, value, states, box, actions_of(node)), node))
    return rows


def node_at(root: Node, bounds: Rect, relative: bool, spot: Spot) -> Node:
    """The smallest that shows there."""
    placed = ((place(node, root, bounds, relative), node) for node in root.walk())
    under = [
        (box.width * box.height, -at, node)
        for at, (box, node) in enumerate(placed)
        if box and box.holds(spot)
    ]
    return min(under)[2] if under else root


def scroll_bar(node: Node, vertical: bool) -> Node | None:
    """That of the nearest pane around a node; for a node that holds panes, that of the largest."""

    def pane_of(bar: Node) -> Node | None:
        assert bar.box
        across = min(bar.box[2:])
        return next((one for one in bar.lineage() if one.box and min(one.box[2:]) > 2 * across), None)

    *_, root = around = list(node.lineage())
    bars = {
        bar: pane_of(bar)
        for bar in root.walk()
        if bar.role == "scrollbar" and bar.box and bar.range and bar.range.high > bar.range.low
        if (bar.box.height > bar.box.width) == vertical
    }
    inside = [bar for bar in bars if node in bar.lineage()]
    nearest = (bar for pane in around for bar in bars if bars[bar] is pane)
    return max(inside, key=lambda bar: max(bar.box[2:]) if bar.box else 0, default=None) or next(
        nearest, None
    )


def facts_of(root: Node) -> dict[Hashable, str]:
    """What each node says, but for the focus, which a click gives a dead button too."""
    return {
        node.key: " ".join([str(node), *(one for one in node.states if one not in ("focused", "active"))])
        + (f" holds {value_of(node)!r}" if node.value else "")
        # Beyond what is shown of a long text.
        + f"\0{hash((node.name, node.value))}"
        for node in root.walk()
        if node.role != "progressbar"
    }


def changes(before: dict[Hashable, str], after: dict[Hashable, str]) -> dict[Hashable, str]:
    said = {key: f"{text.partition(chr(0))[0]} has gone" for key, text in before.items() if key not in after}
    for key, text in after.items():
        if before.get(key) != text:
            said[key] = f"{'now' if key in before else 'new'}: {text.partition(chr(0))[0]}"
    return said
