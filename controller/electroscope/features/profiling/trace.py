"""Reads Chromium's trace events: what each JavaScript thread did, and when. Times are in microseconds."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from electroscope.app.sources import column_in_window, is_ours
from electroscope.core.records import Source, Utility

Event = dict[str, Any]

_SAMPLES = "disabled-by-default-v8.cpu_profiler"
_RENDERING = {
    **dict.fromkeys(("Layout", "PrePaint"), "layout"),
    **dict.fromkeys(("Paint", "Layerize", "Commit"), "painting"),
    **dict.fromkeys(("UpdateLayoutTree", "ParseAuthorStyleSheet"), "styles"),
    **dict.fromkeys(("v8.compile", "v8.compileModule"), "compiling"),
}
_TASK_GAP = 5000
_MADE_UP_IDS = 1 << 30


class Code(NamedTuple):
    """A function, or a place in one, in its built script. Lines and columns count from 1."""

    name: str
    url: str = ""
    line: int = 0
    column: int = 0


COLLECTOR = Code("(garbage collector)")


class Doing(NamedTuple):
    whose: Literal["app", "ours", "engine", "idle"]
    stack: tuple[Code, ...] = ()
    """The app's own frames, outermost first."""
    native: str = ""
    """The function of Node's or the browser's that the last of them has called."""


class Span(NamedTuple):
    start: float
    end: float
    doing: Doing


class Work(NamedTuple):
    """Rendering or compiling. `forced_at` is the script's place that had to wait for it."""

    start: float
    end: float
    kind: str
    forced_at: Code | None


@dataclass
class Thread:
    source: Source
    window_id: int | None = None
    is_worker: bool = False
    name: str | None = None
    """Of a utility."""
    spans: list[Span] = field(default_factory=list)
    tasks: list[tuple[float, float]] = field(default_factory=list)
    work: list[Work] = field(default_factory=list)

    @property
    def label(self) -> str:
        process = f"window {self.window_id}" if self.window_id else self.source
        return self.name or (f"a worker of {process}" if self.is_worker else process)


def with_profiles(events: list[Event], profiles: list[tuple[Utility | None, Any]], main: int) -> list[Event]:
    """With the profiles that Node's threads took of themselves, in place of the trace's own of them."""
    pids = {utility["pid"] if utility else main for utility, _ in profiles}
    kept = [event for event in events if not (event["cat"] == _SAMPLES and event["pid"] in pids)]
    first_threads = {
        event["pid"]: event["tid"]
        for event in events
        if event["name"] == "thread_name" and re.fullmatch(r"Cr\w+Main", event["args"]["name"])
    }
    for number, (utility, profile) in enumerate(profiles, _MADE_UP_IDS):
        pid, is_worker = utility["pid"] if utility else main, utility and utility["kind"] == "worker"
        where = {
            "pid": pid,
            "tid": number if is_worker else first_threads.get(pid, number),
            "ts": profile["startTime"],
        }
        if utility and where["tid"] == number:
            name = {"name": "thread_name", "args": {"name": f"{utility['kind']} {utility['name']}"}}
            kept.append({"cat": "__metadata", "ph": "M", **name, **where})
        parents = {
            child: {"parent": node["id"]} for node in profile["nodes"] for child in node.get("children", ())
        }
        nodes = [
            {"id": n["id"], "callFrame": n["callFrame"], **parents.get(n["id"], {})} for n in profile["nodes"]
        ]
        chunk = {
            "cpuProfile": {"nodes": nodes, "samples": profile["samples"]},
            "timeDeltas": profile["timeDeltas"],
        }
        start = {"startTime": profile["startTime"], "utility": utility and utility["name"]}
        head = {"cat": _SAMPLES, "ph": "P", "id": hex(number), **where}
        kept += [
            head | {"name": "Profile", "args": {"data": start}},
            head | {"name": "ProfileChunk", "args": {"data": chunk}},
        ]
    return kept


def threads_of(events: list[Event], start: float, end: float, windows: dict[str, int]) -> list[Thread]:
    """`windows` has their ids by target."""
    names = {(e["pid"], e["tid"], e["name"]): e["args"].get("name") for e in events if e["ph"] == "M"}
    processes = {pid: name for (pid, _, kind), name in names.items() if kind == "process_name"}
    chunks: defaultdict[tuple[int, str], list[Event]] = defaultdict(list)
    timed: defaultdict[tuple[int, int], list[Event]] = defaultdict(list)
    window_of: dict[int, int] = {}
    for event in events:
        if event["name"] == "ProfileChunk":
            chunks[event["pid"], event["id"]].append(event["args"]["data"])
        elif event["ph"] == "X":
            timed[event["pid"], event["tid"]].append(event)
            if (frame := _data(event).get("frame")) in windows:
                window_of.setdefault(event["pid"], windows[frame])
    threads: dict[tuple[int, int], Thread] = {}
    for profile in (event for event in events if event["name"] == "Profile"):
        pid, tid = key = profile["pid"], profile["tid"]
        process = str(processes.get(pid))
        source: Source = (
            "main" if process == "Browser" else "renderer" if "Renderer" in process else "utility"
        )
        is_worker = "worker" in str(names.get((pid, tid, "thread_name"))).lower()
        name = _data(profile).get("utility")
        thread = threads.setdefault(
            key, Thread("utility" if name else source, window_of.get(pid), is_worker, name)
        )
        spans = _spans(_data(profile)["startTime"], chunks[pid, profile["id"]], thread.source)
        thread.spans += [
            Span(max(s.start, start), min(s.end, end), s.doing)
            for s in spans
            if s.end > start and s.start < end
        ]
    for key, thread in threads.items():
        _add_tasks(thread, timed[key], start, end)
    return sorted(
        threads.values(), key=lambda one: (one.source != "renderer", one.source, one.window_id or 0)
    )


def _data(event: Event) -> dict[str, Any]:
    args = event.get("args") or {}
    data = args.get("beginData") or args.get("data")
    return data if isinstance(data, dict) else {}


def _code(frame: dict[str, Any], source: Source, base: int) -> Code:
    url, line, column = frame.get("url", ""), frame.get("lineNumber", 0), frame.get("columnNumber", 0)
    line, column = line + 1 - base, column + 1 - base
    column = column_in_window(url, line, column) if source == "renderer" else column
    return Code(frame["functionName"], url, line, column)


def _is_apps(url: str) -> bool:
    is_electrons = url.startswith(("node:", "native ", "extensions::")) or "default_app.asar" in url
    return bool(url) and not is_electrons and not is_ours(url)


def _called(above: Doing, frame: dict[str, Any], source: Source) -> Doing:
    name, url = frame["functionName"], frame.get("url", "")
    if _is_apps(url):
        return Doing("app", (*above.stack, _code(frame, source, 0)))
    if not url and name in ("(root)", "(program)", "(idle)"):
        return Doing("idle")
    if not url and name == COLLECTOR.name:
        return Doing("engine", native=name)
    # A script with no address and no caller of the app's was evaluated by Playwright, or by a step.
    evaluated = not url and int(frame.get("scriptId", 0)) and not above.stack
    if is_ours(url) or evaluated:
        return above._replace(whose="ours")
    # Under one of our wrappers lies the function that the app has called.
    if above.stack:
        # Electron's native functions share their code, and V8 gives all of them the name of one.
        is_sure = (url or source == "renderer") and name
        return Doing("app", above.stack, above.native or (name if is_sure else ""))
    return Doing("ours" if above.whose == "ours" else "engine")


def _spans(start: float, chunks: list[Event], source: Source) -> Iterator[Span]:
    doings: dict[int | None, Doing] = {None: Doing("idle")}
    nodes: list[int] = []
    deltas: list[float] = []
    for chunk in chunks:
        for node in chunk.get("cpuProfile", {}).get("nodes", ()):
            doings[node["id"]] = _called(
                doings.get(node.get("parent"), doings[None]), node["callFrame"], source
            )
        nodes += chunk.get("cpuProfile", {}).get("samples", ())
        deltas += chunk.get("timeDeltas", ())
    samples = sorted(zip(list(itertools.accumulate(deltas, initial=start))[1:], nodes, strict=False))
    last = Span(start, start, doings[None])
    for (at, node), (until, _) in itertools.pairwise(samples):
        doing = doings.get(node, doings[None])
        # V8 gives the collector no stack. It has interrupted whatever ran before.
        if doing.native == COLLECTOR.name and last.doing.whose in ("app", "ours"):
            stack = last.doing.stack
            doing = Doing(last.doing.whose, stack if stack[-1:] == (COLLECTOR,) else (*stack, COLLECTOR))
        if doing == last.doing:
            last = Span(last.start, until, doing)
        else:
            yield last
            last = Span(at, until, doing)
    yield last


def _add_tasks(thread: Thread, events: list[Event], start: float, end: float) -> None:
    traced_from = min((event["ts"] for event in events if event["name"] == "RunTask"), default=end)
    for event in sorted(events, key=lambda one: one["ts"]):
        begins, ends = max(event["ts"], start), min(event["ts"] + event.get("dur", 0), end)
        if ends <= begins:
            continue
        # A task may run others within it.
        if event["name"] == "RunTask" and not (thread.tasks and begins < thread.tasks[-1][1]):
            thread.tasks.append((begins, ends))
        elif kind := _RENDERING.get(event["name"]):
            [caller, *_] = _data(event).get("stackTrace") or [None]
            if not caller or _is_apps(caller["url"]):
                thread.work.append(Work(begins, ends, kind, caller and _code(caller, thread.source, 1)))
    # Before the trace began, and outside it, only the samples tell when a thread was busy.
    early: list[tuple[float, float]] = []
    for span in (one for one in thread.spans if one.doing.whose != "idle" and one.end <= traced_from):
        begins = early.pop()[0] if early and span.start - early[-1][1] < _TASK_GAP else span.start
        early.append((begins, span.end))
    thread.tasks[:0] = early
