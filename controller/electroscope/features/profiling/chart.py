"""Draws a flame chart: time runs to the right, calls go down, and each thread has a lane."""

import io
import textwrap
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from electroscope.features.profiling.findings import LongTask, Names, Waited
from electroscope.features.profiling.trace import Code, Thread

WIDTH, MARGIN, ROW = 1400, 12, 20
PAPER, INK, FAINT, RULE, LONG, WAIT = "#ffffff", "#1b1f27", "#667085", "#e4e7ec", "#d01530", "#d5dbe5"
FILES = ("#f9c784", "#9fd3c7", "#f7b2bd", "#b8d8f8", "#e3d985", "#c5e1a5", "#f4b393")
WORK = {"layout": "#c9b3f2", "styles": "#ddd0f7", "painting": "#a8e0a8", "compiling": "#ffe08a"}
_PIXELS = WIDTH - 2 * MARGIN
_DEEPEST, _LANES, _WAIT_ROWS = 16, 6, 4
_LABELLED = 24


@dataclass
class Bar:
    row: int
    left: int
    right: int
    text: str
    colour: str


class Chart:
    def __init__(self, start: float, end: float, epoch_ms: float) -> None:
        self.start, self.end, self.epoch_ms = start, max(end, start + 1), epoch_ms
        self.lanes: list[tuple[str, list[Bar]]] = []

    def x(self, time: float) -> int:
        return min(max(round((time - self.start) / (self.end - self.start) * _PIXELS), 0), _PIXELS)

    def add_thread(self, thread: Thread, tasks: list[LongTask], names: Names) -> None:
        def task_bar(task: LongTask) -> Bar:
            at = self.start + task.at_ms * 1000
            text = f"{task.duration_ms:.0f} ms (long task)"
            return Bar(0, self.x(at), self.x(at + task.duration_ms * 1000), text, LONG)

        work = [Bar(0, self.x(w.start), self.x(w.end), w.kind, WORK[w.kind]) for w in thread.work]
        bars: list[Bar] = []
        for layer in (list(map(task_bar, tasks)), _joined(work), list(self._calls(thread, names))):
            below = max((bar.row + 1 for bar in bars), default=0)
            bars += [Bar(bar.row + below, bar.left, bar.right, bar.text, bar.colour) for bar in layer]
        if bars and len(self.lanes) < _LANES:
            self.lanes.append((thread.label, bars))

    def add_waits(self, waits: list[Waited]) -> None:
        bars: list[Bar] = []
        for wait in sorted(waits, key=lambda one: -one.ms)[:50]:
            left, right = (self.x((wait.start + ms - self.epoch_ms) * 1000) for ms in (0, wait.ms))
            taken = {bar.row for bar in bars if bar.left < right and left < bar.right}
            if right > left and (free := set(range(_WAIT_ROWS)) - taken):
                bars.append(Bar(min(free), left, right, f"{wait.name} ({wait.kind}, {wait.ms:.0f} ms)", WAIT))
        if bars:
            self.lanes.append(("awaited", bars))

    def _calls(self, thread: Thread, names: Names) -> Iterator[Bar]:
        """Each column of pixels shows the stack that took most of it."""
        columns: list[Counter[tuple[Code, ...]]] = [Counter() for _ in range(_PIXELS + 1)]
        width = (self.end - self.start) / _PIXELS
        for start, end, doing in thread.spans:
            if doing.whose == "app":
                for x in range(self.x(start), max(self.x(end), self.x(start) + 1)):
                    columns[x][doing.stack] += round(min(end - start, width))
        opened: list[tuple[Code, int]] = []
        for x, column in enumerate([*columns, Counter()]):
            stack = column.most_common(1)[0][0] if column else ()
            if len(stack) > _DEEPEST:
                stack = (*stack[:3], Code("..."), *stack[4 - _DEEPEST :])
            while [code for code, _ in opened] != list(stack[: len(opened)]):
                code, left = opened.pop()
                colour = FILES[zlib.crc32(names[code].file.encode()) % len(FILES)] if code.url else WAIT
                yield Bar(len(opened), left, x, str(names[code]), colour)
            opened += [(code, x) for code in stack[len(opened) :]]

    def png(self, caption: str) -> bytes:
        font = ImageFont.load_default(13)
        lines = textwrap.wrap(caption, 200)
        rows = [max(bar.row for bar in bars) + 1 for _, bars in self.lanes]
        top = MARGIN + (len(lines) + 1) * ROW + 6
        bottom = top + sum(n * ROW + ROW + 12 for n in rows)
        image = Image.new("RGB", (WIDTH, bottom + ROW + MARGIN), PAPER)
        pen = ImageDraw.Draw(image)
        pen.multiline_text((MARGIN, MARGIN), "\n".join(lines), INK, font, spacing=6)
        ms = (self.end - self.start) / 1000
        step = next(n * 10**power for power in range(9) for n in (1, 2, 5) if ms / (n * 10**power) <= 12)
        for tick in range(0, int(ms * 0.97) + 1, step):
            x = MARGIN + self.x(self.start + tick * 1000)
            pen.line((x, top - ROW + 4, x, bottom), RULE)
            pen.text((x + 4, top - ROW + 2), f"{tick} ms", FAINT, font)
        for (label, bars), count in zip(self.lanes, rows, strict=True):
            pen.line((MARGIN, top, WIDTH - MARGIN, top), FAINT)
            pen.text((MARGIN + 4, top + 4), label, INK, font, stroke_width=0.3)
            for bar in bars:
                left, y, room = MARGIN + bar.left, top + ROW + 4 + bar.row * ROW, bar.right - bar.left
                pen.rectangle((left, y, left + max(room - 2, 0), y + ROW - 2), bar.colour)
                fits = (one for one in _shorter(bar.text) if pen.textlength(one, font) <= room - 8)
                text = next(fits, "") if room >= _LABELLED else ""
                pen.text((left + 4, y + 2), text, PAPER if bar.colour == LONG else INK, font)
            top += count * ROW + ROW + 12
        for x, (kind, colour) in zip(
            range(MARGIN, WIDTH, 100), {"long task": LONG, **WORK}.items(), strict=False
        ):
            pen.rectangle((x, bottom + 9, x + 10, bottom + 19), colour)
            pen.text((x + 16, bottom + 6), kind, FAINT, font)
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=3)
        return png.getvalue()


def _joined(bars: list[Bar]) -> list[Bar]:
    """Neighbours of one kind as one bar, and without those too short to see."""
    joined: list[Bar] = []
    for bar in (one for one in bars if one.right > one.left):
        if joined and joined[-1].text == bar.text and bar.left - joined[-1].right <= 1:
            joined[-1].right = bar.right
        else:
            joined.append(bar)
    return joined


def _shorter(text: str) -> Iterator[str]:
    """A label, then without its brackets, then cut. A number is never cut."""
    name = text.rpartition(" (")[0] or text
    yield from (text, name)
    if not name[0].isdigit():
        yield from (f"{name[:length]}..." for length in range(len(name) - 2, 2, -1))
