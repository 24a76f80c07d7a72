"""What the supervisor, the keeper and the main agent say of the process itself."""

from typing import Any, Literal, NotRequired, TypedDict

from electroscope.core.records import Kind, Level, Utility
from electroscope.core.wire import (
    Event,
    event,
    link_command,
    main_command,
    relay_command,
)


@event("supervisor")
class SupervisorStarted(Event):
    pid: int


@event("spawn")
class Spawned(Event):
    pid: int


class Versions(TypedDict):
    electron: str


@event("hello")
class Hello(Event):
    """The main agent's first word."""

    pid: int
    versions: Versions
    early: bool
    """Whether it ran before the app's first line."""


@event("agent.failed")
class AgentFailed(Event):
    error: str


@event("listening")
class Listening(Event):
    """From here on, no window can load unseen."""

    product: str
    userAgent: str


@event("exit")
class Exit(Event, total=False):
    code: int | None
    signal: str | None
    forced: bool
    error: str
    """Why it did not start."""
    unreachable: bool
    noInspector: bool
    """Main waited at its first line for an inspector that we could not reach, and was ended."""
    ofCommand: bool
    """It is the keeper's command that has ended."""


@event("output")
class Output(Event):
    """A line of stdout or stderr, or an uncaught error of main's."""

    type: Literal["stdout", "stderr", "pageerror"]
    text: str
    level: NotRequired[Level]
    location: NotRequired[str]
    stack: NotRequired[str]
    fatal: NotRequired[bool]
    utility: NotRequired[Utility]


@event("devtools")
class DebuggingPort(Event, total=False):
    """Under a dev command: Chromium's debugger as the agent found it, or why it did not."""

    url: str
    error: str


@event("fault")
class Fault(Event):
    """Our own code has thrown."""

    where: str
    error: str


@event("blind")
class Blind(Event):
    """A probe, a tap, a page feature or a part of one has failed."""

    what: str
    why: str
    source: NotRequired[Literal["main"]]
    targetId: NotRequired[str]
    windowId: NotRequired[int]


@event("works")
class CheckPassed(Event):
    what: str


@event("checked")
class ChecksDone(Event): ...


@event("dropped")
class Dropped(Event):
    kind: Kind
    count: int


@link_command("sync")
def sync() -> None:
    """Does nothing. Like every reply, this one comes after the events that were reported before it."""


@relay_command("cdp")
def cdp(method: str, params: dict[str, Any] = ..., session_id: str = ...) -> Any: ...


@relay_command("start")
def start(job: dict[str, Any]) -> None:
    """Launch Electron, or attach to it."""


@relay_command("stop")
def stop() -> None: ...


@relay_command("connected")
def connected() -> None:
    """Playwright has its context, and may now hear of windows."""


@relay_command("share")
def share() -> None:
    """Stop keeping console events and dialogs from Playwright, as a user now holds one of its pages."""


@main_command("release")
def release() -> None:
    """Let the app's `ready` fire."""
