"""One run of Electron: its supervisor, its two links and its Playwright context."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from playwright.async_api import BrowserContext, Error

from electroscope.core.errors import ToolError
from electroscope.core.wire import Event, event, name_of
from electroscope.electron import protocol
from electroscope.electron.link import Link, LinkClosed, Links, Message
from electroscope.electron.offspring import descendants, is_alive, kill, outliving, process_of
from electroscope.electron.scripts import formatter_script
from electroscope.electron.supervisor import STOP_SECONDS, Supervisor
from electroscope.electron.utilities import UtilityLinks

_EXIT_SECONDS = 2.5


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
        self._supervisor: Supervisor | None = None
        self._app: list[psutil.Process] = []
        """The process that was spawned and Electron's main, which differ under a wrapper script."""
        self._ours = False
        self.main = self._links.main
        self.relay = Link()
        """The supervisor's, from `connect` on."""
        self.utilities = UtilityLinks(scratch, on_event)
        self.pid: int | None = None
        self.agent_due = False
        """Whether the main agent is on its way and has not reported yet."""
        self.hello: protocol.Hello | None = None
        self.debugger: protocol.DebuggingPort | None = None
        self.exit: protocol.Exit | None = None
        self.failure: ToolError | None = None
        """Why it could not be started, if that is none of the app's doing."""
        self.forced = False
        """Whether it refused to quit, and was killed."""
        self._followers: dict[str, Callable[[Any], None]] = {
            name_of(protocol.Spawned): self._spawned,
            name_of(protocol.Hello): self._greeted,
            name_of(protocol.DebuggingPort): lambda event: setattr(self, "debugger", event),
            name_of(protocol.AgentFailed): lambda _: setattr(self, "agent_due", False),
            name_of(protocol.Exit): self._exited,
        }

    @property
    def downloads(self) -> Path:
        """Where Playwright looks for downloaded files."""
        assert self._supervisor
        return self._supervisor.folder

    @property
    def held_bodies(self) -> Path:
        """Where main leaves the bodies that it has not sent when it exits."""
        return self._scratch / "held-bodies"

    async def prepare(self, *, early: bool, piped: bool, flags: list[str], **more: object) -> dict[str, Any]:
        """Open the links. Returns what the main agent is started with."""
        self._ours = early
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

    def connect(self, supervisor: Supervisor, **upstream: dict[str, Any]) -> "asyncio.Task[BrowserContext]":
        """Have the supervisor `launch` Electron, or reach a `remote` one."""
        self._supervisor, self.relay = supervisor, supervisor.link
        self._connecting = asyncio.create_task(self._connect(supervisor, {**self._config, **upstream}))
        self._connecting.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._connecting

    async def context(self) -> BrowserContext:
        if not self._connecting:
            raise LinkClosed
        return await asyncio.shield(self._connecting)

    async def stop(self) -> None:
        """Ask the app to quit, which the supervisor enforces, and wait until nothing of it is left."""
        with contextlib.suppress(TimeoutError, LinkClosed):
            async with asyncio.timeout(STOP_SECONDS):
                if self.relay.connected:
                    await self.relay.call(protocol.stop())
                    await self.relay.closed.wait()
        await self.close()

    def confirm_gone(self) -> None:
        """After `stop`, raises if even a kill has left it running."""
        for process in filter(is_alive, self._app):
            error = f"The app (pid {process.pid}) neither quit nor could be killed, and still runs."
            hint = "It may run with more rights than this server, or wait on a device. End it yourself."
            raise ToolError("ERROR", "not_stopped", error, hint, pid=process.pid)

    async def close(self) -> None:
        self._links.close()
        self.utilities.close()
        if self._connecting:
            self._connecting.cancel()
        if self._supervisor:
            await self._supervisor.close()
            self.forced |= self._supervisor.killed and self._ours
        # The supervisor may have died first. And a dev command's Electron is not its child.
        if left := await outliving(self._app, 0 if self.forced else _EXIT_SECONDS):
            self.forced = True
            # A supervisor that has reported no exit has not ended what the app started either.
            await kill(left if self.exit else left + descendants(self.pid))

    async def _connect(self, supervisor: Supervisor, job: dict[str, Any]) -> BrowserContext:
        try:
            return await supervisor.run(job, self._receive)
        except (Error, OSError) as error:
            if not self.relay.connected and self.exit is None:
                said = str(error).partition("Call log")[0]
                self._receive({"event": name_of(protocol.Exit), "t": 0, "error": said})
            raise LinkClosed from error
        except ToolError as error:
            self.failure = error
            self._receive({"event": name_of(protocol.Exit), "t": 0, "error": error.error})
            raise

    def _receive(self, event: Message) -> None:
        if follow := self._followers.get(event["event"]):
            follow(event)
        self._on_event(event)

    def _spawned(self, event: protocol.Spawned) -> None:
        self.pid = self.pid or event["pid"]
        self._app += process_of(event["pid"])

    def _greeted(self, event: protocol.Hello) -> None:
        self.pid, self.hello, self.agent_due = event["pid"], event, False
        self._app += process_of(event["pid"]) if self._ours else []

    def _exited(self, event: protocol.Exit) -> None:
        self.exit = event
        self.forced |= event.get("forced", False)
        self.relay.abort()
