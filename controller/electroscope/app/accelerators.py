"""Makes a menu's shortcut work in a window that is not the active one, where Chromium drops it."""

import contextlib
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.accelerators import path_of
from electroscope.core.chords import keys_of


@dataclass
class Shortcut:
    fired: bool = False
    """Whether a menu item ran."""


@contextlib.asynccontextmanager
async def accelerator_fallback(app: App, window: Window, chord: str) -> AsyncIterator[Shortcut]:
    """Press the chord inside. Its menu item is clicked if neither the page nor the menu has taken it."""
    shortcut, path, target = Shortcut(), None, {"windowId": window.id}
    hello = app.process.hello
    if not hello or {"menus", "accelerators"} & set(hello["failed"]):
        yield shortcut
        return
    if not (before := await app.main("accelerators.state", target))["active"]:
        menus = await app.main("menus.list", target)
        if path := path_of(menus.get("application", []), chord, mac=sys.platform == "darwin"):
            await window.run("accelerators.watch")
    yield shortcut
    key = keys_of(chord)[-1].replace("Space", " ")
    unhandled = path and await window.run("accelerators.unhandled", {"key": key})
    shortcut.fired = (await app.main("accelerators.state"))["fired"] != before["fired"]
    if unhandled and not shortcut.fired:
        shortcut.fired = True
        await app.main("menus.click", {**target, "path": path, "only": "application"})
