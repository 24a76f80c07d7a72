"""Follows each utility from its start to its end, and puts a crash in the journal."""

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.core.records import WindowRecord
from electroscope.features.processes.protocol import HelperCrashed, UtilityEnded, UtilityStarted


class UtilityLives(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.intake.on(UtilityStarted, self._started)
        app.intake.on(UtilityEnded, self._ended)
        app.intake.on(HelperCrashed, self._helper_crashed)

    async def complete_records(self) -> None:
        self.app.process.utilities.read_spools()

    def _started(self, event: UtilityStarted) -> None:
        links = self.app.process.utilities
        self.app.intake.spawn(links.follow_spool(links.expect(event["utility"]["id"])))

    def _ended(self, event: UtilityEnded) -> None:
        utility, code = event["utility"], event.get("code")
        self.app.intake.spawn(self.app.process.utilities.finish(utility["id"]))
        if not event["asked"] and (code or "signal" in event):
            fate = f"was ended by {event['signal']}" if "signal" in event else f"exited with code {code}"
            self._crashed(event["t"], utility["name"], fate)

    def _helper_crashed(self, event: HelperCrashed) -> None:
        self._crashed(
            event["t"], event["name"], f"is gone ({event['reason']}, exit code {event['exitCode']})"
        )

    def _crashed(self, t: float, name: str, fate: str) -> None:
        self.app.intake.add(WindowRecord(t=t, event="process_crashed", process=name, detail=f"{name} {fate}"))
