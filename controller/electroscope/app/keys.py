"""Presses keys. The supervisor's `keys` tap makes each of them reach Electron as a real one does."""

import contextlib

from playwright.async_api import Error

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.chords import keys_of


async def press_key(app: App, window: Window, chord: str) -> None:
    keys = keys_of(chord)
    keyboard = (await window.page()).keyboard
    if len(chord) == 1 and not chord.isascii():
        await keyboard.type(chord)
        return
    # Playwright's own `press` leaves the modifiers down when the last key is unknown or is cut short.
    held: list[str] = []
    try:
        for key in keys:
            held.append(key)
            await keyboard.down(key)
    finally:
        for key in reversed(held):
            # The key may have closed the window.
            with contextlib.suppress(Error):
                await keyboard.up(key)
