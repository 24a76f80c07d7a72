"""Looking into iframes from their window: where things are, and what has focus."""

from typing import Any

from playwright.async_api import Frame

from electroscope.app.element import Element
from electroscope.app.window import Window
from electroscope.electron.scripts import AGENT


async def origin_of(window: Window, frame: Frame | None) -> tuple[float, float]:
    """Where the frame's viewport begins in the window's."""
    if not frame or not frame.parent_frame:
        return 0, 0
    root = Element(window, frame, ":root")
    inside, outside = await root.run("box"), await root.locator.bounding_box()
    return (outside["x"] - inside["x"], outside["y"] - inside["y"]) if inside and outside else (0, 0)


async def move_to_window(window: Window, frame: Frame | None, *boxes: dict[str, float] | None) -> None:
    """Turn boxes that a frame has measured into the window's coordinates."""
    x, y = await origin_of(window, frame)
    for box in filter(None, boxes):
        box.update(x=box["x"] + x, y=box["y"] + y)


async def focused_in(window: Window) -> Any:
    """The summary of the element that has focus, in a frame of whatever origin, or None."""
    frame = None
    while (found := await window.run("focused", frame=frame)) and found["tag"] in ("IFRAME", "FRAME"):
        holder = await (frame or (await window.page()).main_frame).evaluate_handle(
            f"{AGENT}.selectors.kept()[0]"
        )
        inner = await element.content_frame() if (element := holder.as_element()) else None
        await holder.dispose()
        if not inner or not inner.url:
            break
        frame = inner
    await move_to_window(window, frame, found and found["box"])
    return found
