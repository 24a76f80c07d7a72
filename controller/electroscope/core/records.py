"""What the journal holds. Network, IPC and dialog records are declared beside their capture."""

from typing import Any, Literal

from electroscope.core.model import Model

Kind = Literal["action", "console", "network", "ipc", "window", "dialog"]
Level = Literal["debug", "info", "warning", "error"]
Source = Literal["renderer", "main"]


class Record(Model):
    seq: int = 0
    """Its place in the journal's one order."""
    t: float
    """Milliseconds since the epoch."""
    kind: Kind
    window_id: int | None = None

    def lane(self) -> str:
        """Records push out only older ones of their own kind and lane."""
        return ""

    def weight(self) -> int:
        """Roughly the bytes of text that it holds."""
        return 0


class ConsoleRecord(Record):
    kind: Kind = "console"
    source: Source
    type: str
    level: Level
    text: str
    location: str | None = None
    stack: str | None = None
    context: str | None = None
    """`iframe`, `worker`, `shared_worker` or `service_worker`, or the browser part that spoke."""

    def lane(self) -> str:
        if self.type == "pageerror":
            return "uncaught"
        return self.level if self.level in ("warning", "error") else ""

    def weight(self) -> int:
        return len(self.text) + len(self.stack or "")


class WindowRecord(Record):
    kind: Kind = "window"
    event: str
    """`opened`, `navigated`, `load_failed`, `crashed`, `frame_crashed`, `script_interrupted`, `closed`,
    `app_started` or `app_exited`."""
    url: str | None = None
    detail: str | None = None


class ActionRecord(Record):
    kind: Kind = "action"
    tool: str
    args: dict[str, Any]
    selector: str | None = None
    """A selector for its target that also works after a restart, where it was given by ref."""
    error: str | None = None
    changed: bool | None = None
    duration_ms: float | None = None

    def weight(self) -> int:
        return len(str(self.args))
