"""What pages and main tell of an action: what it changed, and what it still has under way."""

from typing import Any

from electroscope.actions.effects import WindowEffect
from electroscope.app.traits import InputKind
from electroscope.core.model import Model
from electroscope.core.wire import (
    Event,
    event,
    link_command,
    main_command,
    page_command,
    relay_command,
)

Span = tuple[float, float, bool]
"""When code of a known cause began and ended, and whether it was the action's."""


class FrameSight(Model):
    changes: list[tuple[str, float]]
    """Each kind, and when it was last seen."""
    doubted: list[tuple[str, float]]
    """The same for changes of unknown cause."""
    undecided: bool
    """Whether time may yet show that the page makes those by itself."""
    reached: float
    """When the first input came, or 0."""
    pending: list[str]
    later: list[float]
    """The delays of timers that are too long to wait for."""
    repeats: bool
    spans: list[Span]
    requests: list[tuple[float, str, bool]]
    waited: bool
    sent: int
    heard: int
    """Like `sent`, a count of IPC messages."""


class FrameAnswer(Model):
    target_id: str
    top: bool
    sight: Any
    """What it answered to `look_at_frame`, not yet checked. None from a frame that is busy."""


class PagesSight(Model):
    frames: list[FrameAnswer]
    leaving: list[str]
    """The targets that have begun to navigate."""


class MainSight(Model):
    pending: list[str]
    told: dict[int, int]
    """How many messages have gone to each window."""
    activity: int
    spans: list[Span]
    changes: list[str]
    files: list[str]
    windows: list[WindowEffect]
    created: list[int]


@event("effects.pressed")
class ButtonPressed(Event): ...


@relay_command("effects.begin")
def begin_in_pages(id: int, input: InputKind, wait: bool) -> None: ...


@relay_command("effects.look")
def look_at_pages(id: int, ms: float, target_id: str | None) -> PagesSight: ...


@main_command("effects.begin")
def begin_in_main(id: int) -> list[int]:
    """Returns the windows that main still has."""
    ...


@main_command("effects.look")
def look_at_main(ms: float, sent: int) -> MainSight:
    """Waits up to `ms` for its work to end, and for the `sent` messages of pages to arrive."""


@link_command("effects.end")
def end() -> None: ...


# The supervisor sends these to every frame.


@page_command("effects.begin")
def begin_in_frame(id: int, input: InputKind) -> None: ...


@page_command("effects.look")
def look_at_frame(id: int, ms: float) -> FrameSight | None: ...


@page_command("effects.end")
def end_in_frame() -> None: ...
