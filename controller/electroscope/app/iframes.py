"""Looking into iframes from their window: where things are, and what has focus.

Playwright's own boxes ignore a `transform: scale()` on an iframe of another site.
"""

from dataclasses import dataclass
from typing import TypeVar

from playwright.async_api import Frame

from electroscope.app import protocol
from electroscope.app.element import Element
from electroscope.app.window import Window, run_on_holder
from electroscope.core.geometry import Rect
from electroscope.core.model import Box
from electroscope.electron.scripts import AGENT

_B = TypeVar("_B", Box, Rect)


@dataclass(frozen=True)
class Viewport:
    """Where a frame's viewport begins in the window's, and how large its pixels are there."""

    x: float = 0
    y: float = 0
    scale: float = 1

    def inner(self, x: float, y: float, scale: float) -> "Viewport":
        return Viewport(self.x + x * self.scale, self.y + y * self.scale, self.scale * scale)

    def place(self, box: _B) -> _B:
        """A box that the frame has measured, in the window's pixels."""
        corner = self.inner(box.x, box.y, 1)
        return type(box)(x=corner.x, y=corner.y, width=box.width * self.scale, height=box.height * self.scale)


async def viewport_of(frame: Frame | None) -> Viewport:
    if not frame or not frame.parent_frame:
        return Viewport()
    inset = await run_on_holder(frame, protocol.inset())
    return (await viewport_of(frame.parent_frame)).inner(inset.x, inset.y, inset.scale)


async def frame_of(element: Element) -> Frame:
    """The frame that an element is in, which its selector may have entered."""
    if not element.may_enter_frames or not element.frame.child_frames:
        return element.frame
    handle = await element.locator.element_handle()
    try:
        return await handle.owner_frame() or element.frame
    finally:
        await handle.dispose()


async def viewport_around(element: Element) -> Viewport:
    """That of the frame which an existing element is in."""
    return await viewport_of(await frame_of(element))


async def box_in_window(element: Element) -> Box | None:
    """None if it does not exist or is not drawn."""
    box = (await element.find(protocol.drawn_box()))[1]
    return (await viewport_around(element)).place(box) if box else None


async def focused_in(window: Window) -> protocol.FocusedElement | None:
    """The summary of the element that has focus, in a frame of whatever origin, or None."""
    return (await focus_of(window))[0]


async def focus_of(window: Window) -> tuple[protocol.FocusedElement | None, Frame | None]:
    """`focused_in`, and the iframe that has focus, if one has."""
    frame = None
    while (found := await window.run(protocol.focused(), frame)) and found.tag in ("IFRAME", "FRAME"):
        outer = frame or (await window.page()).main_frame
        holder = await outer.evaluate_handle(f"{AGENT}.selectors.kept()[0]")
        inner = await element.content_frame() if (element := holder.as_element()) else None
        await holder.dispose()
        if not inner or not inner.url:
            break
        frame = inner
    if found:
        found.box = (await viewport_of(frame)).place(found.box)
    return found, frame
