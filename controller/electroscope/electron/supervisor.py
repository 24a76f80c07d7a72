"""The process that Playwright starts as its browser, ahead of need. It waits to hear what to run."""

import asyncio
import contextlib
import json
import os
import secrets
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from playwright.async_api import BrowserContext, Error, Playwright

from electroscope.core.wire import is_event
from electroscope.electron import protocol
from electroscope.electron.driver import Driver, node, node_environment
from electroscope.electron.link import LinkClosed, Links, Message
from electroscope.electron.offspring import kill, outliving, process_of
from electroscope.electron.scripts import INJECT, formatter_script, page_script

STOP_SECONDS = 4


class Supervisor:
    def __init__(self, driver: Driver, scratch: Path) -> None:
        self.folder = scratch / f"playwright-{secrets.token_hex(4)}"
        """Where Playwright keeps its files, downloads among them."""
        self._links = Links(self._receive)
        self.link = self._links.relay
        self._early: list[Message] = []
        self._on_event: Callable[[Message], None] = self._early.append
        self._process: list[psutil.Process] = []
        self.killed = False
        """Whether it had to be, and its app with it."""
        self._idle = True
        self._settled = asyncio.Event()
        """It has reported, or never will."""
        self._context = asyncio.create_task(self._start(driver, scratch))
        self._context.add_done_callback(lambda task: task.cancelled() or task.exception())
        self._context.add_done_callback(lambda _: self._settled.set())

    @property
    def lost(self) -> bool:
        """Of one that has not been given an app yet."""
        return self._context.done() or self.link.closed.is_set()

    async def run(self, job: dict[str, Any], on_event: Callable[[Message], None]) -> BrowserContext:
        """Have it launch or attach. Raises Playwright's error if no browser comes of that."""
        self._on_event = on_event
        for event in self._early:
            on_event(event)
        await self._settled.wait()
        self._idle = False
        with contextlib.suppress(LinkClosed):
            await self.link.call(protocol.start(job))
        return await asyncio.shield(self._context)

    async def close(self) -> None:
        """Wait until nothing of it, or of its app, is left."""
        with contextlib.suppress(TimeoutError, LinkClosed):
            async with asyncio.timeout(STOP_SECONDS):
                # Playwright cannot be stopped half-way through a launch.
                await self._settled.wait()
                if self._idle:
                    await self.link.call(protocol.stop())
        # A supervisor that loses its link, or cannot make one, ends the app and then itself.
        self._links.close()
        self._context.cancel()
        for process in await outliving(self._process, STOP_SECONDS):
            self.killed = True
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            await kill([process])

    async def _start(self, driver: Driver, scratch: Path) -> BrowserContext:
        scripts = {"pageScript": page_script(), "workerScript": formatter_script()}
        config = {"address": await self._links.open(), "scratch": str(scratch), **scripts}
        file = self.folder.with_suffix(".json")
        file.write_text(json.dumps(config), encoding="utf-8")
        try:
            return await self._launch(await driver.get(), file)
        except Error:
            # A supervisor deletes the file first of all. If none has run, Playwright's driver has died.
            if not file.exists():
                raise
            await driver.close()
            return await self._launch(await driver.get(), file)

    async def _launch(self, playwright: Playwright, config: Path) -> BrowserContext:
        context = await playwright.chromium.launch_persistent_context(
            self.folder,
            executable_path=node(),
            args=[str(INJECT / "supervisor" / "index.cjs"), str(config), "--remote-debugging-pipe"],
            env={**node_environment()},
            artifacts_dir=self.folder,
            downloads_path=self.folder,
            ignore_default_args=True,
            headless=False,
            no_viewport=True,
            # Anything else overrides the app's theme.
            color_scheme="null",
            reduced_motion="null",
            forced_colors="null",
            contrast="null",
            handle_sigint=False,
            handle_sigterm=False,
            handle_sighup=False,
            timeout=0,
        )
        # With no listener, Playwright dismisses each dialog that it hears of.
        context.on("dialog", lambda _: None)
        with contextlib.suppress(LinkClosed):
            await self.link.call(protocol.connected())
        return context

    def _receive(self, event: Message) -> None:
        if not self._process and is_event(event, protocol.SupervisorStarted):
            self._process = process_of(event["pid"])
            self._settled.set()
        self._on_event(event)
