"""Starting, and the everyday calls."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from statistics import geometric_mean, median

from benchmarks.client import CallFailed, Reply
from benchmarks.contenders import ElectronDriver, Electroscope, field
from benchmarks.operations import IDLE_SECONDS, Contender, Unsupported
from benchmarks.report import Table, milliseconds, verdict
from benchmarks.setting import NOTES, Options

CALLS_PER_ROUND = 10
COLD_START = "cold start to first window"
SERVER_START = "the server's start, to its list of tools"
WARM_START = "`start_app`, on a server that is up"
IDLE_DRAG = "`drag`, where nothing listens"
SPLITTER_DRAG = "`drag` of a splitter"
# Over electron-driver's time. A measure of the mean that has no target of its own has WORST_RATIO.
TARGETS = {SERVER_START: 1.5, WARM_START: 0.9}
MEAN_RATIO = 0.65
WORST_RATIO = 1.1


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


async def _idle_drag(server: Contender, turn: int) -> Reply:
    # The browser counts events that have no listener, too.
    releases = "performance.eventCounts.get('mouseup')"
    await server.eval_renderer(f"window.releases = {releases}")
    # The sidebar is empty below its notes.
    reply = await server.drag("#sidebar", (140, 440), (140, 480))
    await server.until(f"{releases} > window.releases")
    return reply


async def _splitter_drag(server: Contender, turn: int) -> Reply:
    # The panel lies at the foot of a 640 px window, below a 6 px splitter.
    before, after = (210, 170) if turn % 2 else (170, 210)
    reply = await server.drag("#panel-splitter", (600, 637 - before), (600, 637 - after))
    await server.until(f"document.querySelector('#panel').offsetHeight === {after}")
    return reply


OPERATIONS: dict[str, Callable[[Contender, int], Awaitable[Reply]]] = {
    **{
        f"`{operation.__name__[1:]}`": operation
        for operation in (_eval_main, _eval_renderer, _get_text, _type, _click, _snapshot, _screenshot)
    },
    IDLE_DRAG: _idle_drag,
    SPLITTER_DRAG: _splitter_drag,
}
IN_THE_MEAN = [WARM_START, *(measure for measure in OPERATIONS if measure != SPLITTER_DRAG)]


async def run(options: Options) -> Table:
    contenders = field(options)
    calls = options.scaled(CALLS_PER_ROUND)
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    for contender in options.interleaved(contenders):
        async with contender.running(NOTES) as server:
            samples[COLD_START, server.name].append(server.cold_start_seconds)
            samples[SERVER_START, server.name].append(server.client.start_seconds)
        async with contender.running(NOTES, pause=True) as server:
            if server.start_app_seconds:
                samples[WARM_START, server.name].append(server.start_app_seconds)
            for measure, operation in OPERATIONS.items():
                with suppress(Unsupported):
                    replies = [await operation(server, turn) for turn in range(calls + 1)]
                    samples[measure, server.name] += [reply.seconds for reply in replies[1:]]

    medians = {key: median(values) for key, values in samples.items()}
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

    def target(measure: str) -> str:
        most = TARGETS.get(measure, WORST_RATIO if measure in IN_THE_MEAN else None)
        ratio = ratios.get((measure, ElectronDriver.name))
        return verdict(ratio <= most, f"{most}x") if most and ratio else ""

    names = [contender.name for contender in contenders]
    rows = [
        [measure, *(cell(measure, name) for name in names), target(measure)]
        for measure in (*IN_THE_MEAN, SPLITTER_DRAG, SERVER_START, COLD_START)
    ]
    means = {
        name: geometric_mean(ratios[measure, name] for measure in IN_THE_MEAN if (measure, name) in ratios)
        for name in options.peers
    }
    mean = means.get(ElectronDriver.name)
    met = verdict(mean <= MEAN_RATIO, f"{MEAN_RATIO}x") if mean else ""
    summary = ["geometric mean of the above", "", *(f"{one:.2f}x" for one in means.values()), met]
    rows.insert(len(IN_THE_MEAN), summary)
    method = (
        f"Medians of {options.rounds} launches and {options.rounds * calls} calls, on the Notes app; each "
        "tool's first call after a launch is left out. In brackets: Electroscope's time over that peer's. "
        "Targets are over electron-driver's. Every result is checked, outside the timing. A server that is "
        f"up has been idle for {IDLE_SECONDS} s since it listed its tools; a cold start has no such pause. "
        "The browser servers keep their default waits after an action, and their cold start includes "
        "starting Electron for them. Those with no tool for it read text by evaluating, and agent-browser "
        "drags in four calls. electron-stagewright drags only from one element to another."
    )
    return Table("Time per call", method, ["Measure", *names, "Target"], rows)
