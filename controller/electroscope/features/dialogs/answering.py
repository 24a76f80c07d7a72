"""The app's dialogs: which are open, what is armed for the next, and who carries an answer to each."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from electroscope.app.protocol import PageClosed, PageCrashed, PageNavigated
from electroscope.app.sources import without_our_frames
from electroscope.app.state import FeatureState
from electroscope.app.window import Window
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.records import ActionRecord, DialogRecord, DialogState
from electroscope.core.text import shorten
from electroscope.core.wire import PageEvent
from electroscope.electron.protocol import cdp
from electroscope.features.dialogs import protocol
from electroscope.features.dialogs.protocol import Answer

_T = TypeVar("_T")

_AWAITED = ("open", "save", "message", "print")
# Code that opens a box without awaiting it has returned by then.
_AWAIT_SECONDS = 0.5
_HOLDS_PAGE = ("alert", "confirm", "prompt")
_TEXT_CHARS = 2000
_HINTS = {
    "open": "Answer it with dialog_handler: filePaths, or action dismiss.",
    "save": "Answer it with dialog_handler: filePaths, or action dismiss.",
    "message": "Answer it with dialog_handler: button, or action.",
    "beforeunload": "The page stays for now. To leave it, call dialog_handler next.",
    "menu": "Pick an item with menu_click, or press Escape.",
}
_ANSWER_HINT = "Answer it with dialog_handler: action accept or dismiss."
_ON_SCREEN = "It is on the screen, as for a user. Answer it there, with the cua tools."
_TOO_LATE = "It cannot wait for an answer, so it was cancelled. Arm one with dialog_handler, then act again."
_STILL_THERE = "The page is still there. Do again what made it leave: this time it will go."
_UNLOAD_WITHOUT_AGENT = "Electron decides this in its main process, where no agent runs."

_Key = tuple[Literal["main", "menu", "page", "chooser", "print"], int]


@dataclass
class _Open:
    record: DialogRecord
    answer: Callable[[Answer], Awaitable[object]] | None


class Dialogs(FeatureState):
    def __init__(self, app: Any) -> None:
        super().__init__(app)
        self.armed: Answer | None = None
        self._open: dict[_Key, _Open] = {}
        self._main_serves_pages = False
        self._cancelled: dict[int, protocol.Leaving | None] = {}
        on = self.app.intake.on
        on(protocol.DialogShown, self._from_main)
        on(protocol.DialogClosed, self._closed_in_main)
        on(protocol.Disarmed, lambda _: setattr(self, "armed", None))
        on(protocol.MainServesPages, lambda _: setattr(self, "_main_serves_pages", True))
        on(protocol.LeaveWanted, self._leave)
        on(protocol.MenuOpened, self._menu_opened)
        on(
            protocol.MenuClosed,
            lambda event: self._close(("menu", 0), event["state"], button=event.get("button")),
        )
        on(protocol.PageDialog, self._from_page)
        on(protocol.PageDialogClosed, self._closed_in_page)
        on(protocol.FileChooser, self._chooser)
        on(protocol.PagePrints, self._print)
        for kind in (PageClosed, PageCrashed, PageNavigated):
            on(kind, self._page_gone)

    async def connected(self) -> None:
        for key in list(self._open):
            self._close(key, "dismissed")
        if self.armed:
            await self.arm(self.armed)

    def in_force(self) -> list[str]:
        if not (armed := self.armed):
            return []
        given = ", ".join(armed.file_paths or ()) or armed.button or armed.action
        return [f"dialog_handler {shorten(given, 200)}: {'the next' if armed.once else 'every'} dialog"]

    async def arm(self, answer: Answer | None) -> None:
        self.armed = answer
        if self.app.has_agent and not self.app.blind_spots.in_main("dialogs"):
            await self.app.main(protocol.arm(answer))

    async def answer(self, answer: Answer, window: Window | None, tool: str | None) -> DialogRecord | None:
        """Answer the newest open dialog, of one window or of any. None if there is none. `tool` is the one
        that answers, and None for a listener, which does so at once."""
        for dialog in reversed(list(self._open.values())):
            if not dialog.answer or (window and dialog.record.window_id not in (window.id, None)):
                continue
            if not (tool and self._passed_by(dialog.record, tool)):
                await dialog.answer(answer)
                return dialog.record
            await dialog.answer(Answer(action="dismiss"))
        return None

    def is_open(self, window: Window, kind: str) -> bool:
        return any(
            one.record.window_id == window.id and one.record.type == kind for one in self._open.values()
        )

    async def unless_asked(self, work: Awaitable[_T]) -> _T:
        """Await the caller's code, but fail with `dialog_open` if it waits on a native box that it opened."""
        before = set(self._open)

        def asked() -> DialogRecord | None:
            opened = (dialog.record for key, dialog in self._open.items() if key not in before)
            return next((record for record in opened if record.type in _AWAITED), None)

        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self.app.intake.notify())
        try:
            while not task.done():
                await self.app.intake.until(lambda: task.done() or asked())
                if not task.done():
                    await asyncio.wait([task], timeout=_AWAIT_SECONDS)
                if not task.done() and (record := asked()):
                    error = f"The code goes on once its {record.type} dialog is answered: {record.message!r}."
                    hint = f"{record.hint} To get the code's result, arm the answer first."
                    raise ToolError("ERROR", "dialog_open", error, hint, dialog=record.to_json())
            return task.result()
        finally:
            task.cancel()

    def _passed_by(self, record: DialogRecord, answering_tool: str) -> bool:
        """A page that asked to stay is usable. Whoever has gone on working in it has chosen to stay."""
        return record.type == "beforeunload" and any(
            isinstance(action, ActionRecord) and action.t > record.t and action.tool != answering_tool
            for action in self.app.journal.read(["action"])
        )

    def _add(
        self,
        event: Mapping[str, Any],
        key: _Key | None = None,
        answer: Callable[[Answer], Awaitable[object]] | None = None,
    ) -> DialogRecord:
        """With a key, the dialog is open."""
        fields = filter(event.get, ("message", "title", "detail"))
        texts = {name: shorten(without_our_frames(event[name]), _TEXT_CHARS) for name in fields}
        record = DialogRecord.model_validate({"message": "", "state": "open", **event, **texts})
        if event.get("unanswered"):
            record.hint = _TOO_LATE
        self.app.intake.add(record)
        if key:
            self._close(key, "dismissed")
            self._open[key] = _Open(record, answer)
            record.hint = _ON_SCREEN if event.get("onScreen") else _HINTS.get(record.type, _ANSWER_HINT)
            self._hold(record)
        return record

    def _close(
        self, key: _Key, state: DialogState, button: str | None = None, paths: list[str] | None = None
    ) -> None:
        if dialog := self._open.pop(key, None):
            record = dialog.record
            record.state, record.button, record.file_paths, record.hint = state, button, paths, None
            if window := self._held_by(record):
                window.unblock("dialog_open")
            self.app.intake.notify()

    def _hold(self, record: DialogRecord) -> None:
        if window := self._held_by(record):
            error = f"A {record.type} dialog holds window {window.id}: {shorten(record.message, 200)!r}."
            window.block(
                ToolError("ERROR", "dialog_open", error, record.hint or _ANSWER_HINT, windowId=window.id)
            )

    def _held_by(self, record: DialogRecord) -> Window | None:
        return self.app.windows.open.get(record.window_id or 0) if record.type in _HOLDS_PAGE else None

    def _menu_opened(self, event: protocol.MenuOpened) -> None:
        self._add({**event, "type": "menu"}, ("menu", 0))

    def _from_main(self, event: protocol.DialogShown) -> None:
        def answer(given: Answer) -> Awaitable[object]:
            if event.get("onScreen"):
                raise ToolError("ERROR", "dialog_on_screen", "The open dialog is a real box.", _ON_SCREEN)
            return self.app.main(protocol.answer_dialog(event["id"], given))

        self._add(event, ("main", event["id"]) if "id" in event else None, answer)

    def _closed_in_main(self, event: protocol.DialogClosed) -> None:
        self._close(("main", event["id"]), event["state"], event.get("button"), event.get("filePaths"))

    def _leave(self, event: protocol.LeaveWanted) -> None:
        if window := self.app.windows.open.get(event["windowId"]):
            self.app.intake.spawn(self._leave_again(window, self._cancelled.pop(window.id, None)))

    async def _leave_again(self, window: Window, attempt: protocol.Leaving | None) -> None:
        """Repeat what beforeunload cancelled."""
        if attempt and attempt["by"] == "address":
            await window.cdp("Page.navigate", {"url": attempt["url"]})
        elif attempt and attempt["by"] == "reload":
            await window.cdp("Page.reload")
        elif not attempt or not await window.run(protocol.leave_again(attempt["by"])):
            for record in reversed(self.app.journal.read(["dialog"])):
                if isinstance(record, DialogRecord) and record.window_id == window.id:
                    record.hint = _STILL_THERE
                    break

    def _page_gone(self, event: PageEvent) -> None:
        if not event.get("inPage"):
            self._close(("page", event["windowId"]), "dismissed")
            self._close(("chooser", event["windowId"]), "dismissed")
            self._close(("print", event["windowId"]), "dismissed")

    def _take_armed(self, fits: Callable[[Answer], bool]) -> Answer | None:
        armed = self.armed
        if not armed or not fits(armed):
            return None
        if armed.once:
            self.armed = None
            self.app.intake.spawn(self.arm(None))
        return armed

    def _cdp(
        self, event: protocol.PageDialog | protocol.FileChooser, method: str, params: dict[str, Any]
    ) -> Awaitable[Any]:
        return self.app.relay(cdp(method, params, event["sessionId"]))

    def _from_page(self, event: protocol.PageDialog) -> None:
        window_id = event["windowId"]
        if event["type"] == "beforeunload":
            self._cancelled[window_id] = event.get("attempt")
            if not self.app.has_agent:
                self._add(event, ("page", window_id))
            return
        if self.app.has_agent and self._main_serves_pages:
            # Main may have told of it before the window had its id.
            held = [d.record for d in self._open.values() if d.record.window_id == window_id]
            for record in held:
                self._hold(record)
            return

        async def answer(given: Answer) -> None:
            if (accept := given.accepts_page_dialog()) is None:
                hint = f"It is still open. {_ANSWER_HINT}"
                raise bad_argument(f"That does not answer this {event['type']} dialog.", hint, "unfit_answer")
            await self._cdp(
                event, "Page.handleJavaScriptDialog", {"accept": accept, "promptText": given.text or ""}
            )
            # The page may have opened its next dialog by now.
            if (held := self._open.get(("page", window_id))) and held.answer is answer:
                self._close(("page", window_id), "accepted" if accept else "dismissed")
            if window := self.app.windows.open.get(window_id):
                self.app.intake.spawn(self._drop_box(window, event["message"]))

        armed = self._take_armed(lambda given: given.accepts_page_dialog() is not None)
        if event["type"] == "alert":
            armed = Answer(action="accept")
        if armed:
            self._add({**event, "state": "accepted" if armed.accepts_page_dialog() else "dismissed"})
            self.app.intake.spawn(answer(armed))
        else:
            self._add(event, ("page", window_id), answer)

    def _closed_in_page(self, event: protocol.PageDialogClosed) -> None:
        key: _Key = ("page", event["windowId"])
        dialog = self._open.get(key)
        self._close(key, "accepted" if event["accepted"] else "dismissed")
        if dialog and dialog.record.type == "beforeunload":
            dialog.record.hint = _UNLOAD_WITHOUT_AGENT

    def _chooser(self, event: protocol.FileChooser) -> None:
        """A file input's box comes from Chromium, not from Electron's `dialog`."""
        key: _Key = ("chooser", event["windowId"])
        box = {**event, "type": "open", "message": "Choose a file for the page"}
        if not event.get("backendNodeId"):
            self._add(
                {**box, "state": "dismissed", "hint": "A File System Access picker cannot be answered."}
            )
            return

        def fits(given: Answer) -> bool:
            count = len(given.file_paths or ())
            return not given.button and (
                given.action == "dismiss" or count == 1 or (count > 1 and event["several"])
            )

        async def answer(given: Answer) -> None:
            if not fits(given):
                many = "one path or more" if event["several"] else "one path"
                hint = f'It is still open. Give filePaths with {many}; action: "dismiss" cancels it.'
                raise bad_argument("That does not answer the open file dialog.", hint, "unfit_answer")
            paths = given.file_paths if given.action == "accept" else None
            self._close(key, "accepted" if paths else "dismissed", paths=paths)
            if paths:
                await self._cdp(
                    event, "DOM.setFileInputFiles", {"files": paths, "backendNodeId": event["backendNodeId"]}
                )

        self._add(box, key, answer)
        if armed := self._take_armed(fits):
            self.app.intake.spawn(answer(armed))

    def _print(self, event: protocol.PagePrints) -> None:
        key: _Key = ("print", event["windowId"])

        def fits(given: Answer) -> bool:
            return given.accepts_page_dialog("print") is not None

        async def answer(given: Answer) -> None:
            if not fits(given):
                hint = f"It is still open. {_ANSWER_HINT}"
                raise bad_argument("That does not answer the open print dialog.", hint, "unfit_answer")
            self._close(key, "accepted" if given.accepts_page_dialog("print") else "dismissed")
            await self.app.relay(protocol.end_print(event["sessionId"], event["contextId"]))

        self._add({**event, "type": "print", "buttons": ["Print", "Cancel"]}, key, answer)
        if armed := self._take_armed(fits):
            self.app.intake.spawn(answer(armed))

    async def _drop_box(self, window: Window, message: str) -> None:
        """Take Electron's own box off the screen, unless main has kept it from showing."""
        withheld = False
        with contextlib.suppress(ToolError):
            withheld = await self.app.main(protocol.forget_box(message))
        with contextlib.suppress(ToolError):
            if not withheld:
                await window.run(protocol.drop_box())
