"""What input needs to know of a page, and of its window's menu."""

from typing import Any

from electroscope.actions.effects import ActionResult
from electroscope.core import model
from electroscope.core.geometry import Point
from electroscope.core.model import Model
from electroscope.core.wire import (
    Event,
    event,
    main_command,
    page_command,
)


class Aim(Model):
    point: Point
    clock: Any
    """The time of the page's animations, if it has any."""


class FieldState(Model):
    secret: bool
    other: str | None = None
    """What it holds instead of the given text: it may have a mask, a limit or a format."""


class LastKey(Model):
    t: float
    used: bool | None = None
    focus_in_frame: bool


class Unheard(Model):
    ran: bool
    accelerators: list[str]
    """Those that Chromium has left to us, as it does in a window without the desktop's focus."""


class Scrolled(ActionResult):
    exists: bool = True
    before: model.Point | None = None
    after: model.Point | None = None
    max: model.Point | None = None
    """How far it can scroll."""


@event("drag.intercepted")
class DragIntercepted(Event):
    sessionId: str
    data: dict[str, Any]


@page_command("aim")
def aim() -> Aim | None:
    """The element's centre, if a click there would reach it now."""


@page_command("selectText")
def select_text() -> bool: ...


@page_command("blocker")
def blocker() -> str | None: ...


@page_command("filled")
def filled(text: str) -> FieldState: ...


@page_command("takesFiles")
def takes_files() -> bool: ...


@page_command("scroll")
def scroll(x: float | None, y: float | None, dx: float, dy: float) -> Scrolled: ...


@page_command("drop.watch")
def watch_drop(mime_type: str | None) -> str:
    """Returns the element's tag."""


@page_command("drop.result")
def was_dropped() -> bool: ...


@page_command("lastKey")
def last_key() -> LastKey: ...


@main_command("menus.unheard")
def unheard_accelerators(window_id: int) -> Unheard: ...


@main_command("menus.accelerate")
def accelerate(window_id: int, accelerator: str, held: list[str]) -> None: ...
