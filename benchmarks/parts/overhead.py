"""What the app pays for being watched, on its hot paths."""

import asyncio
import json
import tempfile
import urllib.parse
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.contenders import LOOPBACK, Electroscope, poll
from benchmarks.report import Table, milliseconds
from benchmarks.setting import HERE, App, Options, electron_binary, electron_flags

HOT_PATHS = App(HERE.parent / "fixtures" / "hot-paths", "#run")
TURNS_PER_ROUND = 3
TARGETS = {"idle": 1.2, "in an action": 2.0}
REST_SECONDS = 0.2
"""For what the last turn left to do, in the app or in the controller."""


async def _ask(scratch: Path, *route: str) -> Any:
    port = scratch / "profile" / "port"
    await poll(lambda: port.is_file() and "\n" in port.read_text())
    address = f"http://127.0.0.1:{port.read_text().strip()}/{'/'.join(map(urllib.parse.quote, route))}"
    return json.load(await asyncio.to_thread(LOOPBACK.open, address, timeout=120))


@asynccontextmanager
async def _alone() -> AsyncIterator[Path]:
    with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as scratch:
        command = [electron_binary(), str(HOT_PATHS.folder), *electron_flags(Path(scratch))]
        process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.DEVNULL)
        try:
            yield Path(scratch)
        finally:
            process.terminate()
            await process.wait()


async def _time(name: str, way: str, alone: Path, server: Electroscope) -> float:
    await asyncio.sleep(REST_SECONDS)
    if way != "in an action":
        return float(await _ask(alone if way == "alone" else server.scratch, "run", name)) / 1000
    await _ask(server.scratch, "choose", name)
    await server.click("#run", "")
    return float(await _ask(server.scratch, "last")) / 1000


async def run(options: Options) -> Table:
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    turns = Options([], options.scaled(TURNS_PER_ROUND), 1)
    for _ in range(options.rounds):
        async with _alone() as alone, Electroscope.running(HOT_PATHS) as server:
            for name in await _ask(alone, "names"):
                for way in ("alone", "idle"):
                    await _time(name, way, alone, server)
                for way in turns.interleaved(["alone", *TARGETS]):
                    samples[name][way].append(await _time(name, way, alone, server))

    def row(name: str) -> list[str]:
        base = median(samples[name]["alone"])
        ratios = {way: median(samples[name][way]) / base for way in TARGETS}
        cells = [f"{ratio:.2f}x{', **missed**' * (ratio > TARGETS[way])}" for way, ratio in ratios.items()]
        return [name, milliseconds(base), *cells]

    method = (
        f"The app's time by its own clock, over that of the same app with nothing attached. Medians of "
        f"{options.rounds * turns.rounds} turns in {options.rounds} launches, after one turn to warm up. "
        "In an action, a click sets the work off and waits for it."
    )
    header = ["Hot path", "Alone", *(f"{way.capitalize()} (target {most}x)" for way, most in TARGETS.items())]
    return Table("What the app pays", method, header, [row(name) for name in samples])
