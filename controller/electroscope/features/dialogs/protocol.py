"""Dialogs, as main and the supervisor report them, and their answers."""

from typing import Literal, NotRequired, TypedDict

from electroscope.core.model import Model
from electroscope.core.records import DialogState
from electroscope.core.wire import (
    Event,
    PageEvent,
    WindowEvent,
    event,
    main_command,
    page_command,
    relay_command,
)


class Answer(Model):
    action: Literal["accept", "dismiss"]
    text: str | None = None
    button: str | None = None
    file_paths: list[str] | None = None
    checkbox: bool | None = None
    once: bool = True

    def accepts_page_dialog(self, label: str = "ok") -> bool | None:
        """None when it is meant for another kind of dialog. `label` is that of the button that accepts."""
        if self.file_paths:
            return None
        if self.button is None:
            return self.action == "accept"
        return {label: True, "0": True, "cancel": False, "1": False}.get(self.button.lower())


class Outcome(TypedDict, total=False):
    button: str
    filePaths: list[str]


class Shown(Event, Outcome, total=False):
    targetId: str
    windowId: int
    title: str
    detail: str
    buttons: list[str]
    defaultPath: str


@event("dialog")
class DialogShown(Shown):
    type: str
    message: str
    state: DialogState
    id: NotRequired[int]
    """Of one that is held open in main."""
    onScreen: NotRequired[bool]
    unanswered: NotRequired[bool]
    """It could not wait for an answer."""


@event("dialog.closed")
class DialogClosed(Event, Outcome):
    id: int
    state: DialogState


@event("dialog.disarmed")
class Disarmed(Event): ...


@event("dialog.pages_served")
class MainServesPages(Event): ...


@event("dialog.leave")
class LeaveWanted(WindowEvent): ...


@event("menu.opened")
class MenuOpened(Shown):
    message: str


@event("menu.closed")
class MenuClosed(Event, Outcome):
    state: DialogState


class Leaving(TypedDict):
    by: Literal["address", "reload", "form", "close"]
    url: str


@event("page.dialog")
class PageDialog(PageEvent):
    sessionId: str
    type: str
    message: str
    attempt: NotRequired[Leaving]
    """What a `beforeunload` holds up."""


@event("page.dialog_closed")
class PageDialogClosed(PageEvent):
    accepted: bool


@event("page.dialog_answered")
class ListenerAnswered(PageEvent):
    """By a listener on one of Playwright's pages."""

    type: str
    accept: bool
    text: NotRequired[str]


@event("download.began")
class DownloadBegan(WindowEvent):
    guid: str
    url: str
    filename: str


@event("download.ended")
class DownloadEnded(Event):
    guid: str
    saved: bool


@event("page.chooser")
class FileChooser(PageEvent):
    sessionId: str
    several: bool
    backendNodeId: NotRequired[int]


@event("page.print")
class PagePrints(PageEvent):
    sessionId: str
    contextId: int
    message: str


@main_command("dialogs.arm")
def arm(answer: Answer | None) -> None: ...


@main_command("dialogs.answer")
def answer_dialog(id: int, answer: Answer) -> None: ...


@main_command("dialogs.forget")
def forget_box(message: str) -> bool:
    """A page's dialog was answered over CDP. Returns whether main had kept its box from showing."""


@page_command("dropBox")
def drop_box() -> None:
    """Takes Electron's own box off the screen."""


@relay_command("print.end")
def end_print(session_id: str, context_id: int) -> None:
    """In the frame that called `print()`."""


@page_command("print.end")
def fire_afterprint() -> None: ...


@page_command("print.hold")
def hold_prints(held: bool) -> None:
    """Otherwise `print()` shows the real box."""


@page_command("leaveAgain")
def leave_again(by: str) -> bool:
    """Repeats the page's `close()`, or the posting of its form. False if that form has gone."""


@main_command("dialogs.shareDownloads")
def share_downloads(folder: str) -> None:
    """From now on each download is told of, and its file is put in this folder too."""


@relay_command("download.began")
def tell_download_began(target_id: str, guid: str, url: str, filename: str) -> None: ...


@relay_command("download.ended")
def tell_download_ended(guid: str, saved: bool) -> None: ...
