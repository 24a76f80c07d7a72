"""Which of the records made during an action are the action's.

The agents know the cause of most requests, errors and IPC. The rest is the action's unless the app has a
habit of doing the same when it is left alone.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from electroscope.core import builds
from electroscope.core.records import (
    ActionRecord,
    ConsoleRecord,
    IpcRecord,
    Record,
    RequestRecord,
    WindowRecord,
)

_VARYING = re.compile(r"[a-fA-F]*\d[\da-fA-F-]*")
"""Counters, times, hashes and UUIDs."""
_QUERY = re.compile(r"[?#].*", re.DOTALL)
_CREDENTIALS = re.compile(r"//[^/]*@")
# A page tells the time in whole milliseconds; main uses the clock of its own records.
_PAGE_SLACK_MS = 1
_MAIN_SLACK_MS = 0.002
_REJECTION = "Uncaught (in promise)"
_REJECTION_MS = 20
_LATE_REJECTION_MS = 2000
_NOT_THE_APPS = ("script_interrupted", builds.FAILED, builds.SUCCEEDED)
_HABIT_SIGHTINGS = 2
_NAVIGATION_HABIT_SIGHTINGS = 5


class Span(NamedTuple):
    """A time in which a window, or main, ran code of a known cause."""

    window_id: int | None
    start: float
    end: float
    own: bool


class Fetch(NamedTuple):
    """A request of a known cause, as its page saw it."""

    window_id: int | None
    t: float
    url: str
    own: bool


@dataclass
class Observations:
    """What the agents saw during one action."""

    id: int
    since: float
    """Nothing earlier can be the action's."""
    loading: set[int | None] = field(default_factory=set)
    """The windows that were still loading when the action began."""
    gone: set[int] = field(default_factory=set)
    """Those that were destroyed by then. Chromium tells of that some time later."""
    spans: list[Span] = field(default_factory=list)
    fetches: list[Fetch] = field(default_factory=list)
    created: list[int] | None = None
    """The windows that the action may have made. None without the main agent."""
    styles_read: float = math.inf
    """From then on, DevTools may fetch the page's style sheets again for the tool itself."""


def habits(unclaimed: Iterable[Record]) -> set[str]:
    """What the app has done repeatedly with no action behind it."""
    sightings = Counter(_signature(record) for record in unclaimed if _matters(record))
    return {
        signature
        for signature, count in sightings.items()
        if count >= (_NAVIGATION_HABIT_SIGHTINGS if signature.startswith("window") else _HABIT_SIGHTINGS)
    }


def own_records(
    records: Sequence[Record], observed: Observations, get_habits: Callable[[], set[str]]
) -> list[Record]:
    fetched = _match(records, observed.fetches)
    recurring = _recurring_rejections(records, observed.spans)
    opened: set[int | None] = set()
    renewed = set(observed.loading)

    def is_own(record: Record) -> bool:
        if isinstance(record, WindowRecord):
            renewed.add(record.window_id)
            if record.event == "app_started":
                # Without an exit before it, the action has only waited for this start.
                return any(getattr(other, "event", "") == "app_exited" for other in records)
            if record.event == "opened":
                opened.add(record.window_id)
            if record.window_id in opened:
                return observed.created is None or record.window_id in observed.created
            if record.event != "navigated":
                return record.window_id not in observed.gone
        elif isinstance(record, IpcRecord):
            if record.cause is not None:
                return record.cause == observed.id
        elif isinstance(record, RequestRecord):
            if record.seq in fetched:
                return fetched[record.seq]
            if record.resource_type == "stylesheet" and record.t >= observed.styles_read - _PAGE_SLACK_MS:
                return False
            # A new document's files and start-up requests say nothing of the action, unless they fail.
            if record.source == "renderer" and record.window_id in renewed and not record.failed:
                return False
        elif record.kind in ("dialog", "logpoint"):
            return True
        running = _running(record, observed.spans)
        if len(running) == 1:
            return running.pop()
        return (signature := _signature(record)) not in recurring and signature not in get_habits()

    return [
        record for record in records if record.t >= observed.since and _matters(record) and is_own(record)
    ]


def _matters(record: Record) -> bool:
    if isinstance(record, ConsoleRecord):
        # Chromium repeats each failed request as an error line.
        return record.level == "error" and record.context != "network"
    return not isinstance(record, ActionRecord) and getattr(record, "event", "") not in _NOT_THE_APPS


def _running(record: Record, spans: list[Span]) -> set[bool]:
    """Whose code was running where and when the record was made."""
    if isinstance(record, ConsoleRecord | RequestRecord) and record.source == "main":
        # Main names the very time that it gave the record.
        return {s.own for s in spans if s.window_id is None and abs(s.start - record.t) < _MAIN_SLACK_MS}
    if isinstance(record, ConsoleRecord) and record.text.startswith(_REJECTION):
        # It is reported from a later task, so it may be of any code that ran just before. Input goes ahead
        # of that task, for long on a busy machine.
        window_id = record.window_id if record.source == "renderer" else None
        recent = {
            s.own
            for s in spans
            if s.window_id == window_id
            and s.start <= record.t < s.end + (_REJECTION_MS if s.own else _LATE_REJECTION_MS)
        }
        return recent if recent == {True} else set()
    if not isinstance(record, ConsoleRecord) or not record.window_id or "worker" in (record.context or ""):
        return set()
    here = (s for s in spans if s.window_id == record.window_id)
    return {s.own for s in here if s.start <= record.t + 0.01 <= s.end + _PAGE_SLACK_MS}


def _recurring_rejections(records: Sequence[Record], spans: list[Span]) -> set[str]:
    """Those that came again when only background code had run since the last time. A page that has just
    loaded has no habits yet."""
    last: dict[str, float] = {}
    recurring = set()
    for record in records:
        if isinstance(record, ConsoleRecord) and record.text.startswith(_REJECTION):
            window_id = record.window_id if record.source == "renderer" else None
            if (signature := _signature(record)) in last and signature not in recurring:
                between = (s for s in spans if s.end >= last[signature] - _REJECTION_MS * s.own)
                if {s.own for s in between if s.window_id == window_id and s.start <= record.t} == {False}:
                    recurring.add(signature)
            last[signature] = record.t
    return recurring


def _match(records: Sequence[Record], fetches: list[Fetch]) -> dict[int, bool]:
    """Whether each request that a page has spoken for is the action's, by `seq`."""
    alike: dict[tuple[int | None, str], list[RequestRecord]] = {}
    for record in records if fetches else ():
        if isinstance(record, RequestRecord):
            alike.setdefault((record.window_id, _address(record.url)), []).append(record)
    verdicts: dict[int, bool] = {}
    for fetch in sorted(fetches, key=lambda fetch: not fetch.own):
        if candidates := alike.get((fetch.window_id, _address(fetch.url))):
            nearest = min((r.url[:500] != fetch.url, abs(r.t - fetch.t), i) for i, r in enumerate(candidates))
            verdicts[candidates.pop(nearest[2]).seq] = fetch.own
    return verdicts


def _address(url: str) -> str:
    """Without its query and user, which vary, or which a page and Chromium spell differently."""
    return _CREDENTIALS.sub("//", _QUERY.sub("", url[:500]))


def _signature(record: Record) -> str:
    said = where = ""
    if isinstance(record, ConsoleRecord):
        said = record.text[:200]
        where = record.stack or "" if said.startswith(_REJECTION) else ""
    elif isinstance(record, RequestRecord):
        address = _address(record.url)
        # A slide show or a feed never asks for the same picture twice.
        said = f"{record.method} {address.rpartition('/')[0] if record.resource_type == 'image' else address}"
    elif isinstance(record, IpcRecord):
        said = f"{record.direction} {record.channel}"
    elif isinstance(record, WindowRecord):
        said = f"{record.event} {record.url}"
    return f"{record.kind} {record.window_id} {_VARYING.sub('0', said)} {where}"
