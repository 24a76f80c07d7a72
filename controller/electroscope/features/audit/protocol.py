"""How the app is set up, as far as its security depends on that."""

from typing import Any

from electroscope.core.model import Model
from electroscope.core.wire import main_command, page_command


class ContentsSetup(Model):
    preferences: dict[str, Any] | None = None
    """Absent if this Electron does not tell."""
    guards_navigation: bool
    guards_webviews: bool
    guards_opening: bool | None = None
    """This and the next are absent if the agent came too late to know."""
    guards_permissions: bool | None = None


class AppSetup(Model):
    contents: dict[str, ContentsSetup]
    """By window id."""
    switches: list[str]
    executable: str
    packaged: bool


@main_command("audit.setup")
def app_setup(switches: list[str]) -> AppSetup:
    """Of these `switches`, it names those that are on."""


@page_command("audit.exposed")
def exposed_ipc() -> list[str]:
    """The page's globals that are Electron's `ipcRenderer`, or pass for it."""
