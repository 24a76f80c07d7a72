"""The servers, each behind the same few operations."""

import asyncio
import json
import re
import sys
import urllib.request
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

from benchmarks.client import CallFailed, Reply, connect
from benchmarks.operations import Contender, Launcher, Point
from benchmarks.setting import HERE, App, Options, electron_binary, electron_flags
from electroscope.electron.driver import node

# The peers must not reach the network, nor read a configuration of the user's.
QUIET = {
    "AGENT_BROWSER_NO_VERSION_CHECK": "1",
    "CHROME_DEVTOOLS_MCP_NO_CONFIG_DISCOVERY": "1",
    "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1",
    "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS": "1",
}
LONG_MS = 240_000


def peer_command(package: str, command: str, *arguments: str) -> list[str]:
    folder = HERE / "node_modules" / package
    script = json.loads((folder / "package.json").read_bytes())["bin"][command]
    # Every server gets the same Node, Playwright's own. Some of chrome-devtools-mcp's tools fail on Node 20.
    return [node(), str(folder / script), *arguments]


class ElectronDriver(Launcher):
    name = "electron-driver"
    stop_tool = "stop_app"

    @classmethod
    def command(cls) -> list[str]:
        return peer_command(cls.name, "electron-driver")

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


class Stagewright(Launcher):
    name = "@electron-stagewright/core"
    stop_tool = "electron_stop"

    @classmethod
    def command(cls) -> list[str]:
        return peer_command(cls.name, "electron-stagewright", "--allow-eval")

    async def start(self, app: App) -> None:
        await self.call(
            "electron_launch",
            main=str(app.folder),
            cwd=str(self.scratch),
            executablePath=electron_binary(),
            args=electron_flags(self.scratch),
        )

    async def eval_renderer(self, expression: str) -> Reply:
        return await self.call("electron_eval_renderer", code=f"return {expression}")

    async def eval_main(self, expression: str) -> Reply:
        return await self.call(
            "electron_eval_main", code=f"const electron = electronApp; return {expression}"
        )

    async def get_text(self, selector: str) -> Reply:
        return await self.call("electron_get_text", selector=selector)

    async def click(self, selector: str, label: str) -> Reply:
        return await self.call("electron_click", selector=selector)

    async def type(self, selector: str, label: str, text: str) -> Reply:
        return await self.call("electron_type", selector=selector, text=text)

    async def snapshot(self) -> Reply:
        return await self.call("electron_snapshot", format="text")

    async def screenshot(self) -> Reply:
        return await self.call("electron_screenshot", path=str(self.scratch / "shot.png"))


class BrowserServer(Contender):
    """A server made for browsers. It cannot launch Electron, so it attaches to one that we start."""

    @classmethod
    @abstractmethod
    def command(cls, address: str) -> list[str]: ...

    @abstractmethod
    async def find_window(self) -> None: ...

    @classmethod
    def variables(cls, address: str, scratch: Path) -> dict[str, str]:
        return QUIET

    async def let_go(self) -> None:
        """End what it has started that would outlive it."""

    @classmethod
    @asynccontextmanager
    async def _open(cls, app: App, scratch: Path, idle: float) -> AsyncIterator[Self]:
        async with (
            _debuggable(app, scratch) as address,
            connect(cls.command(address), scratch, cls.variables(address, scratch)) as client,
        ):
            contender = cls(client, scratch)
            try:
                await contender.find_window()
                yield contender
            finally:
                await contender.let_go()


@asynccontextmanager
async def _debuggable(app: App, scratch: Path) -> AsyncIterator[str]:
    """Start the app with a debugging port, and give its address once a window has loaded."""
    with (scratch / "electron.log").open("w") as log:
        command = [electron_binary(), str(app.folder), "--remote-debugging-port=0", *electron_flags(scratch)]
        process = await asyncio.create_subprocess_exec(*command, stdout=log, stderr=log)
    try:
        port_file = scratch / "profile" / "DevToolsActivePort"
        await poll(lambda: port_file.is_file() and "\n" in port_file.read_text())
        address = f"http://127.0.0.1:{port_file.read_text().split()[0]}"
        # Asked before there is a window, both servers try to open a tab, which Electron cannot do.
        await poll(lambda: b'"type": "page"' in LOOPBACK.open(f"{address}/json/list", timeout=30).read())
        yield address
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


async def poll(condition: Callable[[], bool]) -> None:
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


class AgentBrowser(BrowserServer):
    name = "agent-browser"

    @classmethod
    def command(cls, address: str) -> list[str]:
        # Its default tools have no mouse, console or styles.
        return peer_command(cls.name, "agent-browser", "mcp", "--tools=all")

    @classmethod
    def variables(cls, address: str, scratch: Path) -> dict[str, str]:
        (config := scratch / "agent-browser.json").write_text("{}")
        own = {"CDP": address, "CONFIG": str(config), "SOCKET_DIR": str(scratch), "IDLE_TIMEOUT_MS": "60000"}
        return {**QUIET, "HOME": str(scratch), **{f"AGENT_BROWSER_{name}": one for name, one in own.items()}}

    async def find_window(self) -> None:
        await self.call("agent_browser_get_url")

    async def let_go(self) -> None:
        await self.call("agent_browser_close")

    async def eval_renderer(self, expression: str) -> Reply:
        return await self.call("agent_browser_eval", script=expression)

    async def get_text(self, selector: str) -> Reply:
        return await self.call("agent_browser_get_text", selector=selector)

    async def click(self, selector: str, label: str) -> Reply:
        return await self.call("agent_browser_click", selector=selector)

    async def type(self, selector: str, label: str, text: str) -> Reply:
        return await self.call("agent_browser_fill", selector=selector, text=text)

    async def snapshot(self) -> Reply:
        return await self.call("agent_browser_snapshot")

    async def screenshot(self) -> Reply:
        return await self.call("agent_browser_screenshot", path=str(self.scratch / "shot.png"))

    async def drag(self, selector: str, start: Point, end: Point) -> Reply:
        replies = [
            await self.call("agent_browser_mouse_move", x=start[0], y=start[1]),
            await self.call("agent_browser_mouse_down"),
            await self.call("agent_browser_mouse_move", x=end[0], y=end[1]),
            await self.call("agent_browser_mouse_up"),
        ]
        return Reply(replies[-1].text, sum(reply.seconds for reply in replies))


PEERS: dict[str, type[Contender]] = {
    peer.name: peer for peer in (ElectronDriver, Stagewright, PlaywrightMcp, DevToolsMcp, AgentBrowser)
}


def field(options: Options) -> Sequence[type[Contender]]:
    """Electroscope, and the peers that this run asks for."""
    return [Electroscope, *(PEERS[name] for name in options.peers)]
