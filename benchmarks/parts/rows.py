"""A snapshot of a long page, and of one ten times as long."""

from collections import defaultdict
from statistics import median

from benchmarks.client import CallFailed, Reply
from benchmarks.contenders import Electroscope, field
from benchmarks.report import Table, milliseconds, verdict
from benchmarks.setting import LOAD, Options

GROWTH = 10
REPLY_CAP = 24_000


async def run(options: Options) -> Table:
    contenders = field(options)
    counts = (options.scaled(2_000), options.scaled(2_000) * GROWTH)
    samples: dict[tuple[str, int], list[Reply]] = defaultdict(list)
    failed: set[tuple[str, int]] = set()
    for contender in options.interleaved(contenders):
        async with contender.running(LOAD) as server:
            await server.snapshot()
            for count in counts:
                # A server that failed by running out of time would cost every round as much again.
                if (server.name, count) in failed:
                    break
                try:
                    await server.eval_renderer(
                        f"void showRows({count}).then((rows) => (window.shown = rows))"
                    )
                    await server.until(f"window.shown === {count}")
                    samples[server.name, count].append(await server.snapshot())
                except CallFailed:
                    failed.add((server.name, count))

    def row(name: str) -> list[str]:
        cells, times, sizes = [], [], []
        for count in counts:
            replies = samples[name, count]
            if (name, count) in failed or not replies:
                cells.append("failed")
                continue
            times.append(median(reply.seconds for reply in replies))
            sizes.append(max(reply.size for reply in replies))
            cells.append(f"{milliseconds(times[-1])}, {sizes[-1]:,} B")
        growth = times[1] / times[0] if len(times) == len(counts) else None
        met = growth is not None and growth <= GROWTH and max(sizes) <= REPLY_CAP
        target = verdict(met, f"at most {GROWTH}x and 24 KB") if name == Electroscope.name else ""
        return [name, *cells, f"{growth:.1f}x" if growth else "", target]

    method = (
        f"Median of {options.rounds} snapshots of a table with a button in each row, and the reply's size."
    )
    header = ["Server", *(f"{count:,} rows" for count in counts), "Growth", "Target"]
    return Table("Long pages", method, header, [row(contender.name) for contender in contenders])
