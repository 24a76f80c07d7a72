"""Takes scenes. It runs no code in a page and wakes no window, so the app cannot tell."""

import asyncio
import base64
import contextlib

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.features.recording import protocol
from electroscope.features.recording.scenes import Layer, Pane, Scene
from electroscope.features.screenshots.pictures import Shutter
from electroscope.features.screenshots.protocol import Layout

_LAYOUT_SECONDS = 1


class Viewfinder:
    def __init__(self, app: App) -> None:
        self._app = app
        self._last: dict[Window, Layer] = {}
        self._asked: dict[Window, asyncio.Task[None]] = {}

    def shown(self) -> list[Window]:
        """A webview is in its host's frames."""
        pages = [page for page in self._app.windows.open.values() if page.kind != "webview" and page.url]
        return [page for page in pages if page.visible and not (page.minimized or page.crashed)]

    async def scene(self, seconds: float, *, fresh: bool) -> Scene | None:
        """None if no page that is shown has a frame yet. Unless it must be `fresh`, a page that gives none
        in time has its last one in the scene."""
        pages = self.shown()
        self._last = {page: layer for page, layer in self._last.items() if page in pages}
        for page in pages:
            if page not in self._asked:
                self._asked[page] = self._app.intake.spawn(self._copy(page))
        if pages:
            _, late = await asyncio.wait([self._asked[page] for page in pages], timeout=seconds)
            if fresh and len(late) == len(pages):
                return None
        layers = {page.id: self._last[page] for page in pages if page in self._last}
        if pages and not layers:
            return None
        panes = [_pane(layout, layers) for layout in await self._layouts(pages)]
        return (*panes, *(Pane(layer.size, (layer,)) for layer in layers.values()))

    async def _copy(self, page: Window) -> None:
        try:
            if frame := await self._app.relay(protocol.last_frame(page.session_id)):
                size = (max(round(frame.width), 1), max(round(frame.height), 1))
                layer = Layer(base64.b64decode(frame.data), 0, 0, size)
                # Scenes then share the bytes of a page that has not changed.
                if layer != self._last.get(page):
                    self._last[page] = layer
            else:
                self._last.pop(page, None)
        finally:
            del self._asked[page]

    async def _layouts(self, pages: list[Window]) -> list[Layout]:
        """Of the native windows that hold views."""
        layouts: list[Layout] = []
        with contextlib.suppress(ToolError, TimeoutError):
            async with asyncio.timeout(_LAYOUT_SECONDS):
                for page in pages:
                    placed = {view.window_id for layout in layouts for view in layout.views}
                    if page.kind == "view" and page.id not in placed:
                        async with self._app.state(Shutter).open(page) as layout:
                            layouts.append(layout)
        return layouts


def _pane(layout: Layout, layers: dict[int, Layer]) -> Pane:
    """Takes its own out of `layers`."""
    own = [layers.pop(layout.page_id)] if layout.page_id in layers else []
    for view in layout.views:
        if layer := layers.pop(view.window_id, None):
            own.append(layer._replace(x=round(view.x), y=round(view.y)))
    return Pane((max(round(layout.width), 1), max(round(layout.height), 1)), tuple(own))
