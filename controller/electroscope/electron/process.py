"""One run of Electron: its supervisor, its two links and its Playwright context."""

import asyncio
import contextlib
import json
import os
import secrets
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from playwright.async_api import BrowserContext, Error, Playwright

from electroscope.core.wire import Event, event, is_event, name_of
from electroscope.electron import protocol
from electroscope.electron.driver import Driver, node, node_environment
from electroscope.electron.link import LinkClosed, Links, Message
from electroscope.electron.scripts import INJECT, formatter_script, page_script
from electroscope.electron.utilities import UtilityLinks

_STOP_SECONDS = 4


def new_mark() -> str:
    """What sets main's console lines apart in output that pages and children also write to."""
    return f"\x1e@{secrets.token_hex(16)}@"


@event("preparing")
class Preparing(Event):
    """The controller's own event: a process is about to start, or to be attached to."""


class Process:
    def __init__(self, scratch: Path, on_event: Callable[[Message], None]) -> None:
        self._scratch = scratch
        self._on_event = on_event
        self._links = Links(self._receive)
        self._config: dict[str, Any] = {}
        self._connecting: asyncio.Task[BrowserContext] | None = None
        self._supervisor: psutil.Process | None = None
        self.main = self._links.main
        self.relay = self._links.relay
        self.utilities = UtilityLinks(scratch, on_event)
        self.pid: int | None = None
        self.agent_due = False
        """Whether the main agent is on its way and has not reported yet."""
        self.hello: protocol.Hello | None = None
        self.debugger: protocol.DebuggingPort | None = None
        self.exit: protocol.Exit | None = None

    @property
    def forced(self) -> bool:
        """Whether it refused to quit, and was killed."""
        return bool(self.exit and self.exit.get("forced"))

    @property
    def downloads(self) -> Path:
        """Where Playwright looks for downloaded files."""
        return self._scratch / "playwright"

    async def prepare(self, *, early: bool, piped: bool, flags: list[str], **more: object) -> dict[str, Any]:
        """Open the links. Returns what the main agent is started with."""
        preload = self._scratch / "preload.cjs"
        preload.write_text(formatter_script(), encoding="utf-8")
        agent = {"early": early, "piped": piped, "flags": flags, "preload": str(preload)}
        agent |= {"mark": new_mark(), "announce": False, "utilities": await self.utilities.open(), **more}
        self._config = {"address": await self._links.open(), "agent": agent}
        self._on_event({"event": name_of(Preparing), "t": 0})
        return self._config

    def stand(self, name: str, value: object) -> None:
        """Leave a value for `readStanding`, by which each agent that starts from now on has it at once."""
        draft = self._scratch / f"{name}.draft"
        # The folder is gone with the app. The next start is given the value again.
        with contextlib.suppress(OSError):
            draft.write_text(json.dumps(value), encoding="utf-8")
            draft.replace(self._scratch / f"{name}.standing.json")

    def connect(self, driver: Driver, **upstream: dict[str, Any]) -> "asyncio.Task[BrowserContext]":
        """Start the supervisor, to `launch` Electron or reach a `remote` one."""
        scripts = {"pageScript": page_script(), "workerScript": formatter_script()}
        file = self._scratch / f"supervisor-{id(self)}.json"
        file.write_text(json.dumps({**self._config, **scripts, **upstream}), encoding="utf-8")
        self._connecting = asyncio.create_task(self._connect(driver, file))
        self._connecting.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._connecting

    async def context(self) -> BrowserContext:
        if not self._connecting:
            raise LinkClosed
        return await asyncio.shield(self._connecting)

    async def stop(self) -> None:
        """Ask the app to quit, which the supervisor enforces, and wait until nothing of it is left."""
        with contextlib.suppress(TimeoutError, LinkClosed):
            async with asyncio.timeout(_STOP_SECONDS):
                if self.relay.connected:
                    await self.relay.call(protocol.stop())
                    await self.relay.closed.wait()
        await self.close()

    async def close(self) -> None:
        # A supervisor that loses its link, or cannot make one, ends the app and then itself.
        self._links.close()
        self.utilities.close()
        if self._connecting:
            self._connecting.cancel()
        if self._supervisor:
            await _gone(self._supervisor)

    async def _connect(self, driver: Driver, config: Path) -> BrowserContext:
        try:
            try:
                return await self._launch(await driver.get(), config)
            except Error:
                # A supervisor deletes the file first of all. If none has run, Playwright's driver has died.
                if not config.exists():
                    raise
                await driver.close()
                return await self._launch(await driver.get(), config)
        except Error as error:
            if not self.relay.connected and self.exit is None:
                self._receive(
                    {"event": name_of(protocol.Exit), "t": 0, "error": error.message.partition("Call log")[0]}
                )
            raise LinkClosed from error

    async def _launch(self, playwright: Playwright, config: Path) -> BrowserContext:
        context = await playwright.chromium.launch_persistent_context(
            self._scratch / "playwright",
            executable_path=node(),
            args=[str(INJECT / "supervisor" / "index.cjs"), str(config), "--remote-debugging-pipe"],
            env={**node_environment()},
            artifacts_dir=self._scratch / "playwright",
            downloads_path=self.downloads,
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
        return context

    def _receive(self, event: Message) -> None:
        if is_event(event, protocol.SupervisorStarted):
            with contextlib.suppress(psutil.Error):
                self._supervisor = psutil.Process(event["pid"])
        elif is_event(event, protocol.Spawned):
            self.pid = self.pid or event["pid"]
        elif is_event(event, protocol.Hello):
            self.pid, self.hello, self.agent_due = event["pid"], event, False
        elif is_event(event, protocol.DebuggingPort):
            self.debugger = event
        elif is_event(event, protocol.AgentFailed):
            self.agent_due = False
        elif is_event(event, protocol.Exit):
            self.exit = event
            self.relay.abort()
        self._on_event(event)


async def _gone(supervisor: psutil.Process) -> None:
    with contextlib.suppress(psutil.Error):
        for _ in range(_STOP_SECONDS * 100):
            if not supervisor.is_running() or supervisor.status() == psutil.STATUS_ZOMBIE:
                return
            await asyncio.sleep(0.01)
        if hasattr(os, "killpg"):
            os.killpg(supervisor.pid, signal.SIGKILL)
        supervisor.kill()
