"""What a trace says is slow, in the app's own names."""

import bisect
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal, NamedTuple

from electroscope.core.model import Model
from electroscope.core.records import IpcRecord, Record, RequestRecord, Source
from electroscope.core.text import shorten
from electroscope.features.profiling.trace import Code, Span, Thread

LONG_TASK_MS = 50
_NOTICEABLE_MS = 16
_MANY_LAYOUTS = 20
_RENDERS = ("renderWithHooks", "finishClassComponent")
_REACTS_OWN = re.compile(
    r"react.stack.bottom.frame|^(callComponent|callRender|finishRendering|renderWithHooks)"
)


class Named(NamedTuple):
    name: str
    file: str = ""
    line: int = 0

    @property
    def location(self) -> str | None:
        return f"{shorten(self.file, 300)}:{self.line}" if self.file else None

    def __str__(self) -> str:
        return f"{self.name} ({_short(self.location)})" if self.file else self.name


class Names(dict[Code, Named]):
    def __missing__(self, code: Code) -> Named:
        return Named(code.name or "(anonymous)", code.url, code.line)


class HotFunction(Model):
    name: str
    location: str | None = None
    source: Source
    window_id: int | None = None
    process: str | None = None
    """The name of the utility."""
    self_ms: float
    """With the time in Node's and the browser's functions that it calls."""
    total_ms: float
    spent_in: str | None = None
    """The one of those that took most of `selfMs`."""
    caller: str | None = None
    """The nearest outside node_modules."""


class LongTask(Model):
    source: Source
    window_id: int | None = None
    process: str | None = None
    at_ms: float
    duration_ms: float
    cause: str
    """What took most of it."""


class ForcedLayout(Model):
    location: str | None
    """Where a script read a size or a style that it had just outdated."""
    window_id: int | None = None
    count: int
    ms: float


class RenderTime(Model):
    name: str
    location: str | None
    render_ms: float
    """In its own function, without its children."""


class Wait(Model):
    kind: Literal["ipc", "request"]
    name: str
    count: int
    ms: float
    pending: bool | None = None
    """One had no answer when the profile ended."""


def _short(location: str | None) -> str:
    file, _, line = (location or "").rpartition(":")
    return f"{shorten(PurePath(file.partition('?')[0]).name, 60)}:{line}"


def _ms(microseconds: float) -> float:
    return round(microseconds / 1000, 1)


def _by_stack(spans: Iterable[Span]) -> Counter[tuple[tuple[Code, ...], str]]:
    times: Counter[tuple[tuple[Code, ...], str]] = Counter()
    for start, end, doing in spans:
        if doing.whose == "app":
            times[doing.stack, doing.native] += round(end - start)
    return times


def worth_naming(threads: list[Thread], most: int) -> list[Code]:
    times: Counter[Code] = Counter()
    for (stack, _), time in _by_stack(span for thread in threads for span in thread.spans).items():
        times.update(dict.fromkeys(stack, time))
    return [code for code, _ in times.most_common(most) if code.url]


def hot_functions(threads: list[Thread], names: Names) -> list[HotFunction]:
    found = []
    for thread in threads:
        total: Counter[Code] = Counter()
        own: defaultdict[Code, Counter[tuple[tuple[Code, ...], str]]] = defaultdict(Counter)
        for (stack, native), time in _by_stack(thread.spans).items():
            total.update(dict.fromkeys(stack, time))
            own[stack[-1]][stack, native] += time
        for code, ways in own.items():
            [((stack, native), most)] = ways.most_common(1)
            callers = [names[one] for one in reversed(stack) if names[one] != names[code]]
            caller = next(
                (one for one in callers if "node_modules" not in one.file), next(iter(callers), None)
            )
            row = HotFunction(
                name=names[code].name,
                location=names[code].location,
                source=thread.source,
                window_id=thread.window_id,
                process=thread.name,
                self_ms=_ms(ways.total()),
                total_ms=_ms(total[code]),
                spent_in=native if native and most > ways.total() / 2 else None,
                caller=caller and str(caller),
            )
            found.append(row)
    return sorted((row for row in found if row.self_ms), key=lambda row: -row.self_ms)


def long_tasks(thread: Thread, names: Names, origin: float) -> list[LongTask]:
    """Without the time that Electroscope took in them."""
    found = []
    starts = [span.start for span in thread.spans]
    for start, end in (task for task in thread.tasks if task[1] - task[0] >= LONG_TASK_MS * 1000):
        causes: Counter[str] = Counter()
        ours = 0.0
        for span in thread.spans[max(bisect.bisect(starts, start) - 1, 0) : bisect.bisect(starts, end)]:
            time = max(min(span.end, end) - max(span.start, start), 0)
            if span.doing.whose == "app":
                causes[str(names[span.doing.stack[-1]])] += round(time)
            elif span.doing.whose == "ours":
                ours += time
        for work in thread.work:
            if start <= work.start < end and not work.forced_at:
                causes[work.kind] += round(work.end - work.start)
        if (duration := end - start - ours) >= LONG_TASK_MS * 1000:
            causes["Electron's own work"] = round(duration - causes.total()) * (causes.total() < duration / 2)
            task = LongTask(
                source=thread.source,
                window_id=thread.window_id,
                process=thread.name,
                at_ms=_ms(start - origin),
                duration_ms=_ms(duration),
                cause=causes.most_common(1)[0][0],
            )
            found.append(task)
    return found


def forced_layouts(threads: list[Thread], names: Names) -> list[ForcedLayout]:
    rows: dict[tuple[str | None, int | None], ForcedLayout] = {}
    for thread in threads:
        for start, end, kind, place in thread.work:
            if place and kind in ("layout", "styles"):
                location, window_id = key = names[place].location, thread.window_id
                row = rows.setdefault(
                    key, ForcedLayout(location=location, window_id=window_id, count=0, ms=0)
                )
                row.count += kind == "layout"
                row.ms += (end - start) / 1000
    for row in rows.values():
        row.ms = round(row.ms, 1)
    return sorted((row for row in rows.values() if row.count), key=lambda row: -row.ms)


def render_times(threads: list[Thread], names: Names) -> list[RenderTime]:
    """A component is a function that React calls to render. React's names must be in the build or map."""
    times: Counter[Named] = Counter()
    for (stack, _), time in _by_stack(span for thread in threads for span in thread.spans).items():
        frames = [names[code] for code in stack if code.url]
        at = max((index for index, frame in enumerate(frames) if frame.name in _RENDERS), default=None)
        if at is None:
            continue
        react = frames[at].file if re.search(r"react[-_.](dom|reconciler)", frames[at].file) else None
        below = (f for f in frames[at + 1 :] if f.file != react and not _REACTS_OWN.search(f.name))
        if component := next(below, None):
            times[component] += time
    return [RenderTime(name=c.name, location=c.location, render_ms=_ms(t)) for c, t in times.most_common()]


class Waited(NamedTuple):
    kind: Literal["ipc", "request"]
    name: str
    start: float
    """Milliseconds since the epoch."""
    ms: float
    pending: bool


def waited(records: list[Record], until: float) -> list[Waited]:
    found = []
    for record in (one for one in records if one.t < until):
        kind: Literal["ipc", "request"]
        if isinstance(record, IpcRecord) and record.type in ("invoke", "sendSync"):
            kind, name = "ipc", record.channel
        elif isinstance(record, RequestRecord) and record.lane() != "lasting":
            kind, name = "request", f"{record.method} {record.url.partition('?')[0]}"
        else:
            continue
        unanswered = record.duration_ms is None and record.error is None
        pending = unanswered or record.t + (record.duration_ms or 0) > until
        ms = until - record.t if pending else record.duration_ms or 0
        found.append(Waited(kind, shorten(name, 120), record.t, ms, pending))
    return found


def waits(each: list[Waited]) -> list[Wait]:
    rows: dict[str, Wait] = {}
    for one in each:
        row = rows.setdefault(one.name, Wait(kind=one.kind, name=one.name, count=0, ms=0))
        row.count, row.ms, row.pending = (
            row.count + 1,
            round(row.ms + one.ms, 1),
            row.pending or one.pending or None,
        )
    return sorted(rows.values(), key=lambda row: -row.ms)


def summary_of(
    functions: list[HotFunction], tasks: list[LongTask], layouts: list[ForcedLayout], waits: list[Wait]
) -> str:
    def where(row: HotFunction | LongTask) -> str:
        return f"window {row.window_id}" if row.window_id else row.process or row.source

    def named(row: HotFunction) -> str:
        return f"{row.name} ({_short(row.location)})" if row.location else row.name

    hot = [row for row in functions[:2] if row.self_ms >= max(_NOTICEABLE_MS, functions[0].self_ms / 4)]
    ran = f"the app's code ran for {sum(row.self_ms for row in functions):.0f} ms"
    said = [f"{named(row)} took {row.self_ms:.0f} ms in {where(row)}" for row in hot]
    for layout in layouts[:1]:
        if layout.ms >= _NOTICEABLE_MS or layout.count >= _MANY_LAYOUTS:
            said.append(f"{_short(layout.location)} forced {layout.count} layouts ({layout.ms:.0f} ms)")
    for task in tasks[:1]:
        if task.cause not in map(named, hot):
            said.append(
                f"the longest task held {where(task)} for {task.duration_ms:.0f} ms, most in {task.cause}"
            )
    for wait in waits[:1]:
        if wait.ms >= LONG_TASK_MS:
            what = f'IPC "{wait.name}"' if wait.kind == "ipc" else wait.name
            said.append(
                f"{what} was awaited for {wait.ms:.0f} ms" + f" in {wait.count} calls" * (wait.count > 1)
            )
    count = f"{len(tasks) or 'no'} long task{'s' * (len(tasks) != 1)}"
    if not said:
        return f"Nothing stands out: {ran}, with {count}."
    first = "; ".join(said)
    return (
        f"{first.replace('the', 'The', first.startswith('the longest task'))}. In all, {ran}, with {count}."
    )
