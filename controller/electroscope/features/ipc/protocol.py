"""IPC messages and their answers, as main reports them."""

from typing import Any, Literal, NotRequired

from electroscope.core.model import Model
from electroscope.core.records import IpcType
from electroscope.core.wire import (
    Event,
    event,
    main_command,
)


@event("ipc")
class IpcSent(Event):
    id: int
    windowId: NotRequired[int]
    type: IpcType
    direction: Literal["to_main", "to_renderer"]
    channel: str
    args: list[Any]
    cause: NotRequired[int]
    injected: NotRequired[bool]
    mocked: NotRequired[bool]
    result: NotRequired[Any]
    error: NotRequired[str]
    durationMs: NotRequired[float]


@event("ipc.answer")
class IpcAnswered(Event):
    id: int
    result: NotRequired[Any]
    error: NotRequired[str]
    durationMs: float


@event("ipc.mocked")
class RuleUsed(Event):
    id: int


class IpcRule(Model):
    id: int
    channel: str
    answers: bool
    """With `value` or `error`. Otherwise it only delays the app's own handler."""
    value: Any = None
    error: str | None = None
    delay_ms: int | None = None
    times: int | None = None
    """How many more messages it takes."""
    hits: int = 0


@main_command("ipc.rules")
def set_rules(rules: list[IpcRule], cleared: list[int]) -> None:
    """The delays of the `cleared` ones end."""


class Invoked(Model):
    value: Any


@main_command("ipc.invoke")
def invoke(window_id: int | None, channel: str, args: list[Any]) -> Invoked: ...
