"""An IPC message, as the journal lists it."""

from typing import Any, Literal

from pydantic import Field

from electroscope.core.records import Kind, Record


class IpcRecord(Record):
    """Added when main sends or gets it. The answer to a call is filled in."""

    kind: Kind = "ipc"
    type: Literal["invoke", "send", "sendSync", "postMessage", "sendToHost"]
    direction: Literal["to_main", "to_renderer"]
    channel: str
    args: list[Any]
    result: Any = None
    error: str | None = None
    """What the handler threw, or that nothing listens on the channel."""
    duration_ms: float | None = None
    """Of an `invoke` or `sendSync`. Absent until it is answered."""
    injected: bool | None = None
    """It came from ipc_invoke."""
    cause: int | None = Field(None, exclude=True)
    """The action that set it off, or 0 for background work, where that is known."""

    @property
    def unanswered(self) -> bool:
        return self.type in ("invoke", "sendSync") and self.duration_ms is None and self.error is None

    def lane(self) -> str:
        return "failed" if self.error else ""

    def weight(self) -> int:
        return len(self.channel) + len(str(self.args)) + len(str(self.result))
