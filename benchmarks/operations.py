"""The few operations that the benchmark asks of every server."""

import asyncio
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

from benchmarks.client import CallFailed, Client, Reply, connect
from benchmarks.setting import App

IDLE_SECONDS = 3

Point = tuple[float, float]


class Unsupported(Exception):
    """The server has no tool for this."""


class Contender(ABC):
    """A server with an app open."""

    name: ClassVar[str]

    def __init__(self, client: Client, scratch: Path) -> None:
        self.client = client
        self.scratch = scratch
        self.replies: list[Reply] = []
        self.cold_start_seconds = 0.0
        self.start_app_seconds: float | None = None

    @classmethod
    @asynccontextmanager
    async def running(cls, app: App, *, pause: bool = False) -> AsyncIterator[Self]:
        """Start the server and the app from nothing, and wait until the app has drawn itself. With `pause`,
        a server that starts apps is left idle first, as a host leaves it."""
        with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as scratch:
            start = time.perf_counter()
            async with cls._open(app, Path(scratch), IDLE_SECONDS * pause) as contender:
                contender.cold_start_seconds = time.perf_counter() - start
                await contender.until(f"document.querySelector('{app.ready_selector}')")
                yield contender

    @classmethod
    @abstractmethod
    def _open(cls, app: App, scratch: Path, idle: float) -> AbstractAsyncContextManager[Self]: ...

    async def call(self, tool: str, /, **arguments: Any) -> Reply:
        reply = await self.client.call(tool, **arguments)
        self.replies.append(reply)
        return reply

    async def until(self, condition: str) -> None:
        """Wait for a JavaScript condition. This is how the benchmark checks that work was done."""
        deadline = time.monotonic() + 20
        # Some servers echo the source, so the word that we look for is not in it.
        while "HOLDS" not in (await self.eval_renderer(f"({condition}) ? 'holds'.toUpperCase() : 0")).text:
            if time.monotonic() > deadline:
                raise CallFailed(f"{self.name}: `{condition}` never held")
            await asyncio.sleep(0.02)

    @abstractmethod
    async def eval_renderer(self, expression: str) -> Reply: ...

    @abstractmethod
    async def click(self, selector: str, label: str) -> Reply: ...

    @abstractmethod
    async def type(self, selector: str, label: str, text: str) -> Reply: ...

    @abstractmethod
    async def snapshot(self) -> Reply: ...

    @abstractmethod
    async def screenshot(self) -> Reply: ...

    async def get_text(self, selector: str) -> Reply:
        return await self.eval_renderer(f"document.querySelector('{selector}').textContent")

    async def eval_main(self, expression: str) -> Reply:
        """`electron` is in its scope."""
        raise Unsupported

    async def drag(self, selector: str, start: Point, end: Point) -> Reply:
        raise Unsupported


class Launcher(Contender):
    """A server that starts Electron itself."""

    stop_tool: ClassVar[str]

    @classmethod
    @abstractmethod
    def command(cls) -> list[str]: ...

    @abstractmethod
    async def start(self, app: App) -> None: ...

    @classmethod
    @asynccontextmanager
    async def _open(cls, app: App, scratch: Path, idle: float) -> AsyncIterator[Self]:
        (scratch / "tmp").mkdir()
        variables = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch / "tmp"))
        async with connect(cls.command(), scratch, variables) as client:
            contender = cls(client, scratch)
            await asyncio.sleep(idle)
            await contender.start(app)
            contender.start_app_seconds = contender.replies[-1].seconds
            try:
                yield contender
            finally:
                await contender.call(cls.stop_tool)
