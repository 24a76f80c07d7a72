"""Console lines of every process into the journal, each once.

A renderer's line comes twice: in full over CDP, and as a receipt from main's `console-message`.
CDP loses the last lines of a document that unloads and of a renderer that crashes, so a receipt
that finds no line becomes a record itself.
"""

import asyncio
import re
import time
from collections import deque
from dataclasses import dataclass

from electroscope.capture.intake import Intake
from electroscope.capture.sources import Sources
from electroscope.core.masking import mask_urls
from electroscope.core.records import ConsoleRecord, Level
from electroscope.core.text import shorten
from electroscope.electron.link import Event
from electroscope.electron.scripts import INJECT

_TEXT_CHARS = 256 * 1024
_RECEIPT_SECONDS = 0.3
_FORGET_SECONDS = 30
_UNMATCHED_KEPT = 30_000
_LOOK_AHEAD = 200
_FLOOD = 100
_RECEIPT_LEVELS: tuple[Level, ...] = ("debug", "info", "warning", "error")
_CHROMIUM_LOG = re.compile(r"\[\d+:[\d:/.]+:(\w+):")
_NOISE = re.compile(r"Failed to (connect to the bus|call method: org\.freedesktop)")
_ALARM = re.compile(r"(Error|Exception)\b|\b(?i:error|fatal|panic)\b")
_OUR_FRAMES = re.compile(rf"\n\s+at .*(?:electroscope:|{re.escape(str(INJECT))}).*")
_FRAMES = re.compile(r"(?:\n\s+at .*)+")


@dataclass(slots=True)
class _Half:
    """A line or a receipt that waits for the other."""

    event: Event
    arrived: float
    recorded: bool = False


def _stderr_level(text: str) -> Level:
    """A guess for raw output. Chromium's complaints about D-Bus or the GPU are no errors of the app's."""
    if native := _CHROMIUM_LOG.match(text):
        return "error" if native[1] == "FATAL" else "debug" if _NOISE.search(text) else "warning"
    return "error" if _ALARM.search(text) else "warning"


def _same(line: Event, receipt: Event) -> bool:
    head = line.get("head")
    if head is not None and not receipt["text"].startswith(head.partition("%")[0].rstrip("\ufffd")):
        return False
    return bool(line.get("line") in (None, receipt["line"]))


class ConsoleCapture:
    def __init__(self, intake: Intake, sources: Sources) -> None:
        self._intake = intake
        self._sources = sources
        self._lines: dict[int, deque[_Half]] = {}
        self._receipts: dict[int, deque[_Half]] = {}
        self._last_line = 0.0
        self._arrivals = 0
        self._sweeping = False
        self._mapping: set[asyncio.Task[None]] = set()
        self.last_output: deque[str] = deque(maxlen=20)
        self.main_error: ConsoleRecord | None = None
        """Main's first fatal error, else its latest uncaught one."""
        self.fatal = False
        """Whether Electron would have stopped at an error box for it."""
        intake.on("output", self._output)
        intake.on("console", self._line)
        intake.on("receipt", self._receipt)
        intake.on("fault", self._fault)
        intake.on("page.navigated", lambda event: None if event.get("inPage") else sources.forget())

    async def settle(self) -> None:
        """Wait for the receipts and source maps of what has arrived, unless a flood is under way."""
        before = self._arrivals

        def settled() -> bool:
            waiting = [len(queue) for queue in self._receipts.values() if queue and not queue[-1].recorded]
            flooded = self._arrivals - before + sum(waiting) + len(self._mapping) > _FLOOD
            return flooded or not (self._mapping or waiting)

        await self._intake.until(settled, 1)

    def _output(self, event: Event) -> None:
        text: str = event["text"]
        level: Level | None = event.get("level")
        if _CHROMIUM_LOG.match(text) and "CONSOLE" in text[:80]:
            # With --enable-logging, Chromium repeats the windows' lines.
            return
        level = level or ("info" if event["type"] == "stdout" else _stderr_level(text))
        if level != "debug":
            self.last_output.append(mask_urls(shorten(text, 1000)))
        record = self._record(event, "main", event["type"], level)
        if record.type == "pageerror" and not self.fatal:
            self.main_error, self.fatal = record, event["fatal"]

    def _fault(self, event: Event) -> None:
        text = f"Electroscope's {event['where']} failed: {event['error']}"
        self._record({"t": event["t"], "text": text, "context": "electroscope"}, "main", "stderr", "warning")

    def _line(self, event: Event) -> None:
        self._last_line = time.monotonic()
        receipt = None
        if window_id := event.get("windowId"):
            receipt = self._take(self._receipts.get(window_id), event, is_line=True)
            if not receipt:
                key = {"head": event.get("head"), "line": event.get("line")}
                self._wait(self._lines, window_id, key)
        if not event.get("silent") and not (receipt and receipt.recorded):
            event["context"] = event.get("context") or event.get("browser")
            self._record(event, "renderer", event["type"], event["level"])

    def _receipt(self, event: Event) -> None:
        if not self._take(self._lines.get(event["windowId"]), event, is_line=False):
            self._wait(self._receipts, event["windowId"], event)

    @staticmethod
    def _take(waiting: deque[_Half] | None, event: Event, *, is_line: bool) -> _Half | None:
        for index, half in zip(range(_LOOK_AHEAD), waiting or (), strict=False):
            if _same(event, half.event) if is_line else _same(half.event, event):
                assert waiting
                del waiting[index]
                return half
        # Halves that will never be matched must not hide the ones behind them.
        if waiting and len(waiting) > _LOOK_AHEAD and (waiting[0].recorded or not is_line):
            for _ in range(_LOOK_AHEAD // 2):
                if waiting[0].recorded or not is_line:
                    waiting.popleft()
            return ConsoleCapture._take(waiting, event, is_line=is_line)
        return None

    def _wait(self, table: dict[int, deque[_Half]], window_id: int, event: Event) -> None:
        table.setdefault(window_id, deque(maxlen=_UNMATCHED_KEPT)).append(_Half(event, time.monotonic()))
        if not self._sweeping:
            self._sweeping = True
            self._intake.spawn(self._sweep())

    async def _sweep(self) -> None:
        while self._lines or self._receipts:
            await asyncio.sleep(_RECEIPT_SECONDS / 3)
            clock = time.monotonic()
            for queue in self._receipts.values():
                for half in queue:
                    # While CDP is still delivering a backlog, the line may yet come.
                    waited = clock - max(half.arrived, min(self._last_line, half.arrived + 3))
                    if waited < _RECEIPT_SECONDS:
                        break
                    if not half.recorded:
                        half.recorded = True
                        self._rescue(half.event)
            for table in (self._lines, self._receipts):
                for window_id, queue in list(table.items()):
                    while queue and clock - queue[0].arrived > _FORGET_SECONDS:
                        queue.popleft()
                    if not queue:
                        del table[window_id]
            self._intake.notify()
        self._sweeping = False

    def _rescue(self, receipt: Event) -> None:
        level = _RECEIPT_LEVELS[receipt["level"]]
        uncaught = level == "error" and receipt["text"].startswith("Uncaught ")
        if receipt["url"] and not receipt["url"].startswith("data:"):
            receipt["location"] = f"{receipt['url']}:{receipt['line']}"
        self._record(
            receipt, "renderer", "pageerror" if uncaught else "log" if level == "info" else level, level
        )

    def _record(self, event: Event, source: str, type_: str, level: Level) -> ConsoleRecord:
        text, stack, location = event["text"], event.get("stack"), event.get("location")
        if "    at " in text:
            text = _OUR_FRAMES.sub("", text)
        # An error's own stack says where it was made, which tells more than where it was logged.
        if level in ("error", "warning") and (frames := _FRAMES.search(text)):
            stack = frames[0].lstrip("\n")
            text = text[: frames.start()] + text[frames.end() :]
            location = location or stack.partition("\n")[0].split("at ", 1)[1].rpartition("(")[2].rstrip(")")
        record = ConsoleRecord.model_validate(
            {
                "t": event["t"],
                "window_id": event.get("windowId"),
                "source": source,
                "type": type_,
                "level": level,
                "text": mask_urls(shorten(text, _TEXT_CHARS)),
                "location": location,
                "stack": stack or None,
                "context": event.get("context"),
            }
        )
        self._arrivals += 1
        if location or stack:
            self._map(record)
        self._intake.add(record)
        return record

    def _map(self, record: ConsoleRecord) -> None:
        location, stack = record.location, record.stack

        def rewrite() -> None:
            record.location = location and mask_urls(self._sources.rewrite(location))
            record.stack = stack and mask_urls(self._sources.rewrite(stack))

        async def later() -> None:
            await asyncio.wait(loading)
            rewrite()

        rewrite()
        if loading := self._sources.loading(location or "") + self._sources.loading(stack or ""):
            task = self._intake.spawn(later())
            self._mapping.add(task)
            task.add_done_callback(self._mapping.discard)
