"""Who in main listens to the system, and telling them."""

from typing import Literal

from electroscope.core.model import Model
from electroscope.core.wire import Event, event, main_command

Source = Literal["app", "power", "tray", "shortcut"]


@event("os.shortcuts")
class ShortcutsChanged(Event):
    registered: list[str]
    refused: list[str]
    """Those that the system would not give to the app."""


class Listening(Model):
    platform: str
    listeners: dict[str, int]
    """By `source event`, as `app open-url`. An event that has none is left out."""
    has_lock: bool
    trays: int


class SecondLaunch(Model):
    command: list[str]
    cwd: str
    env: dict[str, str]


@main_command("os.listening")
def listening() -> Listening: ...


@main_command("os.deliver")
def deliver(source: Source, name: str, value: str | None) -> None:
    """`name` is the event's, or the shortcut as the app wrote it."""


@main_command("os.expectInstance")
def expect_instance(own_profile: bool) -> SecondLaunch:
    """Hold back the next `second-instance` event, and say how to cause one. With `own_profile`, we
    have given the app a profile by other means than a flag."""


@main_command("os.awaitInstance")
def await_instance() -> None:
    """Answers once the event is held."""


@main_command("os.releaseInstance")
def release_instance() -> None:
    """Hold it no longer. One that is held goes on to the app."""
