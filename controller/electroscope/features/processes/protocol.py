"""The life of utilities, and the messages that pass between processes outside `ipcMain`."""

from typing import Any, Literal, NotRequired

from electroscope.core.model import Model
from electroscope.core.records import Direction, Utility
from electroscope.core.wire import Event, event, main_command, relay_command


@event("utility.started")
class UtilityStarted(Event):
    """From its parent."""

    utility: Utility


@event("utility.hello")
class UtilityHello(Event):
    """Its own first word. Its link adds `utility` to every later one."""

    utility: Utility


@event("utility.ended")
class UtilityEnded(Event):
    """From its parent."""

    utility: Utility
    code: int | None
    signal: NotRequired[str]
    asked: bool
    """The app ended it."""


@event("helper.crashed")
class HelperCrashed(Event):
    """A process of Chromium's own, such as the GPU's."""

    name: str
    reason: str
    exitCode: int


@event("process.message")
class ProcessMessage(Event):
    """It has a `direction`, or else passed over an Electron `port`."""

    utility: NotRequired[Utility]
    """Who reports it, unless main does."""
    args: list[Any]
    type: NotRequired[Literal["send"]]
    cause: NotRequired[int]
    direction: NotRequired[Direction]
    to: NotRequired[Utility]
    port: NotRequired[str]
    received: NotRequired[bool]


@event("port.given")
class PortGiven(Event):
    """To a window, to a utility, or with neither, to main."""

    port: str
    windowId: NotRequired[int]
    holder: NotRequired[Utility]
    alias: NotRequired[str]
    """What the utility calls it."""


class Renderer(Model):
    pid: int
    window_id: int
    name: str


class PageWorker(Model):
    name: str
    type: str
    page: str | None = None
    """The target id of the page that owns it."""


@main_command("processes.renderers")
def renderers() -> list[Renderer]:
    """One for each frame, a window's top one first."""


@relay_command("processes.workers")
def page_workers() -> list[PageWorker]: ...
