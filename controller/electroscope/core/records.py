"""What the journal holds: one class for each kind of record."""

from typing import Any, Literal, NotRequired, TypedDict

from pydantic import Field

from electroscope.core.model import Model, NamedValue

Kind = Literal["action", "console", "network", "ipc", "window", "dialog", "logpoint"]
Level = Literal["debug", "info", "warning", "error"]
IpcType = Literal["invoke", "send", "sendSync", "postMessage", "sendToHost"]
Source = Literal["renderer", "main", "utility"]
Direction = Literal["to_main", "to_renderer", "to_utility", "to_thread"]


class Utility(TypedDict):
    """A utility process, a child that runs on Electron's Node, or a worker thread."""

    id: str
    kind: Literal["utility", "child", "worker"]
    name: str
    pid: NotRequired[int]
    """Known once it has spoken. A worker's is that of its process."""


def origin_of(utility: Utility) -> dict[str, Any]:
    """The fields by which a record says that it is from there."""
    context = "worker_thread" if utility["kind"] == "worker" else None
    return {"source": "utility", "process": utility["name"], "pid": utility.get("pid"), "context": context}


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
    """`iframe`, `worker`, `shared_worker`, `service_worker`, `worker_thread`, or the browser part
    that spoke."""
    process: str | None = None
    """The name of the utility or worker."""
    pid: int | None = None
    """Of a utility."""

    def lane(self) -> str:
        if self.type == "pageerror":
            return "uncaught"
        return self.level if self.level in ("warning", "error") else ""

    def weight(self) -> int:
        return len(self.text) + len(self.stack or "")


class WindowRecord(Record):
    kind: Kind = "window"
    event: str
    """`opened`, `navigated`, `load_failed`, `crashed`, `frame_crashed`, `process_crashed`,
    `script_interrupted`, `closed`,
    `app_started` or `app_exited`."""
    url: str | None = None
    detail: str | None = None
    process: str | None = None
    """The name of the one that has crashed."""


class ActionRecord(Record):
    kind: Kind = "action"
    tool: str
    args: dict[str, Any]
    selector: str | None = None
    """A selector for its target that also works after a restart, where it was given by ref."""
    target: str | None = None
    """The element that it hit."""
    error: str | None = None
    changed: bool | None = None
    duration_ms: float | None = None

    def weight(self) -> int:
        return len(str(self.args))


class IpcRecord(Record):
    """An IPC message. Added when main sends or gets it. The answer to a call is filled in."""

    kind: Kind = "ipc"
    type: IpcType
    direction: Direction
    channel: str
    """Outside `ipcMain`, the name of the utility at one end. `port` follows it for a MessagePort."""
    process: str | None = None
    """The utility that sent it."""
    args: list[Any]
    result: Any = None
    error: str | None = None
    """What the handler threw, or that nothing listens on the channel."""
    duration_ms: float | None = None
    """Of an `invoke` or `sendSync`. Absent until it is answered."""
    injected: bool | None = None
    """It came from ipc_invoke."""
    mocked: bool | None = None
    cause: int | None = Field(None, exclude=True)
    """The action that set it off, or 0 for background work, where that is known."""

    @property
    def unanswered(self) -> bool:
        return self.type in ("invoke", "sendSync") and self.duration_ms is None and self.error is None

    def lane(self) -> str:
        return "failed" if self.error else ""

    def weight(self) -> int:
        return len(self.channel) + len(str(self.args)) + len(str(self.result))


_LANES = {
    **dict.fromkeys(("script", "stylesheet", "image", "font", "media"), "assets"),
    **dict.fromkeys(("websocket", "eventsource", "download"), "lasting"),
}


class RequestRecord(Record):
    """Added when the request starts, and filled in as it goes on."""

    kind: Kind = "network"
    id: int
    source: Source
    method: str
    url: str
    status: int | None = None
    resource_type: str
    """Such as `document`, `script`, `fetch`, `websocket` or `download`. From Node also `http`, `http2`
    and `net`."""
    duration_ms: float | None = None
    """Absent while it is in flight, which for a `websocket` or `eventsource` is as long as it is open."""
    error: str | None = None
    """Why it failed on the way. An HTTP error has a `status` and no `error`."""
    mocked: bool | None = None
    context: str | None = None
    """`iframe` (of another site), `worker`, `shared_worker`, `service_worker` or `worker_thread`."""
    process: str | None = None
    """The name of the utility or worker."""
    pid: int | None = None
    """Of a utility."""

    @property
    def failed(self) -> bool:
        return self.error is not None or (self.status or 0) >= 400

    def lane(self) -> str:
        return _LANES.get(self.resource_type, self.source)

    def weight(self) -> int:
        return len(self.url)


DialogState = Literal["open", "accepted", "dismissed", "reported"]


class DialogRecord(Record):
    """What the app put before its user outside its pages."""

    kind: Kind = "dialog"
    type: str
    """A page's `alert`, `confirm`, `prompt` or `beforeunload`; a native `open`, `save`, `message`, `print` or
    `error` box; a context `menu`; a `notification`; the shell's `openExternal`, `openPath` or
    `showItemInFolder`."""
    message: str
    state: DialogState
    """`reported` is for what takes no answer."""
    title: str | None = None
    detail: str | None = None
    buttons: list[str] | None = None
    default_path: str | None = None
    button: str | None = None
    """The one that it was answered with."""
    file_paths: list[str] | None = None
    hint: str | None = None

    def weight(self) -> int:
        return len(self.message) + len(self.detail or "") + len(str(self.buttons))


class LogpointRecord(Record, NamedValue):
    kind: Kind = "logpoint"
    location: str
    source: Source
    value: Any = None
    error: str | None = None
    """What the expression threw."""
    locals: dict[str, Any] | None = None
    stack: list[str] | None = None

    def weight(self) -> int:
        return len(str((self.value, self.locals, self.stack)))
