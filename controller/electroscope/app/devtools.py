"""A DevTools session on one frame, for what a page cannot tell of itself."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from playwright.async_api import CDPSession, Error, Frame

from electroscope.app.app import App
from electroscope.app.sources import as_path
from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT


class DevTools:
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
        created: list[dict[str, Any]] = []
        if frame.parent_frame:
            session.on("Runtime.executionContextCreated", lambda event: created.append(event["context"]))
            await session.send("Runtime.enable")
        contexts = [{"contextId": item["id"]} for item in created if item.get("auxData", {}).get("isDefault")]
        yield DevTools(session, contexts or [{}])
    finally:
        with suppress(Error):
            await session.detach()


async def original_place(app: App, url: str, line: int, column: int) -> tuple[Position, bool]:
    """A place through its source map, and whether it had one."""
    mapped = await app.sources.resolve(url, line, column) if url else None
    return mapped or Position(as_path(url), line, column), mapped is not None
