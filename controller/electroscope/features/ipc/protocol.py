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
    result: NotRequired[Any]
    error: NotRequired[str]
    durationMs: NotRequired[float]


@event("ipc.answer")
class IpcAnswered(Event):
    id: int
    result: NotRequired[Any]
    error: NotRequired[str]
    durationMs: float


class Invoked(Model):
    value: Any


@main_command("ipc.invoke")
def invoke(window_id: int | None, channel: str, args: list[Any]) -> Invoked: ...
