"""Cold start and the everyday calls."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from statistics import geometric_mean, median

from benchmarks.client import CallFailed, Reply
from benchmarks.contenders import Contender, ElectronDriver, Electroscope, Unsupported, field
from benchmarks.report import Table, milliseconds, verdict
from benchmarks.setting import NOTES, Options

CALLS_PER_ROUND = 10
COLD_START = "cold start to first window"
WORST_RATIO = 1.5


def _holding(reply: Reply, text: str) -> Reply:
    if text not in reply.text:
        raise CallFailed(f"Expected {text!r} in: {reply.text[:500]}")
    return reply


async def _eval_main(server: Contender, turn: int) -> Reply:
    return _holding(await server.eval_main("electron.app.getName()"), "Notes")


async def _eval_renderer(server: Contender, turn: int) -> Reply:
    return _holding(await server.eval_renderer("document.title"), "Notes")


async def _get_text(server: Contender, turn: int) -> Reply:
    return _holding(await server.get_text("#status"), "Ready")


async def _type(server: Contender, turn: int) -> Reply:
    reply = await server.type("#title", 'textbox "Title"', f"Draft {turn}")
    await server.until(f"document.querySelector('#title').value === 'Draft {turn}'")
    return reply


async def _click(server: Contender, turn: int) -> Reply:
    reply = await server.click("#pinned", 'checkbox "Pinned"')
    await server.until(f"Number(document.querySelector('#pinned').checked) === {turn % 2}")
    return reply


async def _snapshot(server: Contender, turn: int) -> Reply:
    return _holding(await server.snapshot(), "Publish")


async def _screenshot(server: Contender, turn: int) -> Reply:
    reply = await server.screenshot()
    pictures = list(server.scratch.rglob("*.png"))
    if not pictures:
        raise CallFailed(f"{server.name} wrote no picture: {reply.text[:500]}")
    for picture in pictures:
        picture.unlink()
    return reply


async def _drag(server: Contender, turn: int) -> Reply:
    # The panel lies at the foot of a 640 px window, below a 6 px splitter.
    before, after = (210, 170) if turn % 2 else (170, 210)
    reply = await server.drag("#panel-splitter", (600, 637 - before), (600, 637 - after))
    await server.until(f"document.querySelector('#panel').offsetHeight === {after}")
    return reply


OPERATIONS: dict[str, Callable[[Contender, int], Awaitable[Reply]]] = {
    f"`{operation.__name__[1:]}`": operation
    for operation in (_eval_main, _eval_renderer, _get_text, _type, _click, _snapshot, _screenshot, _drag)
}


async def run(options: Options) -> Table:
    contenders = field(options)
    calls = options.scaled(CALLS_PER_ROUND)
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    for contender in options.interleaved(contenders):
        async with contender.running(NOTES) as server:
            samples[COLD_START, server.name].append(server.cold_start_seconds)
            for measure, operation in OPERATIONS.items():
                with suppress(Unsupported):
                    replies = [await operation(server, turn) for turn in range(calls + 1)]
                    samples[measure, server.name] += [reply.seconds for reply in replies[1:]]

    medians = {key: median(values) for key, values in samples.items()}
    measures = [COLD_START, *OPERATIONS]
    ratios = {
        (measure, name): medians[measure, Electroscope.name] / seconds
        for (measure, name), seconds in medians.items()
        if name != Electroscope.name
    }

    def cell(measure: str, name: str) -> str:
        if (measure, name) not in medians:
            return "no such tool"
        ratio = f" ({ratios[measure, name]:.2f}x)" if (measure, name) in ratios else ""
        return milliseconds(medians[measure, name]) + ratio

    def summary(name: str) -> str:
        own = [ratio for (_, peer), ratio in ratios.items() if peer == name]
        mean = geometric_mean(own)
        met = mean <= 1 and max(own) <= WORST_RATIO
        target = f", {verdict(met, f'at most 1.0x, none above {WORST_RATIO}x')}"
        return f"{mean:.2f}x{target if name == ElectronDriver.name else ''}"

    names = [contender.name for contender in contenders]
    rows = [[measure, *(cell(measure, name) for name in names)] for measure in measures]
    rows.append(["geometric mean", "", *map(summary, options.peers)])
    method = (
        f"Medians of {options.rounds} launches and {options.rounds * calls} calls, on the Notes app; each "
        "tool's first call after a launch is left out. In brackets: Electroscope's time over that peer's. "
        "Every result is checked, outside the timing. The browser servers keep their default waits after an "
        "action, read text by evaluating, and their cold start includes starting Electron for them."
    )
    return Table("Time per call", method, ["Measure", *names], rows)
