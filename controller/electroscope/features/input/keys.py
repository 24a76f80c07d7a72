"""Presses keys. The supervisor's `keys` tap makes each of them reach Electron as a real one does."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Sequence

from playwright.async_api import Error

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.features.input import protocol
from electroscope.features.input.chords import keys_of, modifiers_of, physical_key, signature

_FRAME_SECONDS = 0.5
_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}


@contextlib.asynccontextmanager
async def holding(window: Window, keys: Sequence[str]) -> AsyncIterator[None]:
    """Holds keys down, and lets them go however the block ends.

    Playwright's own `press`, `type` and `click` leave keys down when they are cut short.
    """
    keyboard = (await window.page()).keyboard
    held: list[str] = []

    async def send(key: str, *, down: bool) -> None:
        if len(key) > 1 or key.isascii():
            await (keyboard.down(key) if down else keyboard.up(key))
            return
        # Playwright knows only the US layout.
        modifiers = modifiers_of(held) & _MODIFIER_BITS.keys()
        code, number = physical_key(key)
        event = {"key": key, "code": code, "modifiers": sum(_MODIFIER_BITS[name] for name in modifiers)}
        # As the tap does for Playwright's keys: Electron heeds only a raw one with a native code.
        codes: dict[str, object] = {"windowsVirtualKeyCode": number, "nativeVirtualKeyCode": number}
        if sys.platform == "darwin":
            # Without its character, AppKit takes it for the shortcut of the first item that has none.
            codes["text"] = key
        events = [{**event, **codes, "type": "rawKeyDown" if down else "keyUp"}]
        if down and modifiers <= {"Shift"}:
            events.append({**event, "type": "char", "text": key})
        await asyncio.gather(*(window.cdp("Input.dispatchKeyEvent", one) for one in events))

    try:
        for key in keys:
            held.append(key)
            await send(key, down=True)
        yield
    finally:
        # Together, so that all are queued even if the page is busy. A key may have closed the window.
        releases = (send(key, down=False) for key in reversed(held))
        await asyncio.shield(asyncio.gather(*releases, return_exceptions=True))


async def tap(window: Window, keys: Sequence[str]) -> None:
    async with holding(window, keys):
        pass


async def press_key(app: App, window: Window, chord: str) -> bool:
    """Returns whether it is known to have run a menu item."""
    async with holding(window, keys_of(chord)):
        return app.has_agent and await _run_unheard_accelerator(app, window, chord)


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
