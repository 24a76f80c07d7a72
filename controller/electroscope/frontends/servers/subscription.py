"""Streams the journal to one client, from a bounded queue of its own."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection

from electroscope.app.session import Session
from electroscope.core.jsonrpc import notification
from electroscope.core.records import Kind, Record

MAX_RECORDS = 25_000
MAX_BYTES = 8_000_000

_HOLD_SECONDS = 0.5
_POLL_SECONDS = 0.02
_WATCHED = 1000
_BURST = 20


def _under_way(record: Record) -> bool:
    """Whether the journal has yet to fill in how it ended."""
    if record.kind == "dialog":
        return getattr(record, "state", None) == "open"
    if record.kind == "ipc":
        return bool(getattr(record, "unanswered", False))
    return getattr(record, "duration_ms", 0) is None


class Subscription:
    def __init__(
        self,
        session: Session,
        kinds: Collection[Kind],
        since: int | None,
        send: Callable[[str], Awaitable[None]],
    ) -> None:
        self._session = session
        self._kinds = kinds
        self._send = send
        self._queue: deque[tuple[Record, int, float]] = deque()
        self._bytes = 0
        self._dropped = 0
        self._watched: deque[Record] = deque(maxlen=_WATCHED)
        self._filled = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        if since is not None:
            self._dropped = session.journal.dropped(kinds, since)
            for record in session.journal.read(kinds, since):
                self._offer(record, hold=0)
        self._stop_observing = session.journal.observe(self._offer)

    def flow(self) -> None:
        """Start sending. Until then, records queue."""
        self._task = self._task or asyncio.create_task(self._pump())

    def close(self) -> None:
        self._stop_observing()
        if self._task:
            self._task.cancel()

    def _offer(self, record: Record, hold: float = _HOLD_SECONDS) -> None:
        if record.kind not in self._kinds:
            return
        weight = record.weight()
        self._queue.append((record, weight, time.monotonic() + hold))
        self._bytes += weight
        while len(self._queue) > MAX_RECORDS or (self._bytes > MAX_BYTES and len(self._queue) > 1):
            self._bytes -= self._queue.popleft()[1]
            self._dropped += 1
        self._filled.set()

    async def _pump(self) -> None:
        while True:
            await self._send_burst()
            await self._send_updates()
            if self._queue:
                # A send that is not held up never yields, and a flood would starve every call.
                await asyncio.sleep(_POLL_SECONDS if self._held() else 0)
            elif self._watched:
                await asyncio.sleep(_POLL_SECONDS)
            else:
                self._filled.clear()
                await self._filled.wait()

    async def _send_updates(self) -> None:
        for _ in range(len(self._watched)):
            if _under_way(record := self._watched.popleft()):
                self._watched.append(record)
            else:
                await self._send(notification("update", self._session.door.result(record).to_json()))

    def _held(self) -> bool:
        """Most requests and actions end within moments, and then go out once, whole."""
        record, _, until = self._queue[0]
        return _under_way(record) and time.monotonic() < until

    async def _send_burst(self) -> None:
        for _ in range(_BURST):
            if dropped := self._dropped:
                self._dropped = 0
                await self._send(notification("event", {"kind": "dropped", "dropped": dropped}))
                continue
            if not self._queue or self._held():
                return
            record, weight, until = self._queue.popleft()
            self._bytes -= weight
            if getattr(record, "stack", None) and self._session.app and time.monotonic() < until:
                # Its source map may still be loading.
                await self._session.app.complete_records()
            if _under_way(record):
                self._watched.append(record)
            await self._send(notification("event", self._session.door.result(record).to_json()))
