"""Looking into iframes from their window: where things are, and what has focus.

Playwright's own boxes ignore a `transform: scale()` on an iframe of another site.
"""

from dataclasses import dataclass
from typing import Any

from playwright.async_api import Frame

from electroscope.app.element import Element
from electroscope.app.window import Window
from electroscope.core.text import loads
from electroscope.electron.replies import unwrap
from electroscope.electron.scripts import AGENT


@dataclass(frozen=True)
class Viewport:
    """Where a frame's viewport begins in the window's, and how large its pixels are there."""

    x: float = 0
    y: float = 0
    scale: float = 1

    def inner(self, x: float, y: float, scale: float) -> "Viewport":
        return Viewport(self.x + x * self.scale, self.y + y * self.scale, self.scale * scale)

    def place(self, box: dict[str, float]) -> dict[str, float]:
        """A box that the frame has measured, in the window's pixels."""
        corner = self.inner(box["x"], box["y"], 1)
        return {
            "x": corner.x,
            "y": corner.y,
            **{side: box[side] * self.scale for side in ("width", "height")},
        }


async def viewport_of(frame: Frame | None) -> Viewport:
    if not frame or not frame.parent_frame:
        return Viewport()
    holder = await frame.frame_element()
    try:
        inset = await holder.evaluate(f"(holder) => {AGENT}.run('inset', '{{}}', [holder])")
    finally:
        await holder.dispose()
    return (await viewport_of(frame.parent_frame)).inner(**unwrap(loads(inset)))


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


async def box_in_window(element: Element) -> dict[str, float] | None:
    """None if it does not exist or is not drawn."""
    box = (await element.find("box"))[1]
    return (await viewport_around(element)).place(box) if box else None


async def scaled_point(element: Element, position: dict[str, float] | None) -> tuple[float, float] | None:
    """Where to press an element in a scaled frame, which is scrolled into view. None in any other frame."""
    if (await viewport_of(element.frame)).scale == 1:
        return None
    await element.locator.scroll_into_view_if_needed()
    if not await element.run("aim"):
        # Playwright says what is in the way.
        return None
    viewport, box = await viewport_of(element.frame), await element.run("box")
    offset = position or {"x": box["width"] / 2, "y": box["height"] / 2}
    point = viewport.inner(box["x"] + offset["x"], box["y"] + offset["y"], 1)
    return point.x, point.y


async def focused_in(window: Window) -> Any:
    """The summary of the element that has focus, in a frame of whatever origin, or None."""
    frame = None
    while (found := await window.run("focused", frame=frame)) and found["tag"] in ("IFRAME", "FRAME"):
        outer = frame or (await window.page()).main_frame
        holder = await outer.evaluate_handle(f"{AGENT}.selectors.kept()[0]")
        inner = await element.content_frame() if (element := holder.as_element()) else None
        await holder.dispose()
        if not inner or not inner.url:
            break
        frame = inner
    return found and {**found, "box": (await viewport_of(frame)).place(found["box"])}
