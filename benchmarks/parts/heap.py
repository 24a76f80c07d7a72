"""A leak check of a window with a large heap."""

import asyncio
import contextlib
import time

import psutil

from benchmarks.client import CallFailed
from benchmarks.contenders import Electroscope
from benchmarks.report import Table, megabytes, verdict
from benchmarks.setting import HERE, App, Options

SHOP = App(HERE.parent / "fixtures" / "shop", "#preview")
ROWS = 2_400_000
MOST_SECONDS = 60
MOST_BYTES = 1e9
FILL = """
window.ballast = Array.from({length: ROWS}, (_, id) => ({id, title: "Row " + id, tags: [id, 0]}));
return performance.memory.usedJSHeapSize"""


async def _watch(server: psutil.Process, analyses: dict[int, list[tuple[float, int]]]) -> None:
    """Samples the time and the resident size of each process that analyses a snapshot."""
    while True:
        for child in server.children():
            with contextlib.suppress(psutil.Error):
                if any("censuses" in word for word in child.cmdline()):
                    analyses.setdefault(child.pid, []).append((time.perf_counter(), child.memory_info().rss))
        await asyncio.sleep(0.1)


async def run(options: Options) -> Table:
    analyses: dict[int, list[tuple[float, int]]] = {}
    async with Electroscope.running(SHOP) as server:
        fill = FILL.replace("ROWS", str(options.scaled(ROWS)))
        size = (await server.call("eval_renderer", js=fill, timeoutMs=120_000)).json["value"]
        watching = asyncio.create_task(_watch(server.client.process, analyses))
        steps = [{"tool": "click", "args": {"selector": "#preview", "timeoutMs": 60_000}}]
        reply = await server.call("leak_check", steps=steps, source="renderer")
        watching.cancel()
    if "Preview" not in reply.json["summary"]:
        raise CallFailed(f"leak_check did not name the leak: {reply.text}")
    seconds = max(samples[-1][0] - samples[0][0] for samples in analyses.values())
    peak = max(resident for samples in analyses.values() for _, resident in samples)
    met = seconds <= MOST_SECONDS and peak <= MOST_BYTES
    method = (
        "One `leak_check` of the Shop window, filled with small objects. It takes three snapshots, "
        "and each is analysed by a process of its own, whose resident size is sampled ten times a second."
    )
    header = ["Heap", "Slowest analysis", "Most memory", "Whole call", "Target for an analysis"]
    row = [megabytes(size), f"{seconds:.0f} s", megabytes(peak), f"{reply.seconds:.0f} s"]
    return Table("A large heap", method, header, [[*row, verdict(met, "60 s and 1 GB")]])
