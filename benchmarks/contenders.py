"""The four servers, each behind the same few operations."""

import asyncio
import json
import re
import sys
import tempfile
import time
import urllib.request
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

from benchmarks.client import CallFailed, Client, Reply, connect
from benchmarks.setting import HERE, App, Options, electron_binary, electron_flags
from electroscope.electron.driver import node

# The peers must not reach the network, nor read a configuration of the user's.
QUIET = {
    "CHROME_DEVTOOLS_MCP_NO_CONFIG_DISCOVERY": "1",
    "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1",
    "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS": "1",
}
LONG_MS = 240_000

Point = tuple[float, float]


class Unsupported(Exception):
    """The server has no tool for this."""


def peer_command(package: str, command: str, *arguments: str) -> list[str]:
    folder = HERE / "node_modules" / package
    script = json.loads((folder / "package.json").read_bytes())["bin"][command]
    # Every server gets the same Node, Playwright's own. Some of chrome-devtools-mcp's tools fail on Node 20.
    return [node(), str(folder / script), *arguments]


class Contender(ABC):
    """A server with an app open."""

    name: ClassVar[str]

    def __init__(self, client: Client, scratch: Path) -> None:
        self.client = client
        self.scratch = scratch
        self.replies: list[Reply] = []
        self.cold_start_seconds = 0.0

    @classmethod
    @asynccontextmanager
    async def running(cls, app: App) -> AsyncIterator[Self]:
        """Start the server and the app from nothing, and wait until the app has drawn itself."""
        with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as scratch:
            start = time.perf_counter()
            async with cls._open(app, Path(scratch)) as contender:
                contender.cold_start_seconds = time.perf_counter() - start
                await contender.until(f"document.querySelector('{app.ready_selector}')")
                yield contender

    @classmethod
    @abstractmethod
    def _open(cls, app: App, scratch: Path) -> AbstractAsyncContextManager[Self]: ...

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
        raise Unsupported

    async def drag(self, selector: str, start: Point, end: Point) -> Reply:
        raise Unsupported


class ElectronDriver(Contender):
    name = "electron-driver"

    @classmethod
    def command(cls) -> list[str]:
        return peer_command(cls.name, "electron-driver")

    @classmethod
    @asynccontextmanager
    async def _open(cls, app: App, scratch: Path) -> AsyncIterator[Self]:
        (scratch / "tmp").mkdir()
        variables = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch / "tmp"))
        async with connect(cls.command(), scratch, variables) as client:
            contender = cls(client, scratch)
            await contender.start(app)
            try:
                yield contender
            finally:
                await contender.call("stop_app")

    async def start(self, app: App) -> None:
        await self.call(
            "start_app",
            main=str(app.folder),
            cwd=str(self.scratch),
            executablePath=electron_binary(),
            args=electron_flags(self.scratch),
            screenshotsDir=str(self.scratch / "screenshots"),
        )

    async def eval_renderer(self, expression: str) -> Reply:
        return await self.call("eval_renderer", js=f"return {expression}")

    async def eval_main(self, expression: str) -> Reply:
        return await self.call("eval_main", js=f"return {expression}")

    async def get_text(self, selector: str) -> Reply:
        return await self.call("get_text", selector=selector)

    async def click(self, selector: str, label: str) -> Reply:
        return await self.call("click", selector=selector)

    async def type(self, selector: str, label: str, text: str) -> Reply:
        return await self.call("type", selector=selector, text=text)

    async def snapshot(self) -> Reply:
        return await self.call("snapshot")

    async def screenshot(self) -> Reply:
        return await self.call("screenshot")

    async def drag(self, selector: str, start: Point, end: Point) -> Reply:
        ends = {name: {"x": x, "y": y} for name, (x, y) in (("from", start), ("to", end))}
        return await self.call("drag", **ends, detectSelector=selector)


class Electroscope(ElectronDriver):
    """It takes electron-driver's calls as they are, so both get the very same ones."""

    name = "Electroscope"

    @classmethod
    def command(cls) -> list[str]:
        return [sys.executable, "-m", "electroscope"]


class BrowserServer(Contender):
    """A server made for browsers. It cannot launch Electron, so it attaches to one that we start."""

    @classmethod
    @abstractmethod
    def command(cls, address: str) -> list[str]: ...

    @abstractmethod
    async def find_window(self) -> None: ...

    @classmethod
    @asynccontextmanager
    async def _open(cls, app: App, scratch: Path) -> AsyncIterator[Self]:
        async with (
            _debuggable(app, scratch) as address,
            connect(cls.command(address), scratch, QUIET) as client,
        ):
            contender = cls(client, scratch)
            await contender.find_window()
            yield contender


@asynccontextmanager
async def _debuggable(app: App, scratch: Path) -> AsyncIterator[str]:
    """Start the app with a debugging port, and give its address once a window has loaded."""
    with (scratch / "electron.log").open("w") as log:
        command = [electron_binary(), str(app.folder), "--remote-debugging-port=0", *electron_flags(scratch)]
        process = await asyncio.create_subprocess_exec(*command, stdout=log, stderr=log)
    try:
        port_file = scratch / "profile" / "DevToolsActivePort"
        await _poll(lambda: port_file.is_file() and "\n" in port_file.read_text())
        address = f"http://127.0.0.1:{port_file.read_text().split()[0]}"
        # Asked before there is a window, both servers try to open a tab, which Electron cannot do.
        await _poll(lambda: b'"type": "page"' in _LOOPBACK.open(f"{address}/json/list", timeout=30).read())
        yield address
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


_LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


async def _poll(condition: Callable[[], bool]) -> None:
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


class PlaywrightMcp(BrowserServer):
    name = "@playwright/mcp"

    @classmethod
    def command(cls, address: str) -> list[str]:
        # Dragging to a point is among the optional "vision" tools.
        return peer_command(cls.name, "playwright-mcp", f"--cdp-endpoint={address}", "--caps=vision")

    async def find_window(self) -> None:
        await self.call("browser_tabs", action="list")

    async def eval_renderer(self, expression: str) -> Reply:
        return await self.call("browser_evaluate", function=f"() => {expression}")

    async def click(self, selector: str, label: str) -> Reply:
        return await self.call("browser_click", target=selector)

    async def type(self, selector: str, label: str, text: str) -> Reply:
        return await self.call("browser_type", target=selector, text=text)

    async def snapshot(self) -> Reply:
        return await self.call("browser_snapshot")

    async def screenshot(self) -> Reply:
        return await self.call("browser_take_screenshot", scale="css", filename="shot.png")

    async def drag(self, selector: str, start: Point, end: Point) -> Reply:
        return await self.call(
            "browser_mouse_drag_xy", startX=start[0], startY=start[1], endX=end[0], endY=end[1]
        )


class DevToolsMcp(BrowserServer):
    name = "chrome-devtools-mcp"
    page_id = 1

    @classmethod
    def command(cls, address: str) -> list[str]:
        quiet = ["--no-usage-statistics", "--no-performance-crux"]
        return peer_command(cls.name, "chrome-devtools-mcp", f"--browserUrl={address}", *quiet)

    async def find_window(self) -> None:
        await self.call("list_pages")

    async def on_page(self, tool: str, /, **arguments: Any) -> Reply:
        return await self.call(tool, pageId=self.page_id, **arguments)

    async def uid(self, label: str) -> str:
        """It takes no selectors, only ids from a snapshot."""
        found = re.search(rf"uid=(\S+) {re.escape(label)}", (await self.snapshot()).text)
        if not found:
            raise CallFailed(f"{self.name}: its snapshot has no {label}")
        return found[1]

    async def eval_renderer(self, expression: str) -> Reply:
        return await self.on_page("evaluate_script", function=f"() => {expression}")

    async def click(self, selector: str, label: str) -> Reply:
        return await self.on_page("click", uid=await self.uid(label))

    async def type(self, selector: str, label: str, text: str) -> Reply:
        return await self.on_page("fill", uid=await self.uid(label), value=text)

    async def snapshot(self) -> Reply:
        return await self.on_page("take_snapshot")

    async def screenshot(self) -> Reply:
        return await self.on_page("take_screenshot", filePath=str(self.scratch / "shot.png"))


PEERS: dict[str, type[Contender]] = {peer.name: peer for peer in (ElectronDriver, PlaywrightMcp, DevToolsMcp)}


def field(options: Options) -> Sequence[type[Contender]]:
    """Electroscope, and the peers that this run asks for."""
    return [Electroscope, *(PEERS[name] for name in options.peers)]
