"""Leak checks."""

import asyncio
import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.core.model import Args, Model
from electroscope.core.progress import report_progress
from electroscope.core.records import Source
from electroscope.dispatch.tool import tool
from electroscope.features.batch.measuring import alone
from electroscope.features.batch.tools import Step, run_steps
from electroscope.features.leaks.heaps import Heap, Unreadable, heaps_of
from electroscope.features.leaks.naming import Leak, leak_of
from electroscope.features.leaks.protocol import Growth

_WARM_UP = 2
_MOST_MB = 400
_ANSWER_SECONDS = 10
_REPLY_BYTES = 2000


class LeakArgs(Args):
    steps: list[Step] = Field(min_length=1, max_length=200)
    """One round, which undoes itself"""
    times: int = Field(8, ge=2, le=1000)
    source: Source | None = None
    limit: int | None = Field(None, ge=1, le=100)

    def deadline_ms(self) -> float:
        # Each step has a deadline of its own, and so has each snapshot.
        return 24 * 3_600_000


class LeakReport(Model):
    summary: str
    verdict: Literal["leak", "none", "unknown"]
    leaks: list[Leak]
    """The largest first."""
    more: int | None = None
    """How many are left out. Raise `limit` for them."""
    rounds: int
    """Those that ran, with the warm-up."""


class _Check:
    """Three looks at each heap. One that has not grown by the second needs no third."""

    def __init__(self, call: Call, args: LeakArgs) -> None:
        self.call, self.args = call, args
        self.rounds = 0
        self.grown: dict[Heap, list[Growth]] = {}
        self.sound: list[str] = []
        self.unseen: list[str] = []

    async def run(self, folder: Path) -> None:
        await self._heaps()
        await self._repeat(_WARM_UP)
        self.grown = {heap: [] for heap in await self._heaps()}
        for heap in self.grown:
            self.call.cleanup.callback(lambda heap: self.call.app.intake.spawn(heap.forget()), heap)
        stretches: list[int] = []
        for count in (0, self.args.times // 2, self.args.times - self.args.times // 2):
            await self._repeat(count if self.grown else 0)
            stretches += [count] if count else []
            for heap in list(self.grown):
                del self.grown[heap]
                with self._unseen_on_failure(heap):
                    grown = await heap.look(folder, stretches)
                    if grown or not stretches:
                        self.grown[heap] = grown
                    else:
                        self.sound.append(heap.label)

    async def _repeat(self, count: int) -> None:
        for _ in range(count):
            self.rounds += 1
            report_progress(f"Round {self.rounds} of {_WARM_UP + self.args.times}")
            await run_steps(self.call, self.args.steps)
            self.call.pictures.clear()

    async def _heaps(self) -> list[Heap]:
        app, source, heaps = self.call.app, self.args.source, []
        self.unseen = [] if app.has_agent or source == "renderer" else ["main has no agent."]
        for heap in [one for one in await heaps_of(app, _ANSWER_SECONDS) if source in (None, one.source)]:
            size = None
            with self._unseen_on_failure(heap):
                size = await asyncio.wait_for(heap.size(), _ANSWER_SECONDS) >> 20
                heaps.append(heap)
            if size and size > _MOST_MB:
                error = f"The heap of {heap.label} holds {size} MB, and the limit is {_MOST_MB} MB."
                hint = "Call restart_app and check before it has grown, or give another `source`."
                raise ToolError("ERROR", "heap_too_large", error, hint)
        return heaps

    @contextlib.contextmanager
    def _unseen_on_failure(self, heap: Heap) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            self.unseen.append(f"{heap.label} did not answer.")
        except (ToolError, Unreadable, OSError) as error:
            why = (
                "It has ended."
                if getattr(error, "reason", "") == "app_exited"
                else getattr(error, "error", error)
            )
            self.unseen.append(f"{heap.label}: {why}")


@tool(replay="never")
async def leak_check(call: Call, args: LeakArgs) -> LeakReport:
    """Repeat steps and report what each round leaves behind in any process: objects, detached DOM,
    listeners, windows, with what holds them."""
    check = _Check(call, args)
    # Snapshots hold whatever the app does, its secrets too, so none is kept.
    with (
        alone(call),
        tempfile.TemporaryDirectory(prefix="electroscope-heaps-", ignore_cleanup_errors=True) as folder,
    ):
        await check.run(Path(folder))
    report_progress("Reading source maps")
    rows: dict[tuple[str, str | None, str, str], tuple[bool, Leak]] = {}
    for heap, grown in check.grown.items():
        for growth in grown:
            leak = await leak_of(growth, heap, call.app.sources)
            _, first = rows.setdefault(
                (leak.name, leak.location, leak.retained_by, heap.label), (growth.within, leak)
            )
            if first is not leak:
                first.bytes += leak.bytes
                first.per_run = round((first.per_run or 0) + (leak.per_run or 0), 1) or None
    leaks = [leak for _, leak in sorted(rows.values(), key=lambda row: (row[0], -row[1].bytes))]
    # The keys of a map are no second leak.
    holders = {leak.retained_by for leak in leaks if leak.name != "string"}
    leaks = [leak for leak in leaks if leak.name != "string" or leak.retained_by not in holders]
    is_sound = check.sound and not check.unseen
    report = LeakReport(
        summary=_summary(leaks, check),
        verdict="leak" if leaks else "none" if is_sound else "unknown",
        leaks=leaks[: args.limit or 20],
        rounds=check.rounds,
    )
    while (
        not args.limit and len(report.model_dump_json(exclude_none=True)) > _REPLY_BYTES and report.leaks[1:]
    ):
        report.leaks.pop()
    report.more = len(leaks) - len(report.leaks) or None
    return report


def _summary(leaks: list[Leak], check: _Check) -> str:
    unseen = f" Not checked: {' '.join(check.unseen[:3])}" if check.unseen else ""
    if not leaks:
        where = ", ".join(check.sound)
        return (f"Nothing grows with each round in {where}." if where else "No heap was checked.") + unseen
    top = leaks[0]
    where = f"window {top.window_id}" if top.window_id else top.process or top.source
    count = f"{top.per_run:g} more" if top.per_run else "more"
    size = f"{top.bytes / 1000:,.0f} KB" if top.bytes >= 1000 else f"{top.bytes} bytes"
    others = len(leaks) - 1
    rest = f" {others} other{' grows' if others == 1 else 's grow'} too." if others else ""
    return (
        f"Each round leaves {count} {top.name} ({size}) in {where}, held by {top.retained_by}.{rest}{unseen}"
    )
