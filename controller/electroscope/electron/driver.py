"""Playwright's driver process, started once and ahead of need."""

import asyncio
import contextlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from playwright.async_api import Playwright, async_playwright

from electroscope.core.errors import ToolError
from electroscope.electron.scripts import selector_engine

NODE_HINT = "Reinstall playwright, or point PLAYWRIGHT_NODEJS_PATH at a Node 22 or newer that runs here."


def node() -> str:
    """The Node that Playwright ships, which also runs the supervisor."""
    spec = find_spec("playwright")
    assert spec and spec.origin
    shipped = Path(spec.origin).parent / "driver" / ("node.exe" if sys.platform == "win32" else "node")
    return os.environ.get("PLAYWRIGHT_NODEJS_PATH", str(shipped))


def node_environment() -> dict[str, str]:
    """For our own Node processes, which must not load what the user's NODE_OPTIONS names."""
    return {name: value for name, value in os.environ.items() if name != "NODE_OPTIONS"}


class Driver:
    def __init__(self) -> None:
        self._starting: asyncio.Task[Playwright] | None = None

    def warm(self) -> "asyncio.Task[Playwright]":
        self._starting = self._starting or asyncio.create_task(self._start())
        return self._starting

    async def get(self) -> Playwright:
        try:
            return await asyncio.shield(self.warm())
        except Exception as error:
            self._starting = None
            message = f"Playwright's driver, run by {node()}, did not start: {error!r}"
            raise ToolError("ERROR", "no_driver", message, NODE_HINT) from error

    async def close(self) -> None:
        starting, self._starting = self._starting, None
        if starting:
            with contextlib.suppress(Exception):
                async with asyncio.timeout(5):
                    await (await starting).stop()

    @staticmethod
    async def _start() -> Playwright:
        playwright = await async_playwright().start()
        for name in ("ref", "react"):
            await playwright.selectors.register(name, selector_engine(name))
        return playwright
