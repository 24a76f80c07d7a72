"""Clicks for an element that is ready now, in fewer CDP messages than Playwright takes."""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal

from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.iframes import viewport_of
from electroscope.app.protocol import drawn_box
from electroscope.app.window import Window
from electroscope.core.model import Point
from electroscope.features.input import protocol
from electroscope.features.input.aiming import taken
from electroscope.features.input.keys import holding


async def click_now(call: Call, element: Element) -> bool:
    """A plain left click. False, with no button pressed, when the element has to be waited for."""
    if not (first := found.aim if (found := taken(element)) else None):
        return False
    point = first.point

    async def mouse(kind: str, **more: Any) -> None:
        await element.window.cdp("Input.dispatchMouseEvent", {"type": kind, **point._asdict(), **more})

    def move() -> "asyncio.Task[None]":
        return call.app.intake.spawn(mouse("mouseMoved", button="none"))

    async def aim_after(moving: "asyncio.Task[None]") -> protocol.Aim | None:
        await moving
        return (await element.find(protocol.aim()))[1]

    # Aiming again finds an element that moves or gets covered. Chromium holds a move until the next frame,
    # or the next input. So a second one hurries it, in a page that has nothing to show in that frame.
    hover, frame = move(), move() if first.at_rest else None
    second = await aim_after(hover)
    if frame and second and not second.at_rest:
        second = await aim_after(frame)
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
