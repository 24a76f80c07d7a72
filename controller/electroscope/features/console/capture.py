"""Console lines of every process into the journal, each once."""

import asyncio
import re
from typing import cast

from electroscope.app.app import App
from electroscope.app.protocol import PageNavigated
from electroscope.app.sources import Maps, rewrite_places, without_our_frames
from electroscope.app.state import FeatureState
from electroscope.core.records import ConsoleRecord, Level, origin_of
from electroscope.core.text import shorten
from electroscope.electron.protocol import Fault, Output
from electroscope.features.console.echoes import Echoes
from electroscope.features.console.protocol import ConsoleLine, Receipt
from electroscope.features.console.receipts import Receipts

_TEXT_CHARS = 256 * 1024
_FLOOD = 100
_RECEIPT_LEVELS: tuple[Level, ...] = ("debug", "info", "warning", "error")
_CHROMIUM_LOG = re.compile(r"\[\d+:[\d:/.]+:(\w+):")
_NOISE = re.compile(r"Failed to (connect to the bus|call method: org\.freedesktop)")
_ALARM = re.compile(r"(Error|Exception)\b|\b(?i:error|fatal|panic)\b")
_FRAMES = re.compile(r"(?:\n\s+at .*)+")


def _stderr_level(text: str) -> Level:
    """A guess for raw output. Chromium's complaints about D-Bus or the GPU are no errors of the app's."""
    if native := _CHROMIUM_LOG.match(text):
        return "error" if native[1] == "FATAL" else "debug" if _NOISE.search(text) else "warning"
    return "error" if _ALARM.search(text) else "warning"


def _shown(places: str | None, maps: Maps) -> str | None:
    return rewrite_places(places, maps) if places else None


class ConsoleCapture(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._intake = intake = app.intake
        self._sources = sources = app.sources
        self._receipts = Receipts(intake, self._rescue)
        self._arrivals = 0
        self._unmapped: dict[frozenset[object], list[tuple[ConsoleRecord, str | None, str | None]]] = {}
        """Records, with their raw location and stack, by the source maps that they wait for."""
        echoes = Echoes(intake, self._output)
        intake.on(Output, lambda event: None if echoes.takes(event) else self._output(event))
        intake.on(ConsoleLine, self._line)
        intake.on(Fault, self._fault)
        intake.on(PageNavigated, lambda event: None if event.get("inPage") else sources.forget())

    async def complete_records(self) -> None:
        """Wait for the receipts and source maps of what has arrived, unless a flood is under way."""
        before = self._arrivals

        def settled() -> bool:
            waiting = self._receipts.waiting + sum(map(len, self._unmapped.values()))
            return not waiting or self._arrivals - before + waiting > _FLOOD

        await self._intake.until(settled, 1)

    def _output(self, event: Output) -> None:
        text: str = event["text"]
        level: Level | None = event.get("level")
        level = level or ("info" if event["type"] == "stdout" else _stderr_level(text))
        if "utility" in event:
            self._record(event, "utility", level)
            return
        if level != "debug":
            self.app.output.last_lines.append(shorten(text, 1000))
            if "level" in event:
                self.app.output.last_logged.append(self.app.output.last_lines[-1])
        record = self._record(event, "main", level)
        if record.type == "pageerror" and not self.app.output.fatal:
            self.app.output.error, self.app.output.fatal = record, event.get("fatal", False)

    def _fault(self, event: Fault) -> None:
        text = f"Electroscope's {event['where']} failed: {event['error']}"
        self._record({"t": event["t"], "type": "stderr", "text": text}, "main", "warning", "electroscope")

    def _line(self, event: ConsoleLine) -> None:
        if self._receipts.is_new(event) and not event.get("silent"):
            self._record(event, "renderer", event["level"], event.get("context") or event.get("browser"))

    def _rescue(self, receipt: Receipt) -> None:
        level = _RECEIPT_LEVELS[receipt["level"]]
        uncaught = level == "error" and receipt["text"].startswith("Uncaught ")
        kind = "pageerror" if uncaught else "log" if level == "info" else level
        line = ConsoleLine(
            t=receipt["t"], windowId=receipt["windowId"], type=kind, level=level, text=receipt["text"]
        )
        if receipt["url"] and not receipt["url"].startswith("data:"):
            line["location"] = f"{receipt['url']}:{receipt['line']}"
        self._record(line, "renderer", level)

    def _record(
        self, event: Output | ConsoleLine, source: str, level: Level, context: str | None = None
    ) -> ConsoleRecord:
        text, stack, location = event["text"], event.get("stack"), event.get("location")
        if "    at " in text:
            text = without_our_frames(text)
        # An error's own stack says where it was made, which tells more than where it was logged.
        if level in ("error", "warning") and (frames := _FRAMES.search(text)):
            stack = frames[0].lstrip("\n")
            text = text[: frames.start()] + text[frames.end() :]
            location = location or stack.partition("\n")[0].split("at ", 1)[1].rpartition("(")[2].rstrip(")")
        maps = self._sources.maps_for(location, stack)
        record = ConsoleRecord.model_validate(
            {
                "t": event["t"],
                "window_id": event.get("windowId"),
                "source": source,
                "type": event["type"],
                "level": level,
                "text": shorten(text, _TEXT_CHARS),
                "location": _shown(location, maps),
                "stack": _shown(stack, maps),
                "context": context,
                "process": event.get("process"),
                **(origin_of(utility) if (utility := cast(Output, event).get("utility")) else {}),
            }
        )
        self._arrivals += 1
        if not all(task.done() for task in maps.values()):
            key = frozenset(maps.values())
            if key not in self._unmapped:
                self._intake.spawn(self._map_later(key, maps))
            self._unmapped.setdefault(key, []).append((record, location, stack))
        self._intake.add(record)
        return record

    async def _map_later(self, key: frozenset[object], maps: Maps) -> None:
        """A page that floods is too busy to hand over its script, so thousands may wait for one map."""
        await asyncio.wait(maps.values())
        found = any(not task.cancelled() and task.result() for task in maps.values())
        for count, (record, location, stack) in enumerate(self._unmapped[key] if found else (), 1):
            record.location, record.stack = _shown(location, maps), _shown(stack, maps)
            if count % _FLOOD == 0:
                await asyncio.sleep(0)
        del self._unmapped[key]
