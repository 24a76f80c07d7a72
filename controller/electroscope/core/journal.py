"""The bounded store of everything that happened, in one order."""

import bisect
from array import array
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from operator import attrgetter
from typing import get_args

from electroscope.core.records import Kind, Record

ALL_KINDS: tuple[Kind, ...] = get_args(Kind)

_SEQ = attrgetter("seq")
_LANE_RECORDS = {("console", ""): 25_000, ("ipc", ""): 25_000}
_OTHER_LANE_RECORDS = 5_000
_LANE_BYTES = 8_000_000
_LOSSES_KEPT = 200_000


@dataclass
class _Losses:
    """Where in the order records were dropped, so that a reader learns what it alone missed."""

    seqs: "array[int]" = field(default_factory=lambda: array("Q"))
    older: int = 0

    def add(self, seq: int) -> None:
        self.seqs.append(seq)
        if len(self.seqs) >= _LOSSES_KEPT:
            self.older += _LOSSES_KEPT // 2
            del self.seqs[: _LOSSES_KEPT // 2]

    def after(self, since: int) -> int:
        at = bisect.bisect_right(self.seqs, since)
        return len(self.seqs) - at + (self.older if at == 0 else 0)


@dataclass
class _Lane:
    limit: int
    records: deque[Record] = field(default_factory=deque)
    weights: deque[int] = field(default_factory=deque)
    total: int = 0
    losses: _Losses = field(default_factory=_Losses)


class Journal:
    """Each kind of record has lanes of its own, so a flood of chatter never pushes out an error."""

    def __init__(self, lane_records: int | None = None) -> None:
        self.cursor = 0
        self._lane_records = lane_records
        self._lanes: dict[tuple[str, str], _Lane] = {}
        self._observers: list[Callable[[Record], None]] = []

    def observe(self, observer: Callable[[Record], None]) -> Callable[[], None]:
        """Call `observer`, which must be quick and not raise, with each new record. Returns its removal."""
        self._observers = [*self._observers, observer]

        def remove() -> None:
            self._observers = [other for other in self._observers if other is not observer]

        return remove

    def add(self, record: Record) -> None:
        self.cursor += 1
        record.seq = self.cursor
        lane = self._lane(record.kind, record.lane())
        weight = record.weight()
        lane.records.append(record)
        lane.weights.append(weight)
        lane.total += weight
        while len(lane.records) > lane.limit or (lane.total > _LANE_BYTES and len(lane.records) > 1):
            lane.total -= lane.weights.popleft()
            lane.losses.add(lane.records.popleft().seq)
        for observer in self._observers:
            observer(record)

    def count_lost(self, kind: Kind, count: int) -> None:
        """Count records that the app had to drop before they reached us."""
        self.cursor += 1
        losses = self._lane(kind, "lost").losses
        for _ in range(count):
            losses.add(self.cursor)

    def read(self, kinds: Collection[Kind] = ALL_KINDS, since: int = 0) -> list[Record]:
        """The records after a cursor, oldest first."""
        found: list[Record] = []
        for lane in self._lanes_of(kinds):
            if lane.records and lane.records[0].seq > since:
                found += lane.records
                continue
            for record in reversed(lane.records):
                if record.seq <= since:
                    break
                found.append(record)
        found.sort(key=_SEQ)
        return found

    def dropped(self, kinds: Collection[Kind] = ALL_KINDS, since: int = 0) -> int:
        """How many records after a cursor were lost to the bounds."""
        return sum(lane.losses.after(since) for lane in self._lanes_of(kinds))

    def remove(self, records: Collection[Record]) -> None:
        gone = {record.seq for record in records}
        for lane in self._lanes_of({record.kind for record in records}):
            kept = [pair for pair in zip(lane.records, lane.weights, strict=True) if pair[0].seq not in gone]
            lane.records = deque(record for record, _ in kept)
            lane.weights = deque(weight for _, weight in kept)
            lane.total = sum(lane.weights)

    def forget_losses(self, kinds: Collection[Kind]) -> None:
        for lane in self._lanes_of(kinds):
            lane.losses = _Losses()

    def reset(self) -> None:
        """Empty it. Cursors go on rising, so an old one stays meaningful."""
        self._lanes.clear()

    def _lane(self, kind: Kind, name: str) -> _Lane:
        key = (kind, name)
        if key not in self._lanes:
            self._lanes[key] = _Lane(self._lane_records or _LANE_RECORDS.get(key, _OTHER_LANE_RECORDS))
        return self._lanes[key]

    def _lanes_of(self, kinds: Collection[Kind]) -> list[_Lane]:
        return [lane for (kind, _), lane in self._lanes.items() if kind in kinds]
