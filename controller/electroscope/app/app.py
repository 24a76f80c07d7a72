"""The app under test, from start_app until the next one: across its restarts, and after it has gone."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from electroscope.app.blind_spots import BlindSpots
from electroscope.app.element import Refs
from electroscope.app.intake import Intake
from electroscope.app.reader import read_source
from electroscope.app.sources import Sources
from electroscope.app.state import FeatureState
from electroscope.app.windows import Windows
from electroscope.app.workspace import Workspace
from electroscope.core.errors import ToolError
from electroscope.core.journal import Journal
from electroscope.core.records import ConsoleRecord
from electroscope.core.wire import MainRequest, RelayRequest
from electroscope.electron.process import Process
from electroscope.electron.protocol import cdp, sync

_R = TypeVar("_R")
_S = TypeVar("_S", bound=FeatureState)

_SYNC_SECONDS = 0.1


@dataclass
class MainOutput:
    """What main has printed and thrown, as far as that explains a failed start or an exit."""

    last_lines: deque[str] = field(default_factory=lambda: deque(maxlen=20))
    last_logged: deque[str] = field(default_factory=lambda: deque(maxlen=20))
    """Those of `last_lines` that came from main's `console`."""
    error: ConsoleRecord | None = None
    """This process's first fatal error, else its latest uncaught one."""
    fatal: bool = False
    """Whether Electron would have stopped at an error box for it."""


class App:
    process: Process
    """The current run of Electron, or the last."""

    def __init__(self, journal: Journal, workspace: Workspace, states: Sequence[type[FeatureState]]) -> None:
        self.journal = journal
        self.workspace = workspace
        self.intake = Intake(journal)
        self.windows = Windows(self.intake, lambda: self.process)
        self.sources = Sources(
            lambda url: read_source(
                url, self.process.main, list(self.windows.open.values()), self.start_args.values()
            )
        )
        self.refs = Refs(self.windows)
        self.output = MainOutput()
        self.blind_spots = BlindSpots(self)
        self.started = time.monotonic()
        self.start_args: dict[str, Any] = {}
        """The arguments of the call that started it."""
        self.env: dict[str, str] = {}
        """The environment that it runs in, DISPLAY included."""
        self.ended: ToolError | None = None
        """How it ended, as the error for calls that need it."""
        self.restarting = False
        self.watchers: set[Callable[[ToolError], None]] = set()
        self.states = {kind: kind(self) for kind in states}

    def state(self, kind: type[_S]) -> _S:
        return cast(_S, self.states[kind])

    @property
    def has_agent(self) -> bool:
        return self.process.main.connected

    async def main(self, request: MainRequest[_R]) -> _R:
        """A command of the main agent."""
        if self.process.hello is None:
            error = "No agent runs in the main process: the inspect fuse is off, or no inspectUrl was given."
            hint = "Page tools, and windows' console and network, work without it. See `capabilities`."
            raise ToolError("ERROR", "no_agent", error, hint)
        return await self.process.main.call(request)

    async def relay(self, request: RelayRequest[_R]) -> _R:
        """A command of the supervisor."""
        return await self.process.relay.call(request)

    async def sync(self, seconds: float = _SYNC_SECONDS) -> None:
        """Bring the journal up to now. A blocked main process delays this by `seconds` at most."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                # An answer that passed through Electron's CDP pipe is behind the events in it.
                await asyncio.gather(
                    self.process.main.call(sync()),
                    self.relay(cdp("Browser.getVersion")),
                    return_exceptions=True,
                )
                await self.intake.until(lambda: self.windows.settled)
        self.intake.commit()

    async def complete_records(self) -> None:
        """Wait a moment for what the newest records still lack, such as their source-mapped places."""
        for state in self.states.values():
            await state.complete_records()

    def interrupt(self, error: ToolError) -> None:
        """The process has gone: fail the calls that wait on it."""
        for watcher in list(self.watchers):
            watcher(error)
        self.windows.close_all(error)
        self.intake.notify()
