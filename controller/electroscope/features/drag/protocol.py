"""The page's half of a drag. Places are in the pixels of the frame that it begins in."""

from typing import Literal

from electroscope.core.geometry import Axis, Point
from electroscope.core.model import Box, Model
from electroscope.core.wire import (
    main_command,
    page_command,
)
from electroscope.features.components.protocol import Origin, Site
from electroscope.features.drag.verdicts.authored import Callback, Given, Setting
from electroscope.features.drag.verdicts.trace import Inspection, Phase, Trace


class Sent(Model):
    """An event that the page has been sent."""

    phase: Phase
    x: float
    y: float


class Aim(Model):
    x: float
    y: float
    in_view: bool
    in_frame: bool


class HandlerCall(Model):
    handler: str
    element: str
    error: str | None


class Begun(Model):
    splitter: bool
    unheard: bool
    canvas: bool


class Renewed(Model):
    index: int
    by: Literal["key", "definition"]


class Makers(Model):
    components: list[Origin]
    site: Site | None
    given: list[Given]
    renewed: Renewed | None = None
    whole: bool
    """Whether they reach to the root."""


class InForce(Model):
    settings: list[Setting]
    held: list[Setting]
    functions: list[str]
    """The names of the options that are functions."""


Patience = Literal["brief", "full"]


@page_command("drag.aim")
def aim(scroll: bool) -> Aim | None: ...


@page_command("drag.entersFrame")
def enters_frame(x: float, y: float) -> bool: ...


@page_command("drag.detect")
def detect() -> Box | None:
    """Has the next drag track this element too."""


@page_command("drag.begin")
def begin(press: Point, end: Point) -> Begun: ...


@page_command("drag.pressed")
def pressed(step: Sent, hold: bool) -> float:
    """Returns how long the press was held."""


@page_command("drag.keepsUp")
def keeps_up(x: float, y: float) -> bool: ...


@page_command("drag.rendered")
def rendered() -> None:
    """Answers after the render that the last move has set off. On a busy machine, input goes ahead of it."""


@page_command("drag.rest")
def rest(steps: list[Sent]) -> bool:
    """Lets the page come to rest. Returns whether it has followed each move at once."""


@page_command("drag.trace")
def trace(steps: list[Sent], patience: Patience) -> Trace:
    """Lets the page come to rest, and returns all that it has recorded."""


@page_command("drag.inspect")
def inspect(element: int, axis: Axis) -> Inspection: ...


@page_command("drag.try")
def try_value(handle: int, axis: Axis, element: int, property: str, value: str) -> float:
    """How far the handle moves while an element's property has that value."""


@page_command("drag.callbacks")
def callbacks() -> list[Callback]:
    """Looks for functions that are named like a library's callbacks. Returns all that are known."""


@page_command("drag.globals")
def global_names() -> list[str]:
    """Those that a script has made, of a function or of an object with functions."""


@page_command("drag.painted")
def painted() -> None:
    """Answers in the next frame."""


@page_command("drag.settings")
def settings(names: list[str], selectors: list[Setting], options: list[str]) -> InForce:
    """Those in force that have these names. The selectors, from the text, are tried on the press too."""


@page_command("drag.makers")
def makers(element: int) -> Makers: ...


@page_command("drag.throughReact")
def through_react(element: int, start: Point, path: list[Point]) -> HandlerCall | None: ...


@page_command("drag.end")
def end() -> None: ...


@main_command("mouse.hurry")
def hurry_mouse(window_id: int | None) -> None:
    """Has a window get its mouse moves without waiting for frames. None ends that."""
