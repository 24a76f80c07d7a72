"""What input needs to know of a page, and of its window's menu."""

from typing import Any, Literal

from electroscope.actions.effects import ActionResult
from electroscope.app.protocol import Target
from electroscope.core import model
from electroscope.core.geometry import Point
from electroscope.core.model import Model
from electroscope.core.wire import (
    Event,
    event,
    main_command,
    page_command,
)

Guarded = Literal["press", "hover", "text"]


class FieldState(Model):
    secret: bool
    other: str | None = None
    """What it holds instead of the given text: it may have a mask, a limit or a format."""


class Outcome(Model):
    missed: bool
    """The input would have reached another element, so the app has not had it."""
    hit: str | None = None
    field: FieldState | None = None
    """What came of the text, if the element is still there."""


class Editor(Model):
    is_terminal: bool
    is_locked: bool
    has_focus: bool


class Aim(Model):
    point: Point
    clock: Any
    """The time of the page's animations, if it has any."""
    at_rest: bool
    """Whether nothing is under way that could move it: no animation, scroll, frame or short timer."""


class Taken(Target):
    armed: bool
    """False if it was reused for something else as it was scrolled into view."""
    aim: Aim | None
    selected: bool
    """Whether it is a plain text field, which now has focus and all its text selected."""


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
    wheel: bool | None = None
    """A real wheel was turned. A view that used it keeps its position to itself, so none is given."""
    warning: str | None = None


@event("drag.intercepted")
class DragIntercepted(Event):
    sessionId: str
    data: dict[str, Any]


@page_command("aim")
def aim() -> Aim | None:
    """The element's centre, if a click there would reach it now."""


@page_command("target.take")
def take(css: str | None, input: Guarded, force: bool, ms: float, prepare: bool) -> Taken:
    """`aim_at`, and guards the next input for `ms` at most. `prepare` asks for `aim` or `selected`."""


@page_command("target.isLost")
def is_lost() -> bool:
    """Whether the element has been reused for something else while it waited for its input."""


@page_command("target.disarm")
def disarm(text: str | None) -> Outcome: ...


@page_command("editor.focus")
def focus_editor() -> Editor | None:
    """None, with nothing done, for an element that is no editor or terminal."""


@page_command("editor.focusHidden")
def focus_hidden_input() -> bool:
    """Whether the element is an editor's hidden input, which now has focus."""


@page_command("editor.selectAll")
def select_all() -> None: ...


@page_command("editor.paste")
def offer_paste(text: str) -> bool:
    """A paste event for the focused element, without the clipboard. Returns whether the page took it."""


@page_command("editor.shows")
def editor_shows(text: str) -> bool: ...


@main_command("clipboard.borrow")
def borrow_clipboard(text: str, shared: bool) -> bool:
    """False, with nothing written, if what it holds could not be put back. `shared`: with other programs."""


@main_command("clipboard.giveBack")
def give_back_clipboard() -> None: ...


@page_command("wheel.watch")
def watch_wheel(dx: float, dy: float) -> Point | None:
    """Where to turn the wheel. None for an element that the browser scrolls."""


@page_command("wheel.used")
def wheel_used() -> bool: ...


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
