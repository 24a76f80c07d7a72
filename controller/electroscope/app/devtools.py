"""A DevTools session on one frame, for what a page cannot tell of itself."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import PurePath
from typing import Any

from playwright.async_api import CDPSession, Error, Frame

from electroscope.app.app import App
from electroscope.app.sources import as_path
from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT

_PRELOAD_WORLD = "Electron Isolated Context"
UNKNOWN_PACKAGE = "node_modules/src"
"""Where a library's file is put if its source map does not say whose it is."""
_LARGEST_HEAP = 200 << 20


class DevTools:
    """A session of its own, so that the domains it enables end with it."""

    def __init__(self, session: CDPSession) -> None:
        self.send = session.send
        self.on = session.on
        self._created: list[dict[str, Any]] = []
        self.contexts: list[dict[str, int]] = [{}]
        session.on("Runtime.executionContextCreated", lambda event: self._created.append(event["context"]))

    async def enter_frames(self) -> None:
        await self.send("Runtime.enable")
        pages = [item for item in self._created if item.get("auxData", {}).get("isDefault")]
        self.contexts = [{"contextId": item["id"]} for item in pages] or [{}]

    async def reference(self, getter: str, key: int | str, *, isolated: bool = False) -> str | None:
        """The object that the agent has for a key. In other frames than the right one, the agent throws."""
        expression = f"{AGENT}.selectors.{getter}({json.dumps(key)})"
        found = await self._first_object(expression, self.contexts)
        if found is None and isolated:
            return await self._first_object(expression, await self.isolated_contexts())
        return found

    async def isolated_contexts(self) -> list[dict[str, int]]:
        """The worlds that preloads run in."""
        await self.send("Runtime.enable")
        return [{"contextId": item["id"]} for item in self._created if item["name"] == _PRELOAD_WORLD]

    @asynccontextmanager
    async def lent_heap(self, anchor: str) -> AsyncIterator[None]:
        """Lends the agent every object of the world that the anchor is in, unless there are too many."""

        async def call(target: str, body: str) -> Any:
            asked = {"objectId": target, "functionDeclaration": f"function () {{ {body} }}"}
            return (await self.send("Runtime.callFunctionOn", asked))["result"]

        if (await self.send("Runtime.getHeapUsage"))["usedSize"] <= _LARGEST_HEAP:
            root = await call(anchor, "return ({}).__proto__")
            found = await self.send("Runtime.queryObjects", {"prototypeObjectId": root["objectId"]})
            await call(found["objects"]["objectId"], f"{AGENT}.selectors.componentHeap(this)")
        try:
            yield
        finally:
            with suppress(Error):
                await call(anchor, f"{AGENT}.selectors.componentHeap()")

    async def _first_object(self, expression: str, contexts: list[dict[str, int]]) -> str | None:
        for context in contexts:
            answer = await self.send("Runtime.evaluate", {"expression": expression, **context})
            if "exceptionDetails" not in answer and "objectId" in answer["result"]:
                return str(answer["result"]["objectId"])
        return None


@asynccontextmanager
async def devtools_for(frame: Frame) -> AsyncIterator[DevTools]:
    session = None
    # Only a frame in a process of its own has a session; any other is reached through its parent's.
    owner: Frame | None = frame
    while session is None and owner and owner.parent_frame:
        with suppress(Error):
            session = await frame.page.context.new_cdp_session(owner)
        owner = owner.parent_frame
    session = session or await frame.page.context.new_cdp_session(frame.page)
    try:
        devtools = DevTools(session)
        if frame.parent_frame:
            await devtools.enter_frames()
        yield devtools
    finally:
        with suppress(Error):
            await session.detach()


async def original_place(app: App, url: str, line: int, column: int) -> tuple[Position, bool]:
    """A place through its source map, and whether it had one."""
    mapped = await app.sources.resolve(url, line, column) if url else None
    looks_own = mapped and "node_modules" not in mapped.source
    if mapped and looks_own and ("node_modules" in url or mapped.source in await app.sources.strays(url)):
        mapped = mapped._replace(source=f"{UNKNOWN_PACKAGE}/{PurePath(mapped.source).name}")
    return mapped or Position(as_path(url), line, column), mapped is not None
