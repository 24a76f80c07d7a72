"""What the main agent and the supervisor are told of logpoints, and what they report."""

from typing import Any, NotRequired, TypedDict

from electroscope.core.model import Model
from electroscope.core.records import Source
from electroscope.core.wire import Event, event, link_command, relay_command


class Wanted(Model):
    id: int
    file: str
    line: int | None = None
    text: str | None = None
    expression: str | None = None
    condition: str | None = None
    hits_left: int


class MapText(TypedDict):
    text: str
    url: str


class StackFrame(TypedDict):
    """In the built script, from 1."""

    name: str
    url: str
    line: int
    column: int
    functionLine: int
    functionColumn: int


class PointEvent(Event):
    id: int
    source: Source
    url: str
    """Of the source file."""
    targetId: NotRequired[str]
    windowId: NotRequired[int]


@event("logpoints.bound")
class Bound(PointEvent, total=False):
    """A script that was built from the file has loaded."""

    line: int
    problem: str


@event("logpoints.hit")
class Hit(PointEvent):
    line: int
    value: NotRequired[Any]
    error: NotRequired[str]
    locals: NotRequired[dict[str, Any]]
    stack: NotRequired[list[StackFrame]]


@event("logpoints.overrun")
class Overrun(Event):
    """Testing its condition has kept the app busy."""

    id: int


@event("logpoints.mapWanted")
class MapWanted(Event):
    """The script may be waiting to run until `give_map`."""

    id: int
    url: str
    reference: str


@link_command("logpoints.set")
def set_points(points: list[Wanted]) -> None:
    """Answers once they are bound in the scripts that have loaded."""


@relay_command("logpoints.map")
def give_map(id: int, map: MapText | None) -> None: ...
