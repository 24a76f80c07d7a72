"""The three floods, under Electroscope and under bare Playwright."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Page, async_playwright

from benchmarks.contenders import LONG_MS, Electroscope
from benchmarks.setting import LOAD, Options, electron_binary, electron_flags


@dataclass(frozen=True)
class Flood:
    kind: str
    count: int
    noun: str
    # The tool that lists these events, the field that holds them, and the argument that filters them.
    tool: str
    field: str
    filter: str

    @property
    def expression(self) -> str:
        return f"flood('{self.kind}', {self.count})"

    async def under_electroscope(self, server: Electroscope) -> float:
        """Run the flood, and return the seconds that the app says it took."""
        reply = await server.call("eval_renderer", js=f"return {self.expression}", timeoutMs=LONG_MS)
        return float(reply.json["value"]) / 1000

    async def under_playwright(self, page: Page) -> float:
        return float(await page.evaluate(self.expression)) / 1000


def floods(options: Options) -> list[Flood]:
    return [
        Flood("console", options.scaled(20_000), "console lines", "console_logs", "entries", "match"),
        Flood("network", options.scaled(2_000), "requests", "network_requests", "requests", "url"),
        Flood("ipc", options.scaled(20_000), "IPC messages", "ipc_messages", "messages", "channel"),
    ]


@asynccontextmanager
async def bare_playwright() -> AsyncIterator[Page]:
    """The load app under Playwright alone, with no listener and no agent."""
    with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as scratch:
        async with async_playwright() as playwright:
            flags = electron_flags(Path(scratch))
            context = await playwright.chromium.launch_persistent_context(
                scratch,
                executable_path=electron_binary(),
                args=[str(LOAD.folder), "--remote-debugging-pipe", *flags],
                ignore_default_args=True,
                headless=False,
                no_viewport=True,
            )
            page = context.pages[0] if context.pages else await context.wait_for_event("page")
            await page.wait_for_selector(LOAD.ready_selector, state="attached")
            yield page
            await context.close()
