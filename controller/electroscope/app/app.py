"""The app under test, from start_app until the next one: across its restarts, and after it has gone."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from electroscope.app.intake import Intake
from electroscope.app.reader import read_source
from electroscope.app.sources import Sources
from electroscope.app.state import Part
from electroscope.app.windows import Windows
from electroscope.app.workspace import Workspace
from electroscope.core.errors import ToolError
from electroscope.core.journal import Journal
from electroscope.electron.process import Process
from electroscope.features.console.capture import ConsoleCapture

_P = TypeVar("_P", bound=Part)

_SYNC_SECONDS = 0.1


class App:
    process: Process
    """The current run of Electron, or the last."""

    def __init__(self, journal: Journal, workspace: Workspace) -> None:
        self.journal = journal
        self.workspace = workspace
        self.intake = Intake(journal)
        self.windows = Windows(self.intake, lambda: self.process)
        self.sources = Sources(
            lambda url: read_source(url, self.process.main, list(self.windows.open.values()))
        )
        self.console = ConsoleCapture(self.intake, self.sources)
        self.started = time.monotonic()
        self.start_args: dict[str, Any] = {}
        """The arguments of the call that started it."""
        self.env: dict[str, str] = {}
        """The environment that it runs in, DISPLAY included."""
        self.ended: ToolError | None = None
        """How it ended, as the error for calls that need it."""
        self.restarting = False
        self.watchers: set[Callable[[ToolError], None]] = set()
        self.parts = {kind: kind(self) for kind in Part.registry}

    def part(self, kind: type[_P]) -> _P:
        return cast(_P, self.parts[kind])

    @property
    def has_agent(self) -> bool:
        return self.process.main.connected

    async def main(self, command: str, params: dict[str, Any] | None = None) -> Any:
        """A command of the main agent."""
        if self.process.hello is None:
            error = "No agent runs in the main process: the inspect fuse is off, or no inspectUrl was given."
            hint = "Page tools, and windows' console and network, work without it. See `capabilities`."
            raise ToolError("ERROR", "no_agent", error, hint)
        return await self.process.main.call(command, params)

    async def relay(self, command: str, params: dict[str, Any] | None = None) -> Any:
        """A command of the supervisor."""
        return await self.process.relay.call(command, params)

    async def sync(self, seconds: float = _SYNC_SECONDS) -> None:
        """Bring the journal up to now. A blocked main process delays this by `seconds` at most."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                # An answer that passed through Electron's CDP pipe is behind the events in it.
                await asyncio.gather(
                    self.process.main.call("sync"),
                    self.relay("cdp", {"method": "Browser.getVersion"}),
                    return_exceptions=True,
                )
                await self.intake.until(lambda: self.windows.settled)
        self.intake.commit()

    def interrupt(self, error: ToolError) -> None:
        """The process has gone: fail the calls that wait on it."""
        for watcher in list(self.watchers):
            watcher(error)
        self.windows.close_all(error)
        self.intake.notify()
