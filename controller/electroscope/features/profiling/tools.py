"""Profiles."""

import asyncio
import functools
import json
import re

from pydantic import Field

from electroscope.app.call import Call
from electroscope.app.sources import Sources, as_path
from electroscope.core.door import Door
from electroscope.core.errors import bad_argument
from electroscope.core.model import Args, Model
from electroscope.core.progress import report_progress
from electroscope.core.text import shorten
from electroscope.dispatch.tool import tool
from electroscope.features.batch.measuring import alone
from electroscope.features.batch.tools import Step, run_steps
from electroscope.features.profiling import findings
from electroscope.features.profiling.findings import (
    ForcedLayout,
    HotFunction,
    LongTask,
    Named,
    Names,
    RenderTime,
    Wait,
)
from electroscope.features.profiling.recorder import Recorder, Recording
from electroscope.features.profiling.trace import Event, Thread, threads_of

_NAMED = 2000
_ROWS = 3
_REPLY_BYTES = 2000
_AFTER_STARTUP_MS = 500
_ADDRESS = re.compile(r'"\w[\w+.-]*://[^"\\]*[=@][^"\\]*"')


class ProfileArgs(Args):
    steps: list[Step] | None = Field(None, max_length=200)
    """As in batch"""
    duration_ms: int | None = Field(None, ge=1, le=60_000)
    startup: bool = False
    """Restarts the app"""
    limit: int | None = Field(None, ge=1, le=50)

    def deadline_ms(self) -> float:
        # Each step has a deadline of its own, and so has each question to Electron.
        return 24 * 3_600_000


class Profile(Model):
    summary: str
    duration_ms: float
    functions: list[HotFunction]
    """The hottest first, by `selfMs`."""
    long_tasks: list[LongTask]
    """Of 50 ms or more, the longest first."""
    forced_layouts: list[ForcedLayout] | None = None
    components: list[RenderTime] | None = None
    """React's."""
    waits: list[Wait] | None = None
    """For IPC and requests."""
    path: str | None
    """The trace, for Chrome's DevTools or Perfetto."""
    picture: str | None
    """A flame chart."""


@tool(needs="journal", core=True, replay="never")
async def profile(call: Call, args: ProfileArgs) -> Profile:
    """Why is it slow? Profiles all processes during steps, durationMs or startup: hottest functions with
    source lines, long tasks, forced layouts, React renders, waits. Saves a trace and a flame chart."""
    if not (args.steps or args.duration_ms or args.startup):
        hint = 'Such as {"steps": [{"tool": "click", "args": {"selector": "#search"}}]}.'
        raise bad_argument("profile needs steps, durationMs or startup.", hint)
    app, recorder = call.app, call.app.state(Recorder)
    with alone(call):
        await app.sync()
        cursor = app.journal.cursor
        try:
            await (_restart(call, recorder) if args.startup else _begin(call, recorder))
            call.cleanup.callback(app.journal.observe(lambda _record: recorder.note_windows()))
            await run_steps(call, args.steps or [])
            await asyncio.sleep((args.duration_ms or _AFTER_STARTUP_MS * (not args.steps)) / 1000)
            report_progress("Reading the trace")
            recording = await recorder.end()
        finally:
            recorder.abandon()
    await app.sync()
    waited = findings.waited(
        app.journal.read(("ipc", "network"), cursor), recording.epoch_ms + recording.end / 1000
    )
    threads = await asyncio.to_thread(
        threads_of, recording.events, recording.start, recording.end, recorder.windows
    )
    report_progress("Reading source maps")
    names = await _names(app.sources, threads)
    return await asyncio.to_thread(_report, call, args.limit, recording, threads, names, waited)


async def _begin(call: Call, recorder: Recorder) -> None:
    await call.app.intake.until(lambda: not call.app.restarting, 30)
    if call.app.ended:
        raise call.app.ended
    call.watch(call.app.watchers)
    await recorder.begin()


async def _restart(call: Call, recorder: Recorder) -> None:
    recorder.at_startup = True
    if failed := (await call.dispatch("restart_app", {})).error:
        raise failed
    call.watch(call.app.watchers)


async def _names(sources: Sources, threads: list[Thread]) -> Names:
    names = Names()
    forcing = {work.forced_at for thread in threads for work in thread.work if work.forced_at}
    for code in [*forcing, *await asyncio.to_thread(findings.worth_naming, threads, _NAMED)]:
        if not code.name and code not in forcing and await sources.is_top_level(*code[1:]):
            names[code] = Named("(top level)", as_path(code.url), 1)
            continue
        place = await sources.place(*code[1:])
        name = await sources.function_name(*code[1:], code.name)
        names[code] = Named(shorten(name, 80) or "(anonymous)", place.source, place.line)
    return names


def _report(
    call: Call,
    limit: int | None,
    recording: Recording,
    threads: list[Thread],
    names: Names,
    waited: list[findings.Waited],
) -> Profile:
    # Pillow is slow to import, and most sessions draw nothing.
    from electroscope.features.profiling.chart import Chart

    door, workspace = call.session.door, call.app.workspace
    chart = Chart(recording.start, recording.end, recording.epoch_ms)
    tasks: list[LongTask] = []
    for thread in threads:
        tasks += (own := findings.long_tasks(thread, names, recording.start))
        chart.add_thread(thread, own, names)
    chart.add_waits([one._replace(name=door.text(one.name)) for one in waited])
    tasks.sort(key=lambda task: -task.duration_ms)
    functions, layouts = findings.hot_functions(threads, names), findings.forced_layouts(threads, names)
    waits = findings.waits(waited)
    summary = findings.summary_of(functions, tasks, layouts, waits)
    if recording.overflowed:
        summary += " The trace filled up and lacks its end: profile less at a time."
    if recording.unsampled:
        summary += f" Killed or blocked, and so left out: {', '.join(recording.unsampled[:5])}."
    trace = workspace.save_result("profile", ".json", _masked(recording.events, door).encode())
    picture = workspace.save_result("profile", ".png", chart.png(door.text(summary)))
    rows = limit or _ROWS
    result = Profile(
        summary=summary,
        duration_ms=round((recording.end - recording.start) / 1000),
        functions=functions[: limit or _ROWS + 2],
        long_tasks=tasks[:rows],
        forced_layouts=layouts[:rows] or None,
        components=findings.render_times(threads, names)[:rows] or None,
        waits=waits[:rows] or None,
        path=trace and str(trace),
        picture=picture and str(picture),
    )
    lists = [value for _, value in result if isinstance(value, list)]
    while (
        not limit and len(result.model_dump_json()) > _REPLY_BYTES and len(longest := max(lists, key=len)) > 1
    ):
        longest.pop()
    return result


def _masked(events: list[Event], door: Door) -> str:
    """The trace as a file. Its events have whole addresses, and responses' headers."""
    for event in events:
        if event["name"] == "ResourceReceiveResponse":
            event["args"].get("data", {}).pop("headers", None)
    masked = functools.cache(door.text)
    text = json.dumps({"traceEvents": events}, separators=(",", ":"))
    return door.known_masked(_ADDRESS.sub(lambda address: f'"{masked(address[0][1:-1])}"', text))
