"""Records one trace of all the app's processes."""

import asyncio
import contextlib
import json
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any, TypeVar

from electroscope.app.app import App
from electroscope.app.intake import now
from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.electron.link import Link
from electroscope.electron.protocol import cdp
from electroscope.features.profiling import protocol
from electroscope.features.profiling.trace import Event, with_profiles

_T = TypeVar("_T")

_CATEGORIES = [
    "blink.user_timing",
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.stack",
    "disabled-by-default-v8.cpu_profiler",
    "loading",
]
_CONFIG = {"includedCategories": _CATEGORIES, "excludedCategories": ["*"], "traceBufferSizeInKb": 100_000}
# V8's sampler does not know a loop that was optimised before it began, and gives its time to the caller.
# A moment of coverage discards optimised code, which is then compiled again in the sampler's sight.
_DEOPTIMISE = [
    f"Profiler.{step}" for step in ("enable", "startPreciseCoverage", "stopPreciseCoverage", "disable")
]
_MARKS = [f"electroscope {number}" for number in range(5)]
_ANSWER_SECONDS = 10
_TRACING_SECONDS = 60


@dataclass
class Recording:
    events: list[Event]
    start: float
    """In the trace's microseconds."""
    end: float
    epoch_ms: float
    """When the trace's clock read zero."""
    overflowed: bool
    unsampled: list[str]
    """The processes that were killed, or blocked, with their samples still in them."""


class Recorder(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at_startup = False
        self.windows: dict[str, int] = {}
        """The ids of those seen while it recorded, by target."""
        self._marked: float | None = None
        """When the trace began. None while there is none."""
        self._answered: dict[str, float] = {}
        """When each mark in the trace was confirmed."""
        self._sampling: dict[str, str] = {}
        """The names of the Node threads that have begun and not reported."""
        self._sampled: list[protocol.Sampled] = []
        self._discarding: list[asyncio.Task[Any]] = []
        app.intake.on(protocol.SamplingBegun, self._begun)
        app.intake.on(protocol.Sampled, self._take)

    def before_launch(self) -> None:
        self._marked, self._sampling, self._sampled = None, {}, []
        if self.at_startup:
            self.app.process.stand("profiling", True)

    def utility_connected(self, link: Link) -> None:
        if self._marked or self.at_startup:
            self.app.intake.spawn(link.call(protocol.start_sampling([])))
        elif self._sampling:
            self.app.intake.spawn(link.call(protocol.stop_sampling()))

    async def connected(self) -> None:
        if self.at_startup:
            await self._start_tracing()

    async def begin(self) -> None:
        # Chromium records one trace at a time, and an abandoned one takes a while to end.
        if self._discarding:
            await asyncio.wait(self._discarding, timeout=_TRACING_SECONDS)
        self._sampling, self._sampled, self._marked = {}, [], now()
        self.app.process.stand("profiling", True)
        await _answers(
            *(link.call(protocol.start_sampling(_DEOPTIMISE)) for link in self._links()),
            *self._in_windows(dict.fromkeys(_DEOPTIMISE)),
        )
        await self._start_tracing()

    def note_windows(self) -> None:
        self.windows |= {window.target_id: window.id for window in self.app.windows.open.values()}

    async def end(self) -> Recording:
        ended = now()
        if self._marked is None:
            hint = "Leave restarts out of the steps: `startup: true` profiles one."
            raise ToolError("ERROR", "app_restarted", "The app restarted, and the trace went with it.", hint)
        self.note_windows()
        await self._stop_sampling()
        self._marked = None
        finished = await _of_tracing(self.app.relay(protocol.finish_trace()))
        events: list[Event] = (await asyncio.to_thread(json.loads, await self._read(finished.stream)))[
            "traceEvents"
        ]
        marks = {e["args"].get("sync_id"): e for e in events if e["name"] == "clock_sync"}
        mark = marks[_MARKS[-1]]
        # The quickest answer says best how the two clocks differ.
        epoch_ms = min(self._answered[name] - marks[name]["ts"] / 1000 for name in _MARKS)
        sampled, self._sampled = [one for one in self._sampled if one["profile"]], []
        start = min([mark["ts"], *(one["profile"]["startTime"] for one in sampled if self.at_startup)])
        return Recording(
            events=with_profiles(
                events, [(one.get("utility"), one["profile"]) for one in sampled], mark["pid"]
            ),
            start=start,
            end=(ended - epoch_ms) * 1000,
            epoch_ms=epoch_ms,
            overflowed=finished.overflowed,
            unsampled=sorted(set(self._sampling.values())),
        )

    def abandon(self) -> None:
        """Leave nothing running, however the call has ended."""
        if self._marked:
            spawn = self.app.intake.spawn
            self._discarding = [spawn(self._stop_sampling()), spawn(self._discard_trace())]
        self._marked, self.at_startup = None, False
        self.app.process.stand("profiling", False)

    async def _start_tracing(self) -> None:
        self.windows = {}
        self.note_windows()
        self._marked = now()
        asked = cdp("Tracing.start", {"traceConfig": _CONFIG, "transferMode": "ReturnAsStream"})
        try:
            await _of_tracing(self.app.relay(asked))
        except ToolError as error:
            if error.reason == "cdp_error":
                self._marked, error.hint = None, "End the recording that the app or its DevTools are making."
                await self._stop_sampling()
            raise
        # V8 starts to sample when JavaScript next runs, and first lists all its code: not the app's time.
        await _answers(
            *(link.call(protocol.start_sampling([])) for link in self._links()),
            *self._in_windows({"Runtime.evaluate": {"expression": "(() => {})()"}}),
        )
        for mark in _MARKS:
            await _of_tracing(self.app.relay(cdp("Tracing.recordClockSyncMarker", {"syncId": mark})))
            self._marked = self._answered[mark] = now()

    async def _stop_sampling(self) -> None:
        self.app.process.stand("profiling", False)
        await _answers(*(link.call(protocol.stop_sampling()) for link in self._links()))

    async def _discard_trace(self) -> None:
        finished = await self.app.relay(protocol.finish_trace())
        await self.app.relay(cdp("IO.close", {"handle": finished.stream}))

    async def _read(self, stream: str) -> str:
        pieces: list[dict[str, Any]] = []
        while not (pieces and pieces[-1]["eof"]):
            pieces.append(await _of_tracing(self.app.relay(cdp("IO.read", {"handle": stream}))))
        await _of_tracing(self.app.relay(cdp("IO.close", {"handle": stream})))
        return "".join(piece["data"] for piece in pieces)

    def _links(self) -> list[Link]:
        return [self.app.process.main, *self.app.process.utilities.connected()]

    def _in_windows(self, commands: dict[str, Any]) -> list[Awaitable[object]]:
        windows = [window for window in self.app.windows.open.values() if window.url and not window.blocked]
        return [window.cdp(method, params) for window in windows for method, params in commands.items()]

    def _begun(self, event: protocol.SamplingBegun) -> None:
        utility = event.get("utility")
        self._sampling[utility["id"] if utility else ""] = utility["name"] if utility else "main"

    def _take(self, event: protocol.Sampled) -> None:
        utility = event.get("utility")
        self._sampling.pop(utility["id"] if utility else "", None)
        if self._marked or self.at_startup:
            self._sampled.append(event)


async def _answers(*questions: Awaitable[object]) -> None:
    """A process that is stuck is profiled as it is."""
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*questions, return_exceptions=True), _ANSWER_SECONDS)


async def _of_tracing(question: Awaitable[_T]) -> _T:
    try:
        return await asyncio.wait_for(question, _TRACING_SECONDS)
    except TimeoutError:
        error = f"Electron's tracing has not answered for {_TRACING_SECONDS} s."
        raise ToolError("TIMEOUT", "timeout", error, "Main may be blocked: call restart_app.") from None
