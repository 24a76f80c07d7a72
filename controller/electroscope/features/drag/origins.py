"""Asks DevTools what a page cannot tell: its listeners, and where a function or a CSS rule is written."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import PurePath
from typing import Any

from playwright.async_api import CDPSession, Error, Frame

from electroscope.app.app import App
from electroscope.app.sources import as_path
from electroscope.app.window import Window
from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT
from electroscope.features.drag.verdicts.cascade import Declaration, winner
from electroscope.features.drag.verdicts.trace import Rule

_STACK_PLACE = re.compile(r"^\s+at (?:.*? \()?([a-z][\w+.-]*://.+):(\d+):(\d+)\)?$", re.MULTILINE)
_STACK_FRAMES = 8


class _DevTools:
    """A session of its own, so that the domains it enables end with it."""

    def __init__(self, session: CDPSession, contexts: list[dict[str, int]]) -> None:
        self.send = session.send
        self.on = session.on
        self.contexts = contexts

    async def reference(self, getter: str, key: int | str) -> str | None:
        """The object that the agent has for a key. In other frames than the right one, the agent throws."""
        expression = f"{AGENT}.selectors.{getter}({json.dumps(key)})"
        for context in self.contexts:
            answer = await self.send("Runtime.evaluate", {"expression": expression, **context})
            if "exceptionDetails" not in answer and "objectId" in answer["result"]:
                return str(answer["result"]["objectId"])
        return None


@asynccontextmanager
async def _devtools(frame: Frame) -> AsyncIterator[_DevTools]:
    session = None
    # Only a frame in a process of its own has a session; any other is reached through its parent's.
    owner: Frame | None = frame
    while session is None and owner and owner.parent_frame:
        with suppress(Error):
            session = await frame.page.context.new_cdp_session(owner)
        owner = owner.parent_frame
    session = session or await frame.page.context.new_cdp_session(frame.page)
    try:
        created: list[dict[str, Any]] = []
        if frame.parent_frame:
            session.on("Runtime.executionContextCreated", lambda event: created.append(event["context"]))
            await session.send("Runtime.enable")
        contexts = [{"contextId": item["id"]} for item in created if item.get("auxData", {}).get("isDefault")]
        yield _DevTools(session, contexts or [{}])
    finally:
        with suppress(Error):
            await session.detach()


async def lend_listeners(window: Window, frame: Frame) -> None:
    """Hands the agent `getEventListeners`, which sees only the listeners of the frame that it was made in."""
    lend = {"expression": f"{AGENT}.selectors.dragLister(getEventListeners)", "includeCommandLineAPI": True}
    if frame.parent_frame is None:
        await window.cdp("Runtime.evaluate", lend)
        return
    async with _devtools(frame) as devtools:
        for context in devtools.contexts:
            await devtools.send("Runtime.evaluate", {**lend, **context})


async def _original(app: App, url: str, line: int, column: int) -> tuple[Position, bool]:
    """A place through its source map, and whether it had one."""
    mapped = await app.sources.resolve(url, line, column) if url else None
    return mapped or Position(as_path(url), line, column), mapped is not None


def _short(place: Position) -> str:
    return f"{PurePath(place.source.partition('?')[0]).name}:{place.line}"


async def component_source(app: App, frame: Frame, handle: str) -> tuple[Position, bool] | None:
    """Where a React component is written, and whether a source map says so."""
    async with _devtools(frame) as devtools:
        if not (function := await devtools.reference("reactFunction", handle)):
            return None
        about = await devtools.send("Runtime.getProperties", {"objectId": function, "ownProperties": True})
        internal = {item["name"]: item.get("value", {}) for item in about.get("internalProperties", [])}
        if not (place := internal.get("[[FunctionLocation]]", {}).get("value")):
            return None
        url = await _script_url(devtools, place["scriptId"])
    # A portal into a pop-out window runs the code of its opener.
    if url is None and (opener := await frame.page.opener()):
        async with _devtools(opener.main_frame) as devtools:
            url = await _script_url(devtools, place["scriptId"])
    return await _original(app, url, place["lineNumber"] + 1, place["columnNumber"] + 1) if url else None


async def _script_url(devtools: _DevTools, script_id: str) -> str | None:
    """Only the debugger knows it. It must not stop at the app's `debugger` statements."""
    urls: dict[str, str] = {}
    devtools.on("Debugger.scriptParsed", lambda script: urls.update({script["scriptId"]: script["url"]}))
    await asyncio.gather(
        devtools.send("Debugger.enable"), devtools.send("Debugger.setSkipAllPauses", {"skip": True})
    )
    return urls.get(script_id)


async def error_location(app: App, stack: str) -> str | None:
    """The first place in a stack that is the app's own code, as `file:line`."""
    frames = _STACK_PLACE.findall(stack)[:_STACK_FRAMES]
    places = [(await _original(app, url, int(line), int(column)))[0] for url, line, column in frames]
    own = [place for place in places if "node_modules" not in place.source]
    return next((_short(place) for place in own or places), None)


async def css_rules(app: App, frame: Frame, wanted: Iterable[tuple[int, str]]) -> dict[tuple[int, str], Rule]:
    """The winning declaration for each pair of a drag's watched element and a property."""
    rules = {}
    async with _devtools(frame) as devtools:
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
                rules[element, name] = Rule(
                    property=found.property, value=found.value, selector=found.selector, location=location
                )
    return rules


async def _matched_styles(devtools: _DevTools, element: int) -> dict[str, Any]:
    # An element that has left the document has no node to ask about.
    with suppress(Error):
        if reference := await devtools.reference("dragElement", element):
            node = await devtools.send("DOM.requestNode", {"objectId": reference})
            return dict(await devtools.send("CSS.getMatchedStylesForNode", node))
    return {}


async def _is_made_by_script(devtools: _DevTools, sheet: dict[str, Any]) -> bool:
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
    app: App, devtools: _DevTools, found: Declaration, sheet: dict[str, Any] | None
) -> str | None:
    if sheet is None or found.line is None:
        return None
    if sheet["isInline"]:
        if await _is_made_by_script(devtools, sheet):
            return None
        return _short(Position(as_path(sheet["sourceURL"]), int(sheet["startLine"]) + found.line + 1, 1))
    # A sheet that a script made carries the address of the page, where its lines mean nothing.
    if not sheet["sourceURL"] or (sheet["isMutable"] and not sheet.get("hasSourceURL")):
        return None
    return _short((await _original(app, sheet["sourceURL"], found.line + 1, found.column + 1))[0])
