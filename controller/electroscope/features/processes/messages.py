"""The messages between processes outside `ipcMain`, into the journal, each once."""

from dataclasses import dataclass, field
from typing import TypeVar

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.core.records import IpcRecord
from electroscope.features.processes.protocol import PortGiven, ProcessMessage

_T = TypeVar("_T")
_KEPT = 10_000
_EARLY_KEPT = 100


@dataclass(slots=True)
class _End:
    """One end of a channel of Electron's."""

    holder: PortGiven | None = None
    early: list[IpcRecord] = field(default_factory=list)
    """What was sent to it before anyone held it."""


def _other_end(port: str) -> str:
    return port[:-1] + ("2" if port.endswith("1") else "1")


def _keep(table: dict[str, _T], key: str, value: _T) -> _T:
    """The least recently used goes first."""
    table[key] = table.pop(key, value)
    if len(table) > _KEPT:
        del table[next(iter(table))]
    return table[key]


def _address(record: IpcRecord, holder: PortGiven) -> None:
    if utility := holder.get("holder"):
        record.direction, record.channel = "to_utility", f"{utility['name']} port"
    elif "windowId" in holder:
        record.window_id = holder["windowId"]
    else:
        record.direction = "to_main"


class ProcessMessages(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._ends: dict[str, _End] = {}
        self._aliases: dict[str, str] = {}
        app.intake.on(PortGiven, self._given)
        app.intake.on(ProcessMessage, self._message)

    def before_launch(self) -> None:
        self._ends.clear()
        self._aliases.clear()

    def _given(self, event: PortGiven) -> None:
        if alias := event.get("alias"):
            _keep(self._aliases, alias, event["port"])
        end = _keep(self._ends, event["port"], _End())
        end.holder = event
        while end.early:
            _address(end.early.pop(), event)

    def _message(self, event: ProcessMessage) -> None:
        own = event["utility"]["name"] if "utility" in event else None
        record = IpcRecord(
            t=event["t"],
            type=event.get("type", "postMessage"),
            direction=event.get("direction", "to_renderer"),
            channel=event["to"]["name"] if "to" in event else own or "",
            process=own,
            args=event["args"],
            cause=event.get("cause"),
        )
        if "port" in event or record.direction == "to_thread":
            record.channel = f"{record.channel} port".lstrip()
        if "port" not in event or self._route(event, record):
            self.app.intake.add(record)

    def _route(self, event: ProcessMessage, record: IpcRecord) -> bool:
        """Says where a message over a port went. False if its sender has reported it already."""
        port = event["port"]
        port = _keep(self._aliases, port, self._aliases[port]) if port in self._aliases else port
        far = _keep(self._ends, _other_end(port), _End()) if "." in port else _End()
        if event.get("received"):
            record.direction, record.process = "to_utility" if record.process else "to_main", None
            record.window_id = far.holder.get("windowId") if far.holder else None
            return record.window_id is not None or "." not in port
        if far.holder:
            _address(record, far.holder)
        elif len(far.early) < _EARLY_KEPT:
            far.early.append(record)
        return True
