"""The app's windows as events report them, and which one is current."""

import contextlib
import itertools
from collections.abc import Callable
from typing import TypeVar

from electroscope.app import protocol
from electroscope.app.intake import Intake
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.records import WindowRecord
from electroscope.core.text import shorten
from electroscope.core.wire import Event, WindowEvent, is_event
from electroscope.electron.link import Message
from electroscope.electron.process import Process

_W = TypeVar("_W", bound=WindowEvent)
_KIND_RANK = {"window": 0, "view": 1, "webview": 2}


class Windows:
    def __init__(self, intake: Intake, process: Callable[[], Process]) -> None:
        self._intake = intake
        self._process = process
        self._spare_ids = itertools.count(1)
        self._identifying = 0
        self._retired: set[str] = set()
        self.open: dict[int, Window] = {}
        self.chosen: Window | None = None
        self.documents = 0
        """Rises with each new document of any window."""
        intake.on_new_page = self._unidentified
        intake.on(protocol.PageStates, lambda event: self._update(event["windows"]))
        self._on(protocol.PageAttached, self._attached)
        self._on(protocol.PageNavigated, self._navigated)
        self._on(protocol.PageLeaving, self._leaving)
        self._on(protocol.PageLoading, self._loading)
        self._on(protocol.PageCrashed, self._page_crashed)
        self._on(protocol.IframeCrashed, self._iframe_crashed)
        self._on(protocol.PageClosed, self._closed)
        self._on(protocol.WindowCrashed, self._window_crashed)
        self._on(protocol.WindowReloading, self._reloading)
        self._on(protocol.LoadFailed, self._load_failed)

    @property
    def settled(self) -> bool:
        """Whether every page that has been seen has its id."""
        return not self._identifying

    def current(self) -> Window | None:
        """The one switched to, else the oldest that is loaded and shown: a splash gives way by itself."""
        if self.chosen in self.open.values():
            return self.chosen
        return min(
            self.open.values(),
            key=lambda w: (w.url in ("", "about:blank"), not w.visible, _KIND_RANK[w.kind], w.id),
            default=None,
        )

    def get(self, window_id: int) -> Window:
        if window_id not in self.open:
            hint = f"Open now: {sorted(self.open) or 'none'}. See windows_list."
            raise ToolError("NOT_FOUND", "no_window", f"No window has windowId {window_id}.", hint)
        return self.open[window_id]

    def close_all(self, error: ToolError) -> None:
        for window in self.open.values():
            window.block(error)
        self.open = {}

    def _on(self, kind: type[_W], handler: Callable[[Window, _W], None]) -> None:
        def handle(event: _W) -> None:
            if window := self.open.get(event["windowId"]):
                handler(window, event)

        self._intake.on(kind, handle)

    def _unidentified(self, event: Message) -> None:
        self._identifying += 1
        self._intake.spawn(self._identify(event))

    async def _identify(self, event: Message) -> None:
        process, target_id, found = self._process(), event["targetId"], None
        with contextlib.suppress(ToolError):
            await self._intake.until(lambda: not process.agent_due or process.exit, 2)
            found = await process.main.call(protocol.identify(target_id))
        # Without the agent, or for a page that has already gone, the id is one of our own.
        window_id = (
            found["windowId"] if found else next(self._spare_ids) + (1000 if process.main.connected else 0)
        )
        if not (
            is_event(event, protocol.PageClosed) or process.exit or (found and found["kind"] == "devtools")
        ):
            window = self.open[window_id] = Window(process, window_id, target_id)
            window.kind = "webview" if event.get("webview") else "window"
            self._update([found] if found else [])
            self._note(window, {"t": event["t"]}, "opened")
        self._identifying -= 1
        self._intake.identify(target_id, window_id)

    def _update(self, states: list[protocol.PageState]) -> None:
        for state in states:
            if (window := self.open.get(state["windowId"])) and state["kind"] in _KIND_RANK:
                window.kind, window.visible = state["kind"], state["visible"]
                window.minimized = state.get("minimized", False)
                window.unmapped = state.get("unmapped", False)
                window.detached = state["kind"] == "view" and "ownerId" not in state
                self._intake.spawn(window.update_focus())

    def _attached(self, window: Window, event: protocol.PageAttached) -> None:
        window.session_id = event["sessionId"]
        window.reviving = False
        window.unblock("window_crashed")
        if event["url"] and not event["waiting"]:
            window.url = event["url"]

    def _navigated(self, window: Window, event: protocol.PageNavigated) -> None:
        if event.get("devtools"):
            del self.open[window.id]
            return
        window.url = event["url"]
        if not event.get("inPage"):
            window.stage = window.destination = ""
            self.documents += 1
        self._note(window, event, "navigated", url=shorten(window.url, 500))
        if window.crashed and window.session_id not in self._retired:
            self._retired.add(window.session_id)
            window.reviving = True
            self._intake.spawn(self._revive(window))

    def _leaving(self, window: Window, event: protocol.PageLeaving) -> None:
        window.destination = shorten(event["url"], 300)

    def _reloading(self, window: Window, _event: Event) -> None:
        window.reviving = window.crashed

    async def _revive(self, window: Window) -> None:
        # The old session alone hears the first scripts of the reload.
        await self._intake.until(lambda: window.stage == "load", 2)
        await window.retire_page()
        await window.process.relay.call(protocol.revive(window.target_id, window.session_id))

    def _loading(self, window: Window, event: protocol.PageLoading) -> None:
        if window.url:
            window.stage = event["stage"]

    def _page_crashed(self, window: Window, event: Event) -> None:
        # With the agent, main's own report follows, and has the reason.
        if not window.process.main.connected:
            self._crashed(window, event, "crashed")

    def _iframe_crashed(self, window: Window, event: Event) -> None:
        self._note(window, event, "frame_crashed", detail="the renderer of an iframe of another site is gone")

    def _window_crashed(self, window: Window, event: protocol.WindowCrashed) -> None:
        self._crashed(window, event, f"{event['reason']}, exit code {event['exitCode']}")

    def _crashed(self, window: Window, event: Event, why: str) -> None:
        self._note(window, event, "crashed", detail=why)
        window.reviving = False
        reload = f"electron.webContents.fromId({window.id}).reload()"
        hint = f"Other windows still work. Reload this one with eval_main `{reload}`, or call restart_app."
        error = f"The renderer of window {window.id} is gone ({why})."
        window.block(ToolError("ERROR", "window_crashed", error, hint, windowId=window.id))

    def _load_failed(self, window: Window, event: protocol.LoadFailed) -> None:
        self._note(window, event, "load_failed", url=shorten(event["url"], 500), detail=event["error"])

    def _closed(self, window: Window, event: Event) -> None:
        del self.open[window.id]
        self._note(window, event, "closed")
        hint = "Pick another from windows_list."
        window.block(ToolError("NOT_FOUND", "window_closed", f"Window {window.id} has closed.", hint))

    def _note(
        self, window: Window, cause: Event, event: str, url: str | None = None, detail: str | None = None
    ) -> None:
        self._intake.add(WindowRecord(t=cause["t"], window_id=window.id, event=event, url=url, detail=detail))
