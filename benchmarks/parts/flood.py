"""Floods of console lines, requests and IPC: what is lost, how reads fare, and what the app pays."""

import asyncio
from dataclasses import dataclass, field
from statistics import median

from benchmarks.contenders import Electroscope
from benchmarks.floods import Flood, bare_playwright, floods
from benchmarks.report import Table, milliseconds, verdict
from benchmarks.setting import LOAD, Options

READ_EVERY_SECONDS = 0.2
SLOWEST_READ_SECONDS = 0.25
WORST_RATIO = 1.25
QUIET_SECONDS = 5


@dataclass
class Samples:
    ours: list[float] = field(default_factory=list)
    bare: list[float] = field(default_factory=list)
    reads: list[float] = field(default_factory=list)
    uncounted: int = 0


async def _count(server: Electroscope, flood: Flood, since: int) -> int:
    """Count the flood's records that the journal holds, plus those that it says it dropped."""
    count = 0
    while True:
        page = (await server.call(flood.tool, since=since, limit=1000, **{flood.filter: "flood"})).json
        count += len(page[flood.field]) + int(page["dropped"])
        if not page[flood.field]:
            return count
        since = page["cursor"]


async def _measure_electroscope(flood: Flood, samples: Samples) -> None:
    async with Electroscope.running(LOAD) as server:
        since = (await server.call(flood.tool)).json["cursor"]
        sending = asyncio.create_task(flood.under_electroscope(server))
        # Events still arrive after the app is done, so the reads go on until the journal stands still.
        cursor, last_change = since, asyncio.get_running_loop().time()
        while not sending.done() or asyncio.get_running_loop().time() - last_change < QUIET_SECONDS:
            reply = await server.call(flood.tool, limit=20)
            samples.reads.append(reply.seconds)
            if reply.json["cursor"] != cursor:
                cursor, last_change = reply.json["cursor"], asyncio.get_running_loop().time()
            await asyncio.sleep(READ_EVERY_SECONDS)
        samples.ours.append(await sending)
        samples.uncounted += abs(flood.count - await _count(server, flood, since))


async def _measure_playwright(flood: Flood, samples: Samples) -> None:
    async with bare_playwright() as page:
        samples.bare.append(await flood.under_playwright(page))


async def run(options: Options) -> Table:
    rows = []
    for flood in floods(options):
        samples = Samples()
        for measure in options.interleaved([_measure_electroscope, _measure_playwright]):
            await measure(flood, samples)
        ours, bare, read = median(samples.ours), median(samples.bare), max(samples.reads)
        rows.append(
            [
                f"{flood.count:,} {flood.noun}",
                f"{samples.uncounted:,}, {verdict(not samples.uncounted, 'none')}",
                f"{milliseconds(read)}, {verdict(read <= SLOWEST_READ_SECONDS, '250 ms')}",
                milliseconds(ours),
                milliseconds(bare),
                f"{ours / bare:.2f}x, {verdict(ours / bare <= WORST_RATIO, f'{WORST_RATIO}x')}",
            ]
        )
    method = (
        f"The app's time is by its own clock, the median of {options.rounds} launches. "
        "Under Electroscope the flooded list is read five times a second meanwhile. "
        '"Uncounted" is how far the records read back, plus '
        "those reported as dropped, are from the number sent, over all launches."
    )
    header = [
        "Flood",
        "Uncounted",
        "Slowest read",
        "App, under Electroscope",
        "App, bare Playwright",
        "Ratio",
    ]
    return Table("Floods", method, header, rows)
