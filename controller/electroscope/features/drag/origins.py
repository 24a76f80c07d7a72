"""Asks DevTools what a page cannot tell: its listeners, and where a CSS rule is written."""

from collections.abc import Iterable
from typing import Any

from playwright.async_api import Frame

from electroscope.app.app import App
from electroscope.app.devtools import devtools_for, original_place
from electroscope.app.window import Window
from electroscope.electron.scripts import AGENT
from electroscope.features.components.authorship import is_own, places_in, short
from electroscope.features.drag.verdicts.trace import Rule
from electroscope.features.styles.cascade import winner
from electroscope.features.styles.sheets import Sheets

_STACK_FRAMES = 8


async def lend_listeners(window: Window, frame: Frame) -> None:
    """Hands the agent `getEventListeners`, which sees only the listeners of the frame that it was made in."""
    lend = {"expression": f"{AGENT}.selectors.dragLister(getEventListeners)", "includeCommandLineAPI": True}
    if frame.parent_frame is None:
        await window.cdp("Runtime.evaluate", lend)
        return
    async with devtools_for(frame) as devtools:
        for context in devtools.contexts:
            await devtools.send("Runtime.evaluate", {**lend, **context})


async def error_location(app: App, stack: str) -> str | None:
    """The first place in a stack that is the app's own code, as `file:line`."""
    frames = places_in(stack)[:_STACK_FRAMES]
    places = [(await original_place(app, url, line, column))[0] for url, line, column in frames]
    own = [place for place in places if is_own(place.source)]
    return next((short(place) for place in own or places), None)


async def css_rules(app: App, frame: Frame, wanted: Iterable[tuple[int, str]]) -> dict[tuple[int, str], Rule]:
    """The winning declaration for each pair of a drag's tracked element and a property."""
    rules = {}
    async with devtools_for(frame) as devtools:
        sheets = await Sheets.of(app, devtools)
        matched: dict[int, dict[str, Any]] = {}
        for element, name in wanted:
            if element not in matched:
                matched[element] = await sheets.matched(await devtools.reference("dragElement", element))
            if found := winner(matched[element], name):
                place = await sheets.place(found)
                value = found.value + " !important" * found.important
                rules[element, name] = Rule(
                    property=found.property,
                    value=value,
                    selector=found.selector,
                    location=place and short(place),
                )
    return rules
