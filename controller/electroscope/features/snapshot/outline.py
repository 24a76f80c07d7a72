"""Takes the snapshot of a window, through its iframes."""

import asyncio
import contextlib

from playwright.async_api import Error, Frame

from electroscope.app.app import App
from electroscope.app.element import Element
from electroscope.app.iframes import Viewport, viewport_of
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.wire import garbled
from electroscope.features.snapshot import protocol
from electroscope.features.snapshot.rows import Row

_FRAME_SECONDS = 2
_MOST_REFS = 1_000_000


async def take_outline(
    app: App, window: Window, root: Element | None = None, *, boxes: bool = False
) -> list[Row]:
    refs = app.refs

    async def rows_of(frame: Frame | None, root: Element | None, depth: int, viewport: Viewport) -> list[Row]:
        request = protocol.snapshot(refs.next, boxes)
        try:
            taken = await (root.run(request) if root else window.run(request, frame))
        except asyncio.CancelledError:
            # The page may still hand out numbers that we never hear of.
            refs.issued(refs.next + _MOST_REFS, window, frame)
            raise
        # A page that chose its own `next` could take over the refs of other frames.
        if not 0 <= taken.next - refs.next <= _MOST_REFS or any(
            not 0 < r.ref < taken.next for r in taken.rows
        ):
            raise garbled("snapshot", "its refs are out of range")
        refs.issued(taken.next, window, frame)
        rows = []
        for row in taken.rows:
            row.depth += depth
            if row.box:
                row.box = viewport.place(row.box)
            rows.append(row)
            if row.role == "iframe":
                rows += await inside(frame, row)
            elif row.role == "webview":
                row.states.append("(a page of its own: see views in windows_list)")
        return rows

    async def inside(parent: Frame | None, row: Row) -> list[Row]:
        with contextlib.suppress(Error, ToolError, TimeoutError):
            async with asyncio.timeout(_FRAME_SECONDS):
                holder = Element(window, parent or (await window.page()).main_frame, None, row.ref)
                handle = await holder.locator.element_handle()
                frame = await handle.content_frame()
                await handle.dispose()
                if frame and frame.url:
                    return await rows_of(
                        frame, None, row.depth + 1, await viewport_of(frame if boxes else None)
                    )
        row.states.append("(not loaded, busy or crashed)")
        return []

    async with refs.lock:
        frame = root.frame if root and root.frame.parent_frame else None
        return await rows_of(frame, root, 0, await viewport_of(frame if boxes else None))
