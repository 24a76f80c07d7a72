"""IPC messages, as main reports them, into the journal."""

from typing import TYPE_CHECKING

from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.core.records import IpcRecord
from electroscope.features.ipc.protocol import IpcAnswered, IpcSent

if TYPE_CHECKING:
    from electroscope.app.app import App

_UNANSWERED_KEPT = 25_000


class IpcCapture(FeatureState):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._unanswered: dict[int, IpcRecord] = {}
        app.intake.on(IpcSent, self._message)
        app.intake.on(IpcAnswered, self._answer)

    @property
    def blind(self) -> ToolError | None:
        """Why IPC cannot be seen, if it cannot."""
        why = (
            self.app.blind_spots.in_main("ipc")
            if self.app.process.hello
            else "no agent runs in the main process"
        )
        hint = "See `capabilities` in start_app's reply. Page tools, console and network work without it."
        return ToolError("ERROR", "no_agent", f"IPC cannot be seen: {why}.", hint) if why else None

    async def connected(self) -> None:
        # A new process counts its calls from one again.
        self._unanswered.clear()

    def _message(self, event: IpcSent) -> None:
        if "durationMs" in event:
            event["durationMs"] = round(event["durationMs"], 2)
        record = IpcRecord.model_validate(event)
        if record.unanswered:
            self._unanswered[event["id"]] = record
            if len(self._unanswered) > _UNANSWERED_KEPT:
                del self._unanswered[next(iter(self._unanswered))]
        self.app.intake.add(record)

    def _answer(self, event: IpcAnswered) -> None:
        if record := self._unanswered.pop(event["id"], None):
            record.result, record.error = event.get("result"), event.get("error")
            record.duration_ms = round(event["durationMs"], 2)
