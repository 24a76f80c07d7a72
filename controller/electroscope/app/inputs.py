"""Clicks and text for an element that is ready now, in fewer CDP messages than Playwright takes."""

import asyncio
from typing import Any

from electroscope.app.element import Element


async def click_now(element: Element) -> bool:
    """A plain left click. False, with no button pressed, when the element has to be waited for."""
    point = await element.try_now("aim")
    if not point:
        return False

    async def mouse(kind: str, **more: Any) -> None:
        await element.window.cdp("Input.dispatchMouseEvent", {"type": kind, **point, **more})

    # A move is answered with the next frame, so this also finds an element that moves or gets covered.
    await mouse("mouseMoved", button="none")
    if await element.try_now("aim") != point:
        return False
    press = {"button": "left", "clickCount": 1}
    await asyncio.gather(
        mouse("mousePressed", buttons=1, force=0.5, **press), mouse("mouseReleased", **press)
    )
    return True


async def fill_now(element: Element, text: str) -> bool:
    """Replace a text field's content. False, with nothing typed, when it has to be waited for."""
    if not text or not await element.try_now("selectText"):
        return False
    await element.window.cdp("Input.insertText", {"text": text})
    return True
