"""Console lines of every process into the journal, each once."""

import asyncio
import re
from collections import deque

from electroscope.capture.intake import Intake
from electroscope.capture.receipts import Receipts
from electroscope.capture.sources import Sources, rewrite_places
from electroscope.core.masking import mask_urls
from electroscope.core.records import ConsoleRecord, Level
from electroscope.core.text import shorten
from electroscope.electron.link import Event
from electroscope.electron.scripts import INJECT

_TEXT_CHARS = 256 * 1024
_FLOOD = 100
_RECEIPT_LEVELS: tuple[Level, ...] = ("debug", "info", "warning", "error")
_CHROMIUM_LOG = re.compile(r"\[\d+:[\d:/.]+:(\w+):")
_NOISE = re.compile(r"Failed to (connect to the bus|call method: org\.freedesktop)")
_ALARM = re.compile(r"(Error|Exception)\b|\b(?i:error|fatal|panic)\b")
_OUR_FRAMES = re.compile(rf"\n\s+at .*(?:electroscope:|{re.escape(str(INJECT))}).*")
_FRAMES = re.compile(r"(?:\n\s+at .*)+")


def _stderr_level(text: str) -> Level:
    """A guess for raw output. Chromium's complaints about D-Bus or the GPU are no errors of the app's."""
    if native := _CHROMIUM_LOG.match(text):
        return "error" if native[1] == "FATAL" else "debug" if _NOISE.search(text) else "warning"
    return "error" if _ALARM.search(text) else "warning"


class ConsoleCapture:
    def __init__(self, intake: Intake, sources: Sources) -> None:
        self._intake = intake
        self._sources = sources
        self._receipts = Receipts(intake, self._rescue)
        self._arrivals = 0
        self._mapping: set[asyncio.Task[None]] = set()
        self.last_output: deque[str] = deque(maxlen=20)
        self.main_error: ConsoleRecord | None = None
        """Main's first fatal error, else its latest uncaught one."""
        self.fatal = False
        """Whether Electron would have stopped at an error box for it."""
        intake.on("output", self._output)
        intake.on("console", self._line)
        intake.on("fault", self._fault)
        intake.on("page.navigated", lambda event: None if event.get("inPage") else sources.forget())

    async def settle(self) -> None:
        """Wait for the receipts and source maps of what has arrived, unless a flood is under way."""
        before = self._arrivals

        def settled() -> bool:
            waiting = self._receipts.waiting
            flooded = self._arrivals - before + waiting + len(self._mapping) > _FLOOD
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
        if self._receipts.is_new(event) and not event.get("silent"):
            event["context"] = event.get("context") or event.get("browser")
            self._record(event, "renderer", event["type"], event["level"])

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
        maps = self._sources.maps_for(location, stack)

        def rewrite() -> None:
            record.location = location and mask_urls(rewrite_places(location, maps))
            record.stack = stack and mask_urls(rewrite_places(stack, maps))

        async def later() -> None:
            await asyncio.wait(maps.values())
            rewrite()

        rewrite()
        if not all(task.done() for task in maps.values()):
            task = self._intake.spawn(later())
            self._mapping.add(task)
            task.add_done_callback(self._mapping.discard)
