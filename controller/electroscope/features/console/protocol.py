"""Windows' console lines, which come by two roads. Main's are `output`."""

from typing import NotRequired

from electroscope.core.records import Level
from electroscope.core.wire import (
    Event,
    WindowEvent,
    event,
)


@event("console")
class ConsoleLine(Event):
    """In full, over CDP. A worker that belongs to no window has no `targetId`."""

    targetId: NotRequired[str]
    windowId: NotRequired[int]
    type: str
    level: Level
    text: str
    location: NotRequired[str]
    stack: NotRequired[str]
    context: NotRequired[str]
    process: NotRequired[str]
    browser: NotRequired[str]
    """The part of the browser that spoke."""
    silent: NotRequired[bool]
    """It is only here to be paired with its receipt."""
    head: NotRequired[str]
    """How its receipt begins. That also holds the `parts`, and has the same `line`."""
    parts: NotRequired[list[str]]
    line: NotRequired[int]


@event("receipt")
class Receipt(WindowEvent):
    """As plain text, from main."""

    level: int
    text: str
    url: str
    line: int
