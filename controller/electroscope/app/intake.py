"""Where events come in: each goes to its handlers, and their records into the journal in time order."""

import asyncio
import logging
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Coroutine
from operator import attrgetter
from typing import Any, TypeVar

from playwright.async_api import Error

from electroscope.core.errors import ToolError
from electroscope.core.journal import Journal
from electroscope.core.records import Record
from electroscope.core.wire import E, is_event, name_of
from electroscope.electron.link import Message
from electroscope.electron.protocol import Dropped, Fault

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

# Events of different processes arrive in batches that overtake each other by a few milliseconds.
_REORDER_SECONDS = 0.025
_REORDER_RECORDS = 2000


def now() -> float:
    """Milliseconds since the epoch, the clock of every record."""
    return time.time() * 1000


class Intake:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._handlers: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._window_ids: dict[str, int] = {}
        self._unidentified: defaultdict[str, list[Message]] = defaultdict(list)
        self._pending: list[Record] = []
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._changed = asyncio.Event()
        self.on_new_page: Callable[[Message], None] = lambda _first_event: None
        """Gets the first event of a page, and sees to it that `identify` follows."""
        self.on(Dropped, lambda event: journal.count_lost(event["kind"], event["count"]))

    def on(self, kind: type[E], handler: Callable[[E], None]) -> None:
        self._handlers[name_of(kind)].append(handler)

    def receive(self, event: Message) -> None:
        """Events of a page wait, in order, until its `windowId` is known and can be filled in."""
        target = event.get("targetId")
        if target in self._window_ids:
            event["windowId"] = self._window_ids[target]
        elif target:
            if target not in self._unidentified:
                self.on_new_page(event)
            self._unidentified[target].append(event)
            return
        self._handle(event)

    def identify(self, target_id: str, window_id: int) -> None:
        self._window_ids[target_id] = window_id
        for event in self._unidentified.pop(target_id, []):
            self.receive(event)

    def add(self, record: Record) -> None:
        """Put a record in the journal. It gets its `seq` within milliseconds, or at `commit`."""
        record.t = round(record.t, 2)
        self._pending.append(record)
        if len(self._pending) >= _REORDER_RECORDS:
            self.commit()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_REORDER_SECONDS, self._commit_settled)

    def commit(self, until: float = float("inf")) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        pending, self._pending = sorted(self._pending, key=attrgetter("t")), []
        for record in pending:
            if record.t <= until:
                self.journal.add(record)
            else:
                self.add(record)

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for a condition that events make true. False if the time runs out first."""
        if condition():
            return True
        try:
            async with asyncio.timeout(seconds):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            return bool(condition())
        return True

    def notify(self) -> None:
        """Have `until` look again, after a change that no event brought."""
        self._changed.set()

    def spawn(self, work: Coroutine[Any, Any, _T]) -> "asyncio.Task[_T]":
        """Run work in the background, for no longer than the app is kept."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def report_fault(self, where: str, error: BaseException) -> None:
        """Put a failure of our own, which no call is there to raise, in the log and in the journal."""
        _log.error("%s failed", where, exc_info=error)
        said = "".join(traceback.format_exception_only(error)).strip()
        self._handle({"event": name_of(Fault), "t": now(), "where": where, "error": said})

    def close(self) -> None:
        self.commit()
        self._handlers.clear()
        for task in self._tasks:
            task.cancel()

    def _commit_settled(self) -> None:
        # Bounded on both sides: a record from a clock that is ahead must not wait for ever.
        late = now() - _REORDER_SECONDS * 500
        self.commit(late if all(record.t < late + 1000 for record in self._pending) else float("inf"))

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        self._changed.set()
        if not task.cancelled() and (error := task.exception()):
            # A page or a process that has gone refuses what was asked of it, and the journal tells of that.
            refused = isinstance(error, Error | ToolError) and getattr(error, "reason", "") != "agent_error"
            if not refused:
                self.report_fault("background work", error)

    def _handle(self, event: Message) -> None:
        for handler in self._handlers.get(event["event"], ()):
            try:
                handler(event)
            except Exception as error:
                if is_event(event, Fault):
                    raise
                self.report_fault(f"handler of {event['event']}", error)
        self._changed.set()
