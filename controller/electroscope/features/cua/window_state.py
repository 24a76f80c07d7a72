"""cua-driver: a window's tree and picture."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.cap import REPLY_BYTES
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.text import dumps, shorten, size
from electroscope.desktop.screen import Screen
from electroscope.desktop.trees.nodes import Node
from electroscope.desktop.trees.walk import read_tree
from electroscope.dispatch.tool import tool
from electroscope.features.cua.aiming import guest_in
from electroscope.features.cua.base import TargetArgs, looking, memory
from electroscope.features.cua.desk import NO_ACCESS, desk
from electroscope.features.cua.native_dialogs import explain_dialog
from electroscope.features.cua.rules.native import rows_of
from electroscope.features.cua.rules.tokens import Snapshot
from electroscope.features.cua.rules.tree import TreeElement, difference, how_many_fit, is_only_drawn, project
from electroscope.features.cua.rules.wire import Escalation
from electroscope.features.cua.seeing import Bounds, PictureArgs, Pictured, hand_over
from electroscope.features.cua.surfaces import (
    ANSWER_SECONDS,
    Pane,
    Surface,
    list_surfaces,
    panes_of,
    pick,
    picture_of,
    with_tree,
)
from electroscope.features.snapshot.outline import take_outline
from electroscope.features.snapshot.rows import Row

_TREE_BYTES = 16_000
_OTHER_BYTES = 2500
# A smaller native tree is counted whole, whatever max_elements is. A query is looked for further.
_COUNTED, _SEARCHED = 1000, 5000
_WRAP_UP_MS = 5000
_CUT_HINTS = {
    "timeout": "The program was still answering at the deadline. Raise timeout_ms for the rest.",
    "max_elements": "Raise max_elements for the rest.",
    "long_list": "A long list is read only around what it shows. Scroll for the rest.",
}


class StateArgs(PictureArgs, TargetArgs):
    query: str | None = None
    """Keep matches and their ancestors."""
    max_elements: int = Field(5000, ge=1)
    max_depth: int | None = Field(None, ge=1)
    include_screenshot: bool = True
    include_accessibility_tree: bool = True
    tree_format: Literal["markdown", "elements", "both"] = "both"
    since: str | None = None
    """The last snapshot_id, or "latest": return only what changed."""
    display_only: bool = False
    """The picture is not one to aim by."""
    max_dimension: int | None = Field(None, ge=1)
    full_output: bool = False
    verbose: bool = False
    """Ignored."""
    capture_mode: str | None = None
    """Ignored."""

    def deadline_ms(self) -> float:
        return self.timeout_ms + _WRAP_UP_MS

    @property
    def tree_seconds(self) -> float:
        return self.timeout_ms / 1000 if "timeout_ms" in self.model_fields_set else ANSWER_SECONDS


class CuaWindowState(Pictured):
    pid: int
    window_id: int
    app_name: str
    window_title: str
    window_bounds: Bounds
    snapshot_id: str
    """Empty if no tree was asked for."""
    element_count: int
    total_element_count: int
    returned_element_count: int = 0
    elements_complete: bool
    truncated: bool | None = None
    """A native tree was not read to its end, so the counts are too low."""
    truncation_reason: str | None = None
    since_status: Literal["diff", "unknown_snapshot", "different_scope"] | None = None
    degraded: bool | None = None
    degraded_reason: str | None = None
    escalation: Escalation | None = None
    menu_bar: Bounds | None = None
    """On the screen, above the picture."""
    elements_file: str | None = None
    hint: str | None = None
    tree_markdown: str = ""
    elements: list[TreeElement] = Field(default_factory=list)


@dataclass
class _Reading:
    rows: list[Row] = field(default_factory=list)
    refs: list[int | Node] = field(default_factory=list)
    cut_by: str | None = None
    why_empty: str = "ax_tree_empty: the page only draws pixels"


@tool(needs="nothing", read_only=True, masks="addresses")
async def cua_get_window_state(call: Call, args: StateArgs) -> CuaWindowState:
    """Any window's tree and picture. Call it before each action: it makes the window's earlier indices and
    tokens stale. Actions take x, y in this picture's pixels; `frame` is in the screen's."""
    if not (args.include_accessibility_tree or args.include_screenshot or args.screenshot_out_file):
        raise bad_argument("Neither the tree nor the picture is asked for.", "Include one of them.")
    screen = await looking(call, args)
    surfaces = await list_surfaces(call, screen, named=args.window_id)
    surface = pick(call, surfaces, args.pid, args.window_id)
    with explain_dialog(call, surface, surfaces):
        taking = asyncio.create_task(_take_picture(call, screen, surface, args))
        taking.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            reading = await _read(call, screen, surface, args)
            pictured, hint = await taking
        finally:
            taking.cancel()
    state = CuaWindowState(
        **pictured.model_dump(),
        pid=surface.pid,
        window_id=surface.id,
        app_name=surface.app_name,
        window_title=shorten(surface.title, 200),
        window_bounds=Bounds.of(surface.bounds),
        snapshot_id="",
        element_count=len(reading.rows) if reading else 0,
        total_element_count=len(reading.rows) if reading else 0,
        elements_complete=False,
        hint=hint,
    )
    if surface.native and surface.on_screen and (height := surface.bounds.y - surface.native.bounds.y) > 2:
        state.menu_bar = Bounds.of(surface.native.bounds._replace(height=height))
    if reading:
        _add_tree(call, args, state, surface, reading)
    return state


async def _take_picture(
    call: Call, screen: Screen, surface: Surface, args: StateArgs
) -> tuple[Pictured, str | None]:
    if not (args.include_screenshot or args.screenshot_out_file):
        return Pictured(), None
    if not (surface.has_pages or surface.on_screen):
        return Pictured(), "It is minimized, so it has no picture. An action in the foreground restores it."
    try:
        shot = await picture_of(call, screen, surface)
    except ToolError as error:
        if error.reason == "no_picture" and surface.tree and args.include_accessibility_tree:
            return Pictured(), f"{error.error} {error.hint}"
        raise
    side = args.max_dimension if args.max_image_dimension is None else args.max_image_dimension
    key = None if args.display_only else surface.key
    is_crop = not (surface.has_pages or surface.native or surface.active)
    hint = "The picture is of that part of the screen, with whatever covers the window." if is_crop else None
    return await hand_over(call, key, shot, args.screenshot_out_file, side), hint


async def _read(call: Call, screen: Screen, surface: Surface, args: StateArgs) -> _Reading | None:
    if not args.include_accessibility_tree:
        return None
    reading = _Reading()
    if surface.has_pages:
        for pane in await panes_of(call, surface):
            reading.rows += await _rows_of(call, pane)
        reading.refs += [row.ref for row in reading.rows]
    else:
        reading = await _read_native(call, screen, surface, args)
    return (
        _Reading(cut_by=reading.cut_by, why_empty=reading.why_empty)
        if is_only_drawn(reading.rows)
        else reading
    )


async def _read_native(call: Call, screen: Screen, surface: Surface, args: StateArgs) -> _Reading:
    clock = asyncio.get_running_loop().time
    end = clock() + args.tree_seconds
    surface = await with_tree(call, screen, surface, min(args.tree_seconds, ANSWER_SECONDS))
    silent = _Reading(cut_by="timeout", why_empty="not_responding: the program did not answer in time")
    if surface.is_silent:
        return silent
    if not surface.tree:
        has_bus = await desk(call).access(screen)
        why = "its program publishes no tree of it" if has_bus else NO_ACCESS
        return _Reading(why_empty=f"ax_tree_empty: {why}")
    most = max(args.max_elements, _SEARCHED if args.query else _COUNTED)
    root, cut_by = await read_tree(surface.tree, most, end - clock())
    found = rows_of(root, surface.bounds, surface.tree.relative) if root else []
    if cut_by == "timeout" and not found:
        return silent
    why = "ax_tree_empty: its tree holds nothing to read or work"
    return _Reading([row for row, _ in found], [node for _, node in found], cut_by, why)


async def _rows_of(call: Call, pane: Pane, depth: int = 0) -> list[Row]:
    """With their boxes on the screen, and each webview's page below its element."""
    rows = []
    for row in await take_outline(call.app, pane.window, boxes=True):
        assert row.box
        row.box, row.depth = pane.to_screen(row.box), row.depth + depth
        rows.append(row)
        if row.role == "webview":
            row.states = []
            if guest := await guest_in(call, pane, row.box):
                rows += await _rows_of(call, guest, row.depth + 1)
    return rows


def _add_tree(
    call: Call, args: StateArgs, state: CuaWindowState, surface: Surface, reading: _Reading
) -> None:
    snapshots = memory(call).snapshots
    last, snapshot = snapshots.newest(surface.id), snapshots.add(surface.pid, surface.id, reading.refs)
    elements, complete = project(snapshot.id, reading.rows, args.query, args.max_depth, args.max_elements)
    keys: list[Hashable] = [ref if isinstance(ref, int) else ref.key for ref in reading.refs]
    snapshot.lines = {keys[one.element_index]: (one.element_index, one.text()) for one in elements}
    snapshot.asked = args.query, args.max_depth, args.max_elements
    state.snapshot_id, state.elements_complete = snapshot.id, complete and not reading.cut_by
    if reading.cut_by:
        state.truncated, state.truncation_reason = True, reading.cut_by
        state.hint = _joined(state.hint, _CUT_HINTS[reading.cut_by])
    if not reading.rows:
        how = "" if surface.has_pages else ', with delivery_mode: "foreground"'
        state.degraded, state.degraded_reason = True, reading.why_empty
        if surface.has_pages or surface.native or state.screenshot_width:
            state.escalation = Escalation(recommended="px", reason=f"act by x and y in the picture{how}")
    lines = [element.line() for element in elements]
    if args.since and not args.full_output:
        state.since_status = _since_status(args.since, last, snapshot)
        if last and state.since_status == "diff":
            lines, changed = difference(last.lines, snapshot.lines)
            lines = lines or [f"no change since {last.id}"]
            elements = [one for one in elements if one.element_index in changed]
    form = "both" if args.full_output else args.tree_format
    keeps_lines = form != "elements" or state.since_status == "diff"
    _fill(call, state, lines if keeps_lines else [], elements if form != "markdown" else [])
    if form == "markdown":
        state.returned_element_count = min(len(elements), len(state.tree_markdown.splitlines()))


def _since_status(
    since: str, last: Snapshot | None, snapshot: Snapshot
) -> Literal["diff", "unknown_snapshot", "different_scope"]:
    if not last or since not in ("latest", last.id):
        return "unknown_snapshot"
    return "diff" if last.asked == snapshot.asked else "different_scope"


def _joined(*hints: str | None) -> str:
    return " ".join(filter(None, hints))


def _fill(call: Call, state: CuaWindowState, lines: list[str], elements: list[TreeElement]) -> None:
    """The lines say the most for their size, so the elements get the room that they leave."""
    fitting = how_many_fit(map(size, lines), _TREE_BYTES)
    state.tree_markdown = "\n".join(lines[:fitting])
    room = REPLY_BYTES - _OTHER_BYTES - size(state.tree_markdown)
    plain = [element.to_json() for element in elements]
    state.elements = elements[: how_many_fit((size(one) + 1 for one in plain), room)]
    state.returned_element_count = len(state.elements)
    if len(state.elements) < len(elements) or fitting < len(lines):
        whole = dumps({"tree_markdown": "\n".join(lines), "elements": plain})
        file = call.session.workspace.save_result(call.tool, ".json", whole.encode())
        state.elements_complete, state.elements_file = False, str(file) if file else None
        state.hint = _joined(
            state.hint,
            f"Cut to fit: of {max(len(elements), len(lines))}, tree_markdown has {fitting} and elements "
            f"{len(state.elements)}. Every index works. Narrow with query, or read elements_file.",
        )
