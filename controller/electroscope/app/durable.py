"""A selector for a ref's element that still finds it in another run of the app."""

import asyncio
import contextlib
from typing import NamedTuple

from playwright.async_api import Error, Frame

from electroscope.app import protocol
from electroscope.app.element import Element
from electroscope.app.window import run_on_holder
from electroscope.core.errors import ToolError

_SECONDS = 2


class Durable(NamedTuple):
    selector: str | None
    window_id: int | None
    """A ref knows its window, and a selector does not. None for the current one."""


async def durable_selector(element: Element) -> str | None:
    """By test id, id, role and name, label, text or, failing those, position. None if the page cannot say."""
    with contextlib.suppress(Error, ToolError, TimeoutError):
        async with asyncio.timeout(_SECONDS):
            if selector := await _within_frame(element):
                return await _way_into(element.frame) + selector
    return None


async def _within_frame(element: Element) -> str | None:
    numbered = None
    for selector in await element.run(protocol.selector_candidates()):
        # Playwright may refuse a selector that is made of the app's text.
        with contextlib.suppress(Error):
            matches = Element(element.window, element.frame, selector)
            _, place = await matches.find_all(protocol.rank_among_matches(element.ref or 0))
            if place and place.index >= 0:
                if place.count == 1:
                    return selector
                numbered = f"{selector} >> nth={place.index}"
    return numbered


async def _way_into(frame: Frame) -> str:
    if not frame.parent_frame:
        return ""
    path = await run_on_holder(frame, protocol.selector_by_position())
    return f"{await _way_into(frame.parent_frame)}{path} >> internal:control=enter-frame >> "
