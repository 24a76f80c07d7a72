"""Dialogs and downloads for the listeners on one of Playwright's pages, which a user holds."""

import contextlib

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.electron.protocol import share
from electroscope.features.dialogs import protocol
from electroscope.features.dialogs.answering import Dialogs

_MAIN_SECONDS = 2


class SharedPages(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.intake.on(protocol.ListenerAnswered, self._listener_answered)
        app.intake.on(protocol.DownloadBegan, self._download_began)
        app.intake.on(protocol.DownloadEnded, self._download_ended)

    async def share(self) -> None:
        """Until now these events, and console lines, were kept from Playwright."""
        await self.app.relay(share())
        with contextlib.suppress(ToolError):
            await self.app.main(protocol.share_downloads(str(self.app.process.downloads)))

    def _listener_answered(self, event: protocol.ListenerAnswered) -> None:
        self.app.intake.spawn(self._answer(event))

    async def _answer(self, event: protocol.ListenerAnswered) -> None:
        dialogs, window = self.app.state(Dialogs), self.app.windows.open.get(event["windowId"])
        # An alert has been accepted already. Main may tell of another dialog later than CDP does.
        if not window or event["type"] == "alert":
            return
        if await self.app.intake.until(lambda: dialogs.is_open(window, event["type"]), _MAIN_SECONDS):
            action = "accept" if event["accept"] else "dismiss"
            await dialogs.answer(protocol.Answer(action=action, text=event.get("text")), window, None)

    def _download_began(self, event: protocol.DownloadBegan) -> None:
        if window := self.app.windows.open.get(event["windowId"]):
            began = protocol.tell_download_began(
                window.target_id, event["guid"], event["url"], event["filename"]
            )
            self.app.intake.spawn(self.app.relay(began))

    def _download_ended(self, event: protocol.DownloadEnded) -> None:
        self.app.intake.spawn(self.app.relay(protocol.tell_download_ended(event["guid"], event["saved"])))
