"""Listing and arranging native windows."""

from typing import Literal

from electroscope.core.model import Box, Model
from electroscope.core.wire import main_command


class PageRow(Model):
    window_id: int | None
    """Null for a BaseWindow, which shows only its views."""
    title: str
    url: str
    visible: bool
    current: bool | None = None
    crashed: bool | None = None


class NativeRow(PageRow):
    id: int
    """Electron's id of the native window."""
    focused: bool
    minimized: bool
    maximized: bool
    destroyed: bool
    bounds: Box | None = None


class ViewRow(PageRow):
    kind: str
    owner_id: int | None = None
    """The `id` of the window that it is in."""


class Listed(Model):
    windows: list[NativeRow]
    views: list[ViewRow]


State = Literal["normal", "maximized", "minimized", "fullscreen", "hidden"]


class Arranged(Model):
    bounds: Box
    state: State
    zoom: float
    focused: bool
    content: Box | None
    """None for a view."""
    minimum: list[int]
    maximum: list[int]
    resizable: bool
    wayland: bool


@main_command("windows.list")
def list_windows() -> Listed: ...


@main_command("windows.focus")
def focus(window_id: int) -> None: ...


@main_command("windows.arrange")
def arrange(
    window_id: int, bounds: dict[str, int], state: State | None, zoom: float | None, focus: bool
) -> Arranged: ...
