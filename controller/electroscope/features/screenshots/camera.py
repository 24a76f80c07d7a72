"""Gets the pixels of one page: its viewport, or all of it."""

import asyncio
import base64
import contextlib
import math
from dataclasses import dataclass
from typing import Any

from PIL import Image

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.features.screenshots import printing, protocol
from electroscope.features.screenshots.images import Shot

_ANSWER_SECONDS = 2
_NUDGE_SECONDS = 0.25
# A GPU draws no texture taller than 16,384 pixels, and Chromium then repeats the top of the page.
_BAND_PIXELS = 8192
_MAX_PIXELS = 80_000_000


@dataclass(frozen=True)
class Metrics:
    """In CSS pixels, without scroll bars."""

    scroll_x: float
    scroll_y: float
    width: float
    height: float
    page_width: float
    page_height: float
    zoom: float
    ratio: float
    """Device pixels in one of them."""

    @property
    def scrolls(self) -> bool:
        return self.page_width > self.width + 1 or self.page_height > self.height + 1


class Camera:
    def __init__(self, app: App, window: Window, notes: list[str]) -> None:
        self._app = app
        self._window = window
        self._notes = notes

    async def measure(self) -> Metrics | None:
        """None for a page that does not answer."""
        if self._window.blocked:
            return None
        try:
            got = await asyncio.wait_for(self._window.cdp("Page.getLayoutMetrics"), _ANSWER_SECONDS)
        except TimeoutError:
            return None
        view, page = got["cssVisualViewport"], got["cssContentSize"]
        ratio = got["visualViewport"]["clientWidth"] / view["clientWidth"] if view["clientWidth"] else 1
        x, y, width, height = (view[key] for key in ("pageX", "pageY", "clientWidth", "clientHeight"))
        return Metrics(
            x, y, width, height, page["width"], page["height"], view.get("zoom", 1), round(ratio, 4)
        )

    async def viewport(self, *, answers: bool = True) -> Shot:
        """CDP has the page draw a new frame. Electron's capturePage copies the last, which may be stale."""
        window = self._window
        if answers and window.unmapped:
            if (note := printing.NOTE.format(window.id)) not in self._notes:
                self._notes.append(note)
            return Shot(await printing.print_viewport(self._app, window))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS * (1 if self._app.has_agent else 2)):
                if answers and window.kind != "webview":
                    return await self._draw()
                if answers:
                    # CDP takes pictures of top-level pages only.
                    await window.run(protocol.painted())
                    return await self._last_frame()
        shot = await self._last_frame()
        why = "a dialog holds it" if window.blocked else "it is busy"
        self._notes.append(f"Window {window.id} draws nothing new, as {why}. This is its last frame.")
        return shot

    async def whole(self, metrics: Metrics, *, stretches: bool) -> Shot:
        """With `stretches`, Chromium can draw beyond the viewport. Otherwise the page is scrolled through."""
        stretches = stretches and not self._window.unmapped
        width = min(metrics.page_width, 2 * _BAND_PIXELS / metrics.ratio)
        height = min(metrics.page_height, _MAX_PIXELS / metrics.ratio**2 // width)
        if (width, height) != (metrics.page_width, metrics.page_height):
            size = f"{metrics.page_width:.0f} by {metrics.page_height:.0f}"
            self._notes.append(f"The page is {size} CSS pixels, too large for one picture, and was cut.")
        if stretches and height * metrics.ratio <= _BAND_PIXELS:
            return await self._band(metrics, 0, width, height)
        canvas = Image.new("RGB", (round(width * metrics.ratio), round(height * metrics.ratio)), "white")
        if not stretches:
            await self._scroll_through(metrics, canvas, width, height)
            return Shot(canvas)
        step = math.floor(_BAND_PIXELS / metrics.ratio)
        for top in range(0, math.ceil(height), step):
            band = await self._band(metrics, top, width, min(step + 2, height - top))
            canvas.paste(band.image, (0, round(top * metrics.ratio)))
        return Shot(canvas)

    async def _band(self, metrics: Metrics, top: float, width: float, height: float) -> Shot:
        # A clip is not in CSS pixels but in the window's, which zoom leaves as they are.
        clip = {
            key: value * metrics.zoom for key, value in (("y", top), ("width", width), ("height", height))
        }
        return await self._draw({"captureBeyondViewport": True, "clip": {"x": 0, "scale": 1, **clip}})

    async def _scroll_through(
        self, metrics: Metrics, canvas: Image.Image, width: float, height: float
    ) -> None:
        inner = (0, 0, round(metrics.width * metrics.ratio), round(metrics.height * metrics.ratio))
        across, down = (max(math.floor(side) - 1, 1) for side in (metrics.width, metrics.height))
        lefts = range(0, math.ceil(width - metrics.width) + across, across) or [0]
        tops = range(0, math.ceil(height - metrics.height) + down, down) or [0]
        try:
            # The first tile comes last: it has the fixed elements, and the others may overlap it.
            for x, y in reversed([(x, y) for y in tops for x in lefts]):
                at = await self._window.run(protocol.scroll_for_tile(x, y, lift=bool(x or y)))
                tile = (await self.viewport()).image.crop(inner)
                canvas.paste(tile, (round(at.x * metrics.ratio), round(at.y * metrics.ratio)))
        finally:
            await self._window.run(protocol.scroll_for_tile(metrics.scroll_x, metrics.scroll_y, lift=False))

    async def _draw(self, params: dict[str, Any] | None = None) -> Shot:
        def ask(more: dict[str, Any] | None = None) -> "asyncio.Task[Any]":
            fast = {"optimizeForSpeed": True, **(more or {})}
            return self._app.intake.spawn(self._window.cdp("Page.captureScreenshot", fast))

        drawing = ask(params)
        # A window that was never shown finishes one request only when the next comes.
        while not self._app.has_agent and not (await asyncio.wait([drawing], timeout=_NUDGE_SECONDS))[0]:
            ask({"format": "jpeg", "quality": 0})
        return Shot(base64.b64decode((await drawing)["data"]))

    async def _last_frame(self) -> Shot:
        window = self._window
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                if self._app.has_agent and (data := await self._app.main(protocol.last_picture(window.id))):
                    return Shot(base64.b64decode(data))
        if window.detached:
            raise window.in_no_window("ERROR")
        hint = 'Show it, with window_set state "normal", or read it with snapshot.'
        if window.kind == "webview" and not self._app.has_agent:
            hint = "Without the main agent, take the window that holds this webview."
        error = f"Window {window.id} draws nothing: it is busy, empty, or was resized or loaded after hiding."
        raise window.blocked or ToolError("ERROR", "not_painted", error, hint)
