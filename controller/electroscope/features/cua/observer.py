"""Watches what an action does beyond its `effects`: to focus and values, to windows, and to pixels."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable

from PIL import Image, ImageChops
from playwright.async_api import Error, Frame

from electroscope.core.errors import ToolError
from electroscope.desktop.backend import NativeWindow
from electroscope.desktop.screen import Screen
from electroscope.features.cua import protocol
from electroscope.features.cua.rules.verdict import Evidence, FrameState, Kind, from_frame
from electroscope.features.cua.surfaces import Pane, Surface

_LOOK_SECONDS = 2
_POLL_SECONDS = 0.04
_CARET_WIDTH = 3


async def poll(condition: Callable[[], Awaitable[object]], seconds: float) -> bool:
    """For what sends no event."""
    end = time.monotonic() + seconds
    while not await condition():
        if time.monotonic() > end:
            return False
        await asyncio.sleep(_POLL_SECONDS)
    return True


def _differ(one: Image.Image | None, other: Image.Image | None) -> bool:
    """A text caret blinks by itself, so a change no wider than that is none."""
    if one is None or other is None or one.size != other.size:
        return one is not None and other is not None
    box = ImageChops.difference(one, other).getbbox()
    return bool(box and (box[2] - box[0] > _CARET_WIDTH or box[3] - box[1] <= 2 * _CARET_WIDTH))


async def _focused_child(frame: Frame) -> Frame | None:
    handle = await frame.evaluate_handle("document.activeElement")
    child = await holder.content_frame() if (holder := handle.as_element()) else None
    await handle.dispose()
    return child


class ChangeObserver:
    def __init__(self, screen: Screen, kind: Kind, surface: Surface | None, pane: Pane | None) -> None:
        self._screen, self._kind = screen, kind
        self._native, self._pane = surface.native if surface else None, pane
        self._windows: dict[int, NativeWindow] | None = None
        self._picture: Image.Image | None = None
        self.before: list[FrameState] = []
        self.after: list[FrameState] = []
        self.restless = False
        """Its pixels change by themselves, so they prove nothing."""
        self.opened_window = False

    async def begin(self, *, windows: bool) -> None:
        self.before = await self._frames()
        if windows:
            self._windows = {window.id: window for window in await self._screen.windows()}
        if first := await self._pixels():
            await asyncio.sleep(_POLL_SECONDS)
            self._picture = await self._pixels()
            # The pointer's arrival may have been drawn between the two.
            if _differ(first, self._picture):
                await asyncio.sleep(_POLL_SECONDS * 5)
                first, self._picture = self._picture, await self._pixels()
                self.restless = _differ(first, self._picture)

    async def arrival(self, due: int, seconds: float) -> None:
        """Real input has no receipt: wait until a page has had it, or something has come of it."""

        async def arrived() -> bool:
            heard = any(new.receipts - old.receipts >= due for old, new in await self._pairs())
            drawn = not self.restless and _differ(self._picture, await self._pixels())
            return heard or drawn or bool(await self._window_changes())

        await poll(arrived, seconds)

    async def opening(self, seconds: float) -> None:
        await poll(self._window_changes, seconds)

    async def evidence(self, *, have_some: bool) -> list[Evidence]:
        found = [one for pair in await self._pairs() for one in from_frame(self._kind, *pair)]
        found += await self._window_changes()
        if self._picture and not (found or have_some or self.restless):

            async def redrawn() -> bool:
                return _differ(self._picture, await self._pixels())

            if await poll(redrawn, 0.25):
                found.append(Evidence(kind="pixel_change", detail="a picture that was still has changed"))
        return found

    async def _pairs(self) -> list[tuple[FrameState, FrameState]]:
        self.after = await self._frames()
        return list(zip(self.before, self.after, strict=False))

    async def _frames(self) -> list[FrameState]:
        """The top frame, then each of another origin that holds the focus.

        A page that is gone, held or busy has nothing to tell."""
        states: list[FrameState] = []
        if self._pane and not (window := self._pane.window).blocked:
            with contextlib.suppress(ToolError, Error, TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    frame: Frame | None = (await window.page()).main_frame
                    while frame:
                        seen = await window.run(protocol.frame_state(), frame)
                        frame = await _focused_child(frame) if seen.in_frame else None
                        states.append(seen)
        return states

    async def _pixels(self) -> Image.Image | None:
        """Only where there is no page, whose `effects` tell more."""
        with contextlib.suppress(ToolError):
            return None if self._pane else await self._screen.grab(self._native)
        return None

    async def _window_changes(self) -> list[Evidence]:
        if (before := self._windows) is None:
            return []
        now = {window.id: window for window in await self._screen.windows()}
        changes = []
        for window_id, window in {**before, **now}.items():
            old, new = before.get(window_id), now.get(window_id)
            if self._native and window.pid != self._native.pid:
                continue
            name = f"{'popup' if window.popup else 'window'} {window.title[:80]!r}"
            if not old or not new:
                changes.append(f"{name} {'opened' if new else 'closed'}")
                self.opened_window |= bool(new)
            elif (old.bounds, old.on_screen, old.title) != (new.bounds, new.on_screen, new.title):
                changes.append(f"{name} changed its {'place or size' if old.title == new.title else 'title'}")
        return [Evidence(kind="window_change", detail=change) for change in changes[:5]]
