"""React components."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from playwright.async_api import Error, Frame
from pydantic import Field

from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.iframes import frame_of
from electroscope.app.state import FeatureState
from electroscope.app.window import Window
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Model
from electroscope.core.sourcemap import Position
from electroscope.dispatch.arguments import ElementArgs, RevealArgs, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.components import protocol
from electroscope.features.components.protocol import Inspected, Renders, Tree
from electroscope.features.components.source import component_source
from electroscope.features.components.worlds import reach_preload

_R = TypeVar("_R")
_LAST_PART = re.compile(r"(?:^|>>)\s*react=((?:(?!>>).)*)(?:>>\s*nth=-?\d+\s*)?$")
_FRAME_SECONDS = 2
_TREE_CHARS = 20_000
_FIRST_STAMP = 10**15
"""A cursor of the render log is a time in microseconds; anything smaller is one of the journal's."""


class ComponentArgs(ElementArgs):
    handle: str | None = None


class TreeArgs(ComponentArgs):
    depth: int | None = Field(None, ge=1)
    match: str | None = None
    """Only components whose name contains this, and those above them."""


class InspectArgs(ComponentArgs, RevealArgs):
    depth: int = Field(3, ge=1, le=12)
    """How deep values are spelled out."""


class Source(Model):
    file: str
    line: int
    column: int
    mapped: bool
    note: str | None = None


def source_of(place: Position, mapped: bool) -> Source:
    note = None if mapped else "There is no source map, so this is the place in the built file."
    return Source(file=place.source, line=place.line, column=place.column, mapped=mapped, note=note)


class Component(Inspected):
    source: Source | None


class RendersArgs(WindowArgs):
    since: int | None = Field(None, ge=0)
    """A `cursor` of this tool or of the journal. Default: when the last action began."""
    limit: int = Field(50, ge=1)


class ReactSelectors(FeatureState):
    async def explain_no_match(self, element: Element) -> None:
        if element.label.startswith('"react='):
            # This raises no_react on a page that has none.
            await _in_any_world(element.window, lambda: element.window.run(protocol.find(None)))
            if await element.all.count():
                hint = "Call again: `react=` reaches that world from now on."
                raise ToolError("NOT_FOUND", "no_match", "React runs in a preload's world.", hint)


async def _in_any_world(window: Window, ask: Callable[[], Awaitable[_R]]) -> _R:
    """Asks again if the page's world has no React, and a preload's has."""
    try:
        return await ask()
    except ToolError as error:
        if error.reason != "no_react" or not await reach_preload((await window.page()).main_frame):
            raise
    return await ask()


async def _frame_with(handle: str, window: Window, top: Frame) -> Frame:
    """The frame that gave out a handle; else the top one, which says that it is stale."""

    async def owner(frame: Frame) -> Frame | None:
        with suppress(Error):
            if await window.run(protocol.owns(handle), frame):
                return frame
        return None

    if not top.child_frames or await owner(top):
        return top
    asked = [asyncio.ensure_future(owner(frame)) for frame in top.page.frames[1:]]
    try:
        # The frame of a webview element, or of an iframe that has not loaded, never answers.
        with suppress(TimeoutError):
            for answer in asyncio.as_completed(asked, timeout=_FRAME_SECONDS):
                if found := await answer:
                    return found
        return top
    finally:
        for task in asked:
            task.cancel()


async def _locate(call: Call, args: ComponentArgs) -> tuple[Window, Frame, str]:
    """The window, the frame and the handle of the component that the arguments name."""
    if [args.selector, args.ref, args.handle].count(None) != 2:
        raise bad_argument(f"{call.tool} needs one of selector, ref and handle.", "react_tree lists handles.")
    window = await call.window()
    top = (await window.page()).main_frame
    if args.handle is not None:
        return window, await _frame_with(args.handle, window, top), args.handle
    part = _LAST_PART.search(args.selector or "")
    find = protocol.find(part[1] if part else None)
    # A component that renders nothing has no element to be found by.
    if (
        part
        and ">>" not in (args.selector or "")
        and (handle := await _in_any_world(window, lambda: window.run(find)))
    ):
        return window, top, handle
    element = await call.element()
    handle = await _in_any_world(window, lambda: element.run(find))
    assert handle
    return window, await frame_of(element), handle


@tool(read_only=True)
async def react_tree(call: Call, args: TreeArgs) -> Tree:
    """The React component tree, with a handle for each component: of all roots, or below one."""
    window, frame, handle = await call.window(), None, None
    if args.selector or args.ref is not None or args.handle:
        window, frame, handle = await _locate(call, args)
    ask = protocol.tree(handle, args.depth, args.match, _TREE_CHARS)
    tree = await _in_any_world(window, lambda: window.run(ask, frame))
    if tree.omitted:
        tree.hint = "To see the omitted components, start from a handle, or narrow with match."
    return tree


@tool(core=True, read_only=True)
async def react_inspect(call: Call, args: InspectArgs) -> Component:
    """Props, hooks or state, context, owners and source line of a React component: the one around an element,
    `react=Name`, or a handle, which stays valid until it unmounts."""
    window, frame, handle = await _locate(call, args)
    found = await window.run(protocol.inspect(handle, args.depth), frame)
    origin = await component_source(call.app, frame, found.handle)
    return Component(**vars(found), source=origin and source_of(*origin))


@tool(read_only=True)
async def react_renders(call: Call, args: RendersArgs) -> Renders:
    """Which React components rendered since the last action began, how often, and which props, hooks or
    contexts changed."""
    window = await call.window()
    ask = protocol.renders(_stamp(call, args.since), args.limit)
    return await _in_any_world(window, lambda: window.run(ask))


def _stamp(call: Call, since: int | None) -> float:
    if since is not None and (since == 0 or since >= _FIRST_STAMP):
        return since
    call.app.intake.commit()
    if since is None:
        records = call.app.journal.read(["action"])
    else:
        records = [record for record in call.app.journal.read() if record.seq <= since]
    # The page stamps a commit with whole milliseconds.
    return int(records[-1].t) * 1000 - 1 if records else 0
