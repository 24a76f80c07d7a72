"""An app's logpoints, across its restarts, and their hits."""

import asyncio
import contextlib
import itertools
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from urllib.parse import quote

from electroscope.app.app import App
from electroscope.app.sources import as_path, as_url
from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.core.records import LogpointRecord, Source
from electroscope.electron.link import Link
from electroscope.features.logpoints import protocol

_MAP_SECONDS = 15
_STACK_SECONDS = 2
_START_SECONDS = 5


@dataclass
class Point:
    wanted: protocol.Wanted
    hits: int = 0
    overrun: bool = False
    places: dict[tuple[str, Source], int] = field(default_factory=dict)
    """The line that it last bound at, by file and process."""
    problems: dict[str, str] = field(default_factory=dict)
    """By file."""


class Logpoints(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.points: dict[int, Point] = {}
        self.ids = itertools.count(1)
        self._used = False
        self._stacks: set[asyncio.Task[None]] = set()
        app.intake.on(protocol.Bound, self._bound)
        app.intake.on(protocol.Hit, self._hit)
        app.intake.on(protocol.Overrun, self._overrun)
        app.intake.on(protocol.MapWanted, self._spawn_map)

    def before_launch(self) -> None:
        self._stand()

    def utility_connected(self, link: Link) -> None:
        if self._used:
            self.app.intake.spawn(link.call(protocol.set_points(self._live())))

    async def connected(self) -> None:
        if self.points:
            await self.publish(_START_SECONDS)

    async def complete_records(self) -> None:
        if self._stacks:
            await asyncio.wait(self._stacks, timeout=_STACK_SECONDS)

    def in_force(self) -> list[str]:
        return [f"logpoint at {one.file}:{one.line or one.text}" for one in self._live()]

    async def publish(self, seconds: float) -> bool:
        """Whether every process has answered in time. A busy one takes them when it is free."""
        process, live, self._used = self.app.process, self._live(), True
        self._stand()
        links = [
            link for link in (process.main, process.relay) if link.connected
        ] + process.utilities.connected()
        calls = [self.app.intake.spawn(link.call(protocol.set_points(live))) for link in links]
        return not calls or not (await asyncio.wait(calls, timeout=seconds))[1]

    def _live(self) -> list[protocol.Wanted]:
        return [point.wanted for point in self.points.values() if point.wanted.hits_left]

    def _stand(self) -> None:
        if self._used:
            self.app.process.stand("logpoints", [wanted.to_json() for wanted in self._live()])

    def _bound(self, event: protocol.Bound) -> None:
        if point := self.points.get(event["id"]):
            file = as_path(event["url"])
            if "line" in event:
                point.places[file, event["source"]] = event["line"]
            else:
                point.problems[file] = event["problem"]

    def _hit(self, event: protocol.Hit) -> None:
        point = self.points.get(event["id"])
        if not point or not point.wanted.hits_left:
            return
        point.hits += 1
        point.wanted.hits_left -= 1
        self._stand()
        value = event.get("value")
        record = LogpointRecord(
            t=event["t"],
            window_id=event.get("windowId"),
            source=event["source"],
            location=f"{as_path(event['url'])}:{event['line']}",
            value=value,
            value_name=point.wanted.expression,
            error=event.get("error"),
            locals=event.get("locals"),
        )
        if frames := event.get("stack"):
            record.stack = [_shown(f["name"], f"{f['url']}:{f['line']}:{f['column']}") for f in frames]
            mapping = self.app.intake.spawn(self._map_stack(record, frames))
            self._stacks.add(mapping)
            mapping.add_done_callback(self._stacks.discard)
        self.app.intake.add(record)
        if not point.wanted.hits_left:
            self.app.intake.spawn(self.publish(0))

    def _overrun(self, event: protocol.Overrun) -> None:
        if point := self.points.get(event["id"]):
            point.overrun, point.wanted.hits_left = True, 0
            self.app.intake.spawn(self.publish(0))

    async def _map_stack(self, record: LogpointRecord, frames: list[protocol.StackFrame]) -> None:
        sources, stack = self.app.sources, []
        for f in frames:
            name = await sources.function_name(f["url"], f["functionLine"], f["functionColumn"], f["name"])
            place = await sources.place(f["url"], f["line"], f["column"])
            stack.append(_shown(name, f"{place.source}:{place.line}"))
        record.stack = stack

    def _spawn_map(self, event: protocol.MapWanted) -> None:
        self.app.intake.spawn(self._give_map(event))

    async def _give_map(self, event: protocol.MapWanted) -> None:
        relay = self.app.process.relay
        found: protocol.MapText | None = None
        try:
            with contextlib.suppress(OSError, ValueError, ToolError):
                async with asyncio.timeout(_MAP_SECONDS):
                    read = await self.app.sources.map_text(as_url(event["url"]), event["reference"])
                wanted = await asyncio.to_thread(self._may_hold_one, read[0] if read else "")
                if read and wanted:
                    found = {"text": read[0], "url": read[1]}
        finally:
            await relay.call(protocol.give_map(event["id"], found))

    def _may_hold_one(self, map_text: str) -> bool:
        names = {PureWindowsPath(point.wanted.file).name.lower() for point in list(self.points.values())}
        text = map_text.lower()
        # JSON and addresses each have their escapes.
        return any(name in text or quote(name) != name for name in names)


def _shown(name: str, place: str) -> str:
    return f"{name or '(anonymous)'} ({place})"
