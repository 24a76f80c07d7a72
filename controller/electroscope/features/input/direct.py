"""Clicks for an element that is ready now, in fewer CDP messages than Playwright takes."""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal

from electroscope.app.element import Element
from electroscope.app.iframes import viewport_of
from electroscope.app.protocol import drawn_box
from electroscope.app.window import Window
from electroscope.core.model import Point
from electroscope.features.input import protocol
from electroscope.features.input.keys import holding


async def click_now(element: Element) -> bool:
    """A plain left click. False, with no button pressed, when the element has to be waited for."""
    first = await element.try_now(protocol.aim())
    if not first:
        return False
    point = first.point

    async def mouse(kind: str, **more: Any) -> None:
        await element.window.cdp("Input.dispatchMouseEvent", {"type": kind, **point._asdict(), **more})

    # A move is answered with the next frame, so this also finds an element that moves or gets covered.
    await mouse("mouseMoved", button="none")
    second = await element.try_now(protocol.aim())
    if not second or second.point != point:
        return False
    # Between frames the animations' clock may run ahead to the next one's time. Then no move could show.
    if second.clock is not None and second.clock == first.clock:
        return False
    press = {"button": "left", "clickCount": 1}
    await asyncio.gather(
        mouse("mousePressed", buttons=1, force=0.5, **press), mouse("mouseReleased", **press)
    )
    return True


async def scaled_point(element: Element, position: Point | None) -> tuple[float, float] | None:
    """Where to press an element in a scaled frame, which is scrolled into view. None in any other frame."""
    if (await viewport_of(element.frame)).scale == 1:
        return None
    await element.locator.scroll_into_view_if_needed()
    if not await element.run(protocol.aim()) or not (box := await element.run(drawn_box())):
        # Playwright says what is in the way.
        return None
    offset = position or Point(x=box.width / 2, y=box.height / 2)
    point = (await viewport_of(element.frame)).inner(box.x + offset.x, box.y + offset.y, 1)
    return point.x, point.y


async def click_at(
    window: Window,
    point: tuple[float, float],
    button: Literal["left", "right", "middle"],
    count: int,
    modifiers: Sequence[str],
) -> None:
    page = await window.page()
    async with holding(window, modifiers):
        # Playwright would give up between the press and the release.
        await asyncio.shield(page.mouse.click(*point, button=button, click_count=count))
