"""How heaps are asked for, and what `inject/leaks` finds in them."""

from typing import Literal

from electroscope.core.model import Model
from electroscope.core.wire import main_command, relay_command


class Place(Model):
    """In a built script, from 1."""

    url: str
    line: int
    column: int


class Held(Model):
    """An object on the way from the roots."""

    kind: Literal["engine", "inner", "browser", "ours", "scope", "object", "function", "string", "dom"]
    name: str
    key: str | None = None
    """The variable or property that it is in."""
    place: Place | None = None
    """Of the app's class or function. For a scope, of a function within it."""
    detached: bool
    new: bool
    """It has come since the warm-up."""


class Growth(Model):
    way: list[Held]
    """It ends with one of the new objects, or with the list."""
    per_run: float
    bytes: float
    within: bool
    """Other new objects hold these."""
    is_list: bool
    """It grows by entries that are no new objects."""
    entry: Held | None = None


class Analysis(Model):
    grown: list[Growth] | None = None
    """None if the snapshots cannot be compared."""


@main_command("leaks.size")
def heap_size() -> int: ...


@main_command("leaks.snapshot")
def write_snapshot(file: str) -> None: ...


@main_command("leaks.followed")
def is_followed() -> bool:
    """Whether V8 still has the ids that it gave to objects in the last snapshot."""


@main_command("leaks.forget")
def forget_objects() -> None: ...


@relay_command("leaks.window")
def write_window_snapshot(session_id: str, file: str) -> None: ...
