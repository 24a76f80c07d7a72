"""Asks DevTools what a page cannot tell: its listeners, and where a CSS rule is written."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from playwright.async_api import Error, Frame

from electroscope.app.app import App
from electroscope.app.devtools import DevTools, devtools_for, original_place
from electroscope.app.sources import as_path
from electroscope.app.window import Window
from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT
from electroscope.features.components.authorship import is_own, places_in, short
from electroscope.features.drag.verdicts.trace import Rule
from electroscope.features.styles.cascade import Declaration, winner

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
        sheets: dict[str, Any] = {}
        devtools.on(
            "CSS.styleSheetAdded",
            lambda event: sheets.update({event["header"]["styleSheetId"]: event["header"]}),
        )
        await devtools.send("DOM.getDocument", {"depth": 0})
        await devtools.send("CSS.enable")
        matched: dict[int, dict[str, Any]] = {}
        for element, name in wanted:
            if element not in matched:
                matched[element] = await _matched_styles(devtools, element)
            if found := winner(matched[element], name):
                location = await _sheet_location(app, devtools, found, sheets.get(found.sheet or ""))
                value = found.value + " !important" * found.important
                rules[element, name] = Rule(
                    property=found.property, value=value, selector=found.selector, location=location
                )
    return rules


async def _matched_styles(devtools: DevTools, element: int) -> dict[str, Any]:
    # An element that has left the document has no node to ask about.
    with suppress(Error):
        if reference := await devtools.reference("dragElement", element):
            node = await devtools.send("DOM.requestNode", {"objectId": reference})
            return dict(await devtools.send("CSS.getMatchedStylesForNode", node))
    return {}


async def _is_made_by_script(devtools: DevTools, sheet: dict[str, Any]) -> bool:
    """A `<style>` that `innerHTML` makes while the page loads is said to start where the parser then was."""
    try:
        await devtools.send("Page.enable")
        page = await devtools.send(
            "Page.getResourceContent", {"frameId": sheet["frameId"], "url": sheet["sourceURL"]}
        )
    except Error:
        return False
    lines = [] if page["base64Encoded"] else page["content"].split("\n")[int(sheet["startLine"]) :]
    return bool(lines) and lines[0][: int(sheet["startColumn"])].lower().endswith("</script>")


async def _sheet_location(
    app: App, devtools: DevTools, found: Declaration, sheet: dict[str, Any] | None
) -> str | None:
    if sheet is None or found.line is None:
        return None
    if sheet["isInline"]:
        if await _is_made_by_script(devtools, sheet):
            return None
        return short(Position(as_path(sheet["sourceURL"]), int(sheet["startLine"]) + found.line + 1, 1))
    # A sheet that a script made carries the address of the page, where its lines mean nothing.
    if not sheet["sourceURL"] or (sheet["isMutable"] and not sheet.get("hasSourceURL")):
        return None
    return short((await original_place(app, sheet["sourceURL"], found.line + 1, found.column + 1))[0])
