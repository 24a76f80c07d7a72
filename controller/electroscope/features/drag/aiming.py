"""Turns a drag's elements and points into places: a point of the window, and the frame that it is in."""

from dataclasses import dataclass
from typing import Any

from playwright.async_api import Frame

from electroscope.app.element import Element
from electroscope.app.iframes import Viewport, frame_of, viewport_of
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.geometry import Point, Rect
from electroscope.features.drag import protocol


@dataclass
class Place:
    point: Point
    frame: Frame
    viewport: Viewport
    element: Element | None = None
    in_view: bool = True

    def local(self, point: Point) -> Point:
        x, y, scale = self.viewport.x, self.viewport.y, self.viewport.scale
        return Point((point.x - x) / scale, (point.y - y) / scale)


async def place_of(element: Element, *, scroll: bool, wait_ms: float) -> Place:
    """Where a user would press the element, once it is there."""
    exists, aim = await element.find(protocol.aim(scroll))
    if not exists:
        await element.locator.wait_for(state="attached", timeout=wait_ms)
        aim = await element.run(protocol.aim(scroll))
    if aim is None:
        raise ToolError(
            "ERROR", "not_visible", f"{element.label} is not drawn.", "Open what contains it first."
        )
    frame = await frame_of(element) if aim.in_frame else element.frame
    viewport = await viewport_of(frame)
    at = viewport.place(Rect(aim.x, aim.y, 0, 0))
    return Place(Point(at.x, at.y), frame, viewport, element, aim.in_view)


async def place_at(window: Window, point: Point) -> Place:
    """The innermost frame that a press at the point goes to."""
    place = Place(point, (await window.page()).main_frame, Viewport())
    while place.frame.child_frames:
        if not await window.run(protocol.enters_frame(*place.local(point)), place.frame):
            break
        for child in reversed(place.frame.child_frames):
            box: Any = await (await child.frame_element()).bounding_box()
            if box and Rect(**box).holds(point):
                place = Place(point, child, await viewport_of(child))
                break
        else:
            break
    return place
