"""Makes a menu's shortcut work in a window that is not the active one, where Chromium drops it."""

import contextlib
import sys
from collections.abc import AsyncIterator

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.accelerators import path_of
from electroscope.core.chords import keys_of


@contextlib.asynccontextmanager
async def accelerator_fallback(app: App, window: Window, chord: str) -> AsyncIterator[None]:
    """Press the chord inside. Its menu item is clicked if neither the page nor the menu has taken it."""
    path, target = None, {"windowId": window.id}
    if app.has_agent and not (before := await app.main("accelerators.state", target))["active"]:
        menus = await app.main("menus.list", target)
        path = path_of(menus.get("application", []), chord, mac=sys.platform == "darwin")
    if path:
        await window.run("accelerators.watch")
    yield
    key = keys_of(chord)[-1]
    if not path or not await window.run("accelerators.unhandled", {"key": " " if key == "Space" else key}):
        return
    if (await app.main("accelerators.state", target))["fired"] == before["fired"]:
        await app.main("menus.click", {**target, "path": path, "only": "application"})
