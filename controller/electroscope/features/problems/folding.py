"""The journal's failures as problems: each once, worst first. No I/O."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from electroscope.core import builds
from electroscope.core.model import Model
from electroscope.core.records import (
    ConsoleRecord,
    DialogRecord,
    IpcRecord,
    Record,
    RequestRecord,
    Source,
    WindowRecord,
)

ProblemKind = Literal["build", "crash", "uncaught", "load", "ipc", "request", "error"]
_WORST_FIRST: tuple[ProblemKind, ...] = get_args(ProblemKind)
_NAMES: dict[ProblemKind, tuple[str, str]] = {
    "build": ("failed build", "failed builds"),
    "crash": ("crash", "crashes"),
    "uncaught": ("uncaught error", "uncaught errors"),
    "load": ("page that did not load", "pages that did not load"),
    "ipc": ("failed IPC message", "failed IPC messages"),
    "request": ("failed request", "failed requests"),
    "error": ("error line", "error lines"),
}

_TEXT_CHARS = 1000
_VARYING = re.compile(r"[a-fA-F]*\d[\da-fA-F-]*")
_QUERY = re.compile(r"[?#][^\s:]*")
_UNCAUGHT = re.compile(r"^(Uncaught( \(in promise\))?|Unhandled rejection):? ")
_LOAD_WARNING = re.compile(r"electron: Failed to load URL: (\S+) with error")
_HANDLER = re.compile(r"Error occurred in handler for '(.*?)':")
_DEV_CLIENT = re.compile(r"\[(vite|hmr|webpack-dev-server)\]", re.IGNORECASE)
_BAD_EXIT = re.compile(r"was ended by|could not be run|exited with status (?!0$)")
_ECHO_MS = 1000


class Problem(Model):
    kind: ProblemKind
    text: str
    """Of its first occurrence."""
    source: Source
    location: str | None = None
    count: int = 1
    window_id: int | None = None
    """Absent when it happened in several."""
    request_id: int | None = None
    """For network_request."""
    earlier_run: bool | None = None
    """It has not happened since the app last started."""


def fold(records: Sequence[Record]) -> list[Problem]:
    """`records` are in the journal's order."""
    windows = [record for record in records if isinstance(record, WindowRecord)]
    standing, restarted = builds.standing_failure(windows), _last_restart(windows)
    failures = [(record, one) for record in records if (one := _problem(record, standing))]
    echoes = _Echoes(windows, failures)
    rows: dict[tuple[object, ...], Problem] = {}
    for record, one in failures:
        if echoes.take(record, one):
            continue
        row = rows.setdefault(_key(record, one), one)
        if row is not one:
            row.count += 1
            row.window_id = row.window_id if row.window_id == one.window_id else None
        row.earlier_run = (record.seq <= restarted and one.kind != "build") or None
    return sorted(rows.values(), key=lambda row: (bool(row.earlier_run), _WORST_FIRST.index(row.kind)))


def summary(problems: Iterable[Problem]) -> str:
    problems = list(problems)
    counts = Counter(problem.kind for problem in problems if not problem.earlier_run)
    now = ", ".join(f"{count} {_NAMES[kind][count > 1]}" for kind, count in counts.items())
    if earlier := len(problems) - counts.total():
        return f"{now or 'Nothing has failed'} since the app last started, and {earlier} before that."
    return f"{now}." if now else "Nothing has failed."


def _last_restart(windows: list[WindowRecord]) -> int:
    """The `seq` of the last exit that a start has followed. A run's first lines come before its start."""
    started = max((record.seq for record in windows if record.event == "app_started"), default=0)
    return max((r.seq for r in windows if r.event == "app_exited" and r.seq < started), default=0)


def _problem(record: Record, standing: WindowRecord | None) -> Problem | None:
    def of(kind: ProblemKind, source: Source, text: str, location: str | None = None) -> Problem:
        text = text[:_TEXT_CHARS].strip()
        return Problem(kind=kind, source=source, text=text, location=location, window_id=record.window_id)

    match record:
        case ConsoleRecord(level="error"):
            kind: ProblemKind = "uncaught" if record.type == "pageerror" else "error"
            return of(kind, record.source, record.text, record.location)
        # A request that its page gave up, by leaving or by abort(), has not failed.
        case RequestRecord(failed=True) if record.error != "net::ERR_ABORTED" or (record.status or 0) >= 400:
            why = record.status if (record.status or 0) >= 400 else record.error
            mocked = " (mocked)" if record.mocked else ""
            problem = of("request", record.source, f"{why}{mocked}: {record.method} {record.url}")
            problem.request_id = record.id
            return problem
        case IpcRecord(error=str()):
            source: Source = "main" if record.direction == "to_main" else "renderer"
            return of("ipc", source, f"{record.type} {record.channel}: {record.error}")
        case DialogRecord(type="error"):
            return of("error", "main", ": ".join(filter(None, ("Error box", record.title, record.message))))
        case WindowRecord() if record is standing:
            return of("build", "main", record.detail or "", record.url)
        case WindowRecord(event="load_failed"):
            return of("load", "renderer", f"{record.detail}: {record.url}")
        case WindowRecord(event="app_exited") if _BAD_EXIT.match(record.detail or ""):
            return of("crash", "main", f"The app {record.detail}.")
        case WindowRecord() if record.event.endswith("crashed"):
            what = record.event.replace("_", " ").capitalize()
            return of("crash", "renderer" if record.window_id else "utility", f"{what}: {record.detail}")
    return None


def _key(record: Record, problem: Problem) -> tuple[object, ...]:
    """Repeats differ in counters, times, ids and queries, but not in a status or a place."""
    said = _VARYING.sub("0", _QUERY.sub("", problem.text) if problem.kind == "request" else problem.text)
    where = _QUERY.sub("", problem.location or "")
    return problem.kind, problem.source, where, getattr(record, "status", None), said


def _message(text: str) -> str:
    return _UNCAUGHT.sub("", text).partition("\n")[0]


class _Echoes:
    """One failure is often told several times: by Chromium, by Electron, by a framework, by a build tool."""

    def __init__(self, windows: list[WindowRecord], failures: list[tuple[Record, Problem]]) -> None:
        self._builds = [record for record in windows if record.event == builds.FAILED]
        self._unloaded = {record.url for record in windows if record.event == "load_failed"}
        self._requests = {r.url for r, _ in failures if isinstance(r, RequestRecord)}
        self._channels: dict[str, list[Problem]] = {}
        self._thrown: dict[tuple[str, int], set[str]] = {}
        for record, problem in failures:
            if isinstance(record, IpcRecord):
                self._channels.setdefault(record.channel, []).append(problem)
            elif problem.kind == "uncaught":
                second = (problem.source, int(record.t // _ECHO_MS))
                self._thrown.setdefault(second, set()).add(_message(problem.text))

    def take(self, record: Record, problem: Problem) -> bool:
        if isinstance(record, RequestRecord):
            unloaded = record.resource_type == "document" and record.url in self._unloaded
            return unloaded or (record.status == 500 and self._of_a_build(record, record.url))
        if isinstance(record, DialogRecord):
            return self._was_thrown("main", record.t, record.message)
        if not isinstance(record, ConsoleRecord):
            return False
        if (load := _LOAD_WARNING.search(record.text)) and load[1] in self._unloaded:
            return True
        if record.context == "network" and record.location in self._requests:
            return True
        return self._of_a_build(record, record.text) or (problem.kind == "error" and self._repeats(record))

    def _repeats(self, line: ConsoleRecord) -> bool:
        if (handler := _HANDLER.match(line.text)) and handler[1] in self._channels:
            # Only Electron's line knows where the handler threw.
            said = line.text[handler.end() :].strip().partition("\n")[0]
            for failed in self._channels[handler[1]]:
                if not failed.location and failed.text.endswith(said):
                    # With no handler, the place is one inside Electron.
                    failed.location = None if (line.location or "").startswith("node:") else line.location
                    break
            return True
        return self._was_thrown(line.source, line.t, line.text)

    def _was_thrown(self, source: str, t: float, text: str) -> bool:
        near = (self._thrown.get((source, int(t // _ECHO_MS) + step), ()) for step in (-1, 0, 1))
        return any(message and message in text for messages in near for message in messages)

    def _of_a_build(self, record: ConsoleRecord | RequestRecord, text: str) -> bool:
        # The app's own lines share the stream with the command's, but have a place in its code.
        printed = isinstance(record, ConsoleRecord) and record.type in ("stdout", "stderr")
        for build in self._builds:
            soon = printed and 0 <= record.t - build.t + 1 < builds.REPORT_MS
            if soon and (not getattr(record, "location", None) or builds.tells_of_failure(text)):
                return True
            file = re.split(r"[/\\]", build.url or "")[-1].partition(":")[0]
            told = _DEV_CLIENT.match(text) or (file and f"/{file}" in text)
            if told and abs(record.t - build.t) < 3 * builds.REPORT_MS:
                return True
        return False
