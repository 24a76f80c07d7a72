"""What the agents and the controller say to each other about dialogs."""

from typing import Literal

from electroscope.core.model import Model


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
