"""Presses keys. The supervisor's `keys` tap makes each of them reach Electron as a real one does."""

import asyncio
import contextlib

from playwright.async_api import Error

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.features.input import protocol
from electroscope.features.input.chords import keys_of, signature

_FRAME_SECONDS = 0.5


async def press_key(app: App, window: Window, chord: str) -> bool:
    """Returns whether it is known to have run a menu item."""
    keys = keys_of(chord)
    keyboard = (await window.page()).keyboard
    if len(chord) == 1 and not chord.isascii():
        await keyboard.type(chord)
        return False
    # Playwright's own `press` leaves the modifiers down when the last key is unknown or is cut short.
    held: list[str] = []
    try:
        for key in keys:
            held.append(key)
            await keyboard.down(key)
        return app.has_agent and await _run_unheard_accelerator(app, window, chord)
    finally:
        for key in reversed(held):
            # The key may have closed the window.
            with contextlib.suppress(Error):
                await keyboard.up(key)


async def _run_unheard_accelerator(app: App, window: Window, chord: str) -> bool:
    """Does for a window without the desktop's focus what Chromium does for the one that has it."""
    # The key may have closed the window or left the page, and the app may lack the menus probe.
    with contextlib.suppress(ToolError, Error):
        pressed = signature(chord)
        unheard = await app.main(protocol.unheard_accelerators(window.id))
        if not (matches := [one for one in unheard.accelerators if _is(one, pressed)]):
            return unheard.ran
        if not await _page_used_key(window):
            await app.main(protocol.accelerate(window.id, matches[-1], sorted(pressed[0])))
            return True
    return False


async def _page_used_key(window: Window) -> bool:
    keys = [await window.run(protocol.last_key())]
    if keys[0].focus_in_frame and (frames := (await window.page()).frames[1:]):
        asked = [asyncio.ensure_future(window.run(protocol.last_key(), frame)) for frame in frames]
        try:
            # The frame of a webview element, or of an iframe that has not loaded, never answers.
            await asyncio.wait(asked, timeout=_FRAME_SECONDS)
        finally:
            keys += [one.result() for one in asked if not one.cancel() and not one.exception()]
    return bool(max(keys, key=lambda key: key.t).used)


def _is(accelerator: str, pressed: tuple[frozenset[str], str]) -> bool:
    try:
        return signature(accelerator.replace(" ", "")) == pressed
    except ToolError:
        return False
