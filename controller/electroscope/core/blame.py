"""Which of the records made during an action are the action's.

The agents know the cause of most requests and IPC. The rest is judged by when it happened, and by whether
the app does the same thing when it is left alone.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from electroscope.core.ipc import IpcRecord
from electroscope.core.network import RequestRecord
from electroscope.core.records import ActionRecord, ConsoleRecord, Record, WindowRecord

_NUMBERS = re.compile(r"\d+")
_QUERY = re.compile(r"[?#].*", re.DOTALL)
_CREDENTIALS = re.compile(r"//[^/]*@")
# Pages tell the time in whole milliseconds.
_SLACK_MS = 1.5
_HABIT_SIGHTINGS = 2


@dataclass
class Evidence:
    """What the agents saw during one action."""

    id: int
    spans: list[tuple[int | None, float, float, bool]] = field(default_factory=list)
    """When a window ran code, and whether it was the action's."""
    requests: list[tuple[int | None, str, bool]] = field(default_factory=list)
    """What a window fetched, and whether for the action."""
    created: list[int] | None = None
    """The windows that the action may have made. None without the main agent."""


def is_candidate(record: Record) -> bool:
    if isinstance(record, ConsoleRecord):
        # Chromium repeats each failed request as an error line.
        return record.level == "error" and record.context != "network"
    return not isinstance(record, ActionRecord)


def habits(unclaimed: Iterable[Record]) -> set[str]:
    """What the app has done repeatedly with no action behind it."""
    sightings = Counter(_signature(record) for record in unclaimed if is_candidate(record))
    return {signature for signature, count in sightings.items() if count >= _HABIT_SIGHTINGS}


def blame(
    records: Iterable[Record], evidence: Evidence, known_habits: Callable[[], set[str]]
) -> list[Record]:
    own_requests = Counter((w, _address(url)) for w, url, own in evidence.requests if own)
    fetched = {(w, _address(url)) for w, url, _ in evidence.requests}
    opened: set[int | None] = set()
    navigated: set[int | None] = set()

    def is_own(record: Record) -> bool:
        if isinstance(record, WindowRecord):
            if record.event == "opened":
                opened.add(record.window_id)
                return evidence.created is None or record.window_id in evidence.created
            navigated.add(record.window_id)
        if isinstance(record, IpcRecord) and record.cause is not None:
            return record.cause == evidence.id
        if isinstance(record, RequestRecord):
            if (key := (record.window_id, _address(record.url))) in fetched:
                own_requests[key] -= 1
                return own_requests[key] >= 0
            # A new document's own files and start-up requests say nothing of the action, unless they fail.
            if record.window_id in opened | navigated and not record.failed:
                return False
        if record.kind == "dialog":
            return True
        during = {
            own
            for window_id, start, end, own in evidence.spans
            if window_id == record.window_id and start - _SLACK_MS <= record.t <= end + _SLACK_MS
        }
        if len(during) == 1 and not isinstance(record, RequestRecord):
            return during.pop()
        return _signature(record) not in known_habits()

    return [record for record in records if is_candidate(record) and is_own(record)]


def _address(url: str) -> str:
    """Without the parts in which the journal masks credentials."""
    return _CREDENTIALS.sub("//", _QUERY.sub("", url[:500]))


def _signature(record: Record) -> str:
    said = ""
    if isinstance(record, ConsoleRecord):
        said = record.text[:200]
    elif isinstance(record, RequestRecord):
        said = f"{record.method} {_address(record.url)}"
    elif isinstance(record, IpcRecord):
        said = f"{record.direction} {record.channel}"
    elif isinstance(record, WindowRecord):
        # Windows that open or close are never taken for a habit.
        return f"{record.seq}"
    return f"{record.kind} {record.window_id} {_NUMBERS.sub('0', said)}"
