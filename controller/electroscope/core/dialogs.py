"""What the app put before its user outside its pages: dialogs, popup menus, notifications and links."""

from typing import Literal

from electroscope.core.model import Model
from electroscope.core.records import Kind, Record

State = Literal["open", "accepted", "dismissed", "reported"]


class DialogRecord(Record):
    kind: Kind = "dialog"
    type: str
    """A page's `alert`, `confirm`, `prompt` or `beforeunload`; a native `open`, `save`, `message` or `error`
    box; a context `menu`; a `notification`; the shell's `openExternal`, `openPath` or `showItemInFolder`."""
    message: str
    state: State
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


class Answer(Model):
    action: Literal["accept", "dismiss"]
    text: str | None = None
    button: str | None = None
    file_paths: list[str] | None = None
    checkbox: bool | None = None
    once: bool = True

    def accepts_page_dialog(self) -> bool | None:
        """None when it is meant for another kind of dialog."""
        if self.file_paths:
            return None
        if self.button is None:
            return self.action == "accept"
        return {"ok": True, "0": True, "cancel": False, "1": False}.get(self.button.lower())
