"""Repeated floods, then repeated starts and stops: memory, and what is left behind."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.contenders import Electroscope
from benchmarks.floods import bare_playwright, floods
from benchmarks.report import Table, megabytes, verdict
from benchmarks.setting import LOAD, Options, electron_binary

MOST_BYTES = 250e6
# Allocators and garbage collectors make resident memory wander by about this share.
NOISE = 1.1


def _memory(processes: Iterable[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def _electron() -> set[psutil.Process]:
    """The processes of the app that is running under us."""
    binary = Path(electron_binary()).resolve()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if Path(process.exe()) == binary:
                return {process, *process.children(recursive=True)}
    raise LookupError(f"No process runs {binary}. ELECTRON_BINARY must name Electron itself, not a wrapper.")


def _descriptors(process: psutil.Process) -> int:
    if sys.platform == "win32":
        return process.num_handles()
    return process.num_fds()


def _leftovers(server: Electroscope) -> dict[str, int]:
    process = server.client.process
    return {
        "Processes": len(process.children(recursive=True)),
        "Descriptors": _descriptors(process),
        "Temporary files": len(list((server.scratch / "tmp").rglob("*"))),
    }


def _row(measure: str, sizes: Sequence[int], target: str = "") -> list[str]:
    return [measure, *(megabytes(size) for size in (sizes[0], _half_way(sizes), sizes[-1])), target]


def _half_way(sizes: Sequence[int]) -> int:
    return sizes[(len(sizes) - 1) // 2]


async def run(options: Options) -> Table:
    repeats, restarts = max(2, options.scaled(10)), max(2, options.scaled(50))
    bare, app, controller, helpers, restarted = [], [], [], [], []
    async with bare_playwright() as page:
        for _ in range(repeats):
            for flood in floods(options):
                await flood.under_playwright(page)
            bare.append(_memory(_electron()))

    async with Electroscope.running(LOAD) as server:
        process = server.client.process
        for _ in range(repeats):
            for flood in floods(options):
                await flood.under_electroscope(server)
            app.append(_memory(_electron()))
            controller.append(_memory([process]))
            helpers.append(_memory(set(process.children(recursive=True)) - _electron()))
        await server.call("stop_app")
        leftovers = []
        started: set[psutil.Process] = set()
        for _ in range(restarts):
            await server.start(LOAD)
            started.update(_electron())
            await server.call("stop_app")
            restarted.append(_memory([process]))
            leftovers.append(_leftovers(server))
        started.update(process.children(recursive=True))
    # An orphan is no longer our descendant, so each process is remembered from when it was.
    survivors = len(psutil.wait_procs(list(started), timeout=5)[1])

    def steady(sizes: Sequence[int]) -> str:
        return verdict(max(sizes) <= MOST_BYTES and sizes[-1] <= _half_way(sizes) * NOISE, "250 MB, and flat")

    app_steady = app[-1] - bare[-1] <= _half_way(app) * NOISE - _half_way(bare)
    rows = [
        _row("Controller, after floods", controller, steady(controller)),
        _row("Playwright's driver and the supervisor, after floods", helpers),
        _row("App under Electroscope, after floods", app, verdict(app_steady, "grows no more than bare")),
        _row("App under bare Playwright, after floods", bare),
        _row("Controller, after stops", restarted, steady(restarted)),
    ]
    for name in leftovers[0]:
        counts = [left[name] for left in leftovers]
        target = verdict(counts[-1] <= counts[0], "no growth")
        rows.append([f"{name}, after stops", str(counts[0]), str(_half_way(counts)), str(counts[-1]), target])
    rows.append(["Processes that outlive the server", "", "", str(survivors), verdict(not survivors, "none")])
    method = (
        f"One server takes all three floods {repeats} times, then starts and stops the app {restarts} times. "
        "Memory is resident size; the app's is the sum over its processes. "
        '"Flat" allows 10% over the second half.'
    )
    return Table("Soak", method, ["Measure", "First", "Half-way", "Last", "Target"], rows)
