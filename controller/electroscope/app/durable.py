"""A selector for a ref's element that still finds it in another run of the app."""

import asyncio
import contextlib
from weakref import WeakKeyDictionary

from playwright.async_api import Error, Frame

from electroscope.app.element import Element
from electroscope.core.errors import ToolError
from electroscope.core.text import loads
from electroscope.electron.replies import unwrap
from electroscope.electron.scripts import AGENT

_SECONDS = 2
_PATH = f"(element) => {AGENT}.run('durable.path', '{{}}', [element])"

# An Element lasts for one call, in which the journal and the transcript both ask.
_known: WeakKeyDictionary[Element, str | None] = WeakKeyDictionary()


async def durable_selector(element: Element) -> str | None:
    """By test id, id, role and name, label, text or, failing those, position.

    None for an element that was not named by a ref, or that cannot be asked in time. Never raises.
    """
    if element.ref is not None and element not in _known:
        _known[element] = None
        with contextlib.suppress(Error, ToolError, TimeoutError):
            async with asyncio.timeout(_SECONDS):
                if selector := await _within_frame(element):
                    _known[element] = await _way_into(element.frame) + selector
    return _known.get(element)


async def _within_frame(element: Element) -> str | None:
    numbered = None
    for selector in await element.run("durable.candidates"):
        # Playwright may refuse a selector that is made of the app's text.
        with contextlib.suppress(Error):
            matches = Element(element.window, element.frame, selector)
            found, place = await matches.find_all("durable.place", {"ref": element.ref})
            if found and place["index"] >= 0:
                if place["count"] == 1:
                    return str(selector)
                numbered = f"{selector} >> nth={place['index']}"
    return numbered


async def _way_into(frame: Frame) -> str:
    if not frame.parent_frame:
        return ""
    holder = await frame.frame_element()
    path = unwrap(loads(await holder.evaluate(_PATH)))
    await holder.dispose()
    return f"{await _way_into(frame.parent_frame)}{path} >> internal:control=enter-frame >> "
