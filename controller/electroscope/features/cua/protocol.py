"""Aiming the cua tools at a place in a page, and reading what can prove their effect."""

from typing import Literal

from pydantic import Field

from electroscope.core.geometry import Point, Rect
from electroscope.core.model import Model
from electroscope.core.wire import (
    main_command,
    page_command,
)
from electroscope.features.cua.rules.verdict import FrameState


class OwnWindow(Model):
    page_id: int
    native_id: int | None = None
    title: str
    bounds: Rect
    """In physical pixels."""
    visible: bool = True
    minimized: bool = False
    focused: bool = False


class OwnWindows(Model):
    name: str = ""
    windows: list[OwnWindow] = Field(default_factory=list)


class Guest(Model):
    id: int
    url: str
    box: Rect


class Option(Model):
    label: str
    value: str


class Control(Model):
    name: str
    locked: bool
    kind: Literal["toggle", "select", "file", "text"] | None
    value: str = ""
    type: str | None = None
    options: list[Option] = Field(default_factory=list)


@main_command("desktop.windows")
def own_windows() -> OwnWindows: ...


@main_command("desktop.raise")
def raise_window(window_id: int) -> None: ...


@main_command("desktop.showNative")
def show_native(on: bool) -> None: ...


@main_command("desktop.openUrl")
def open_url(url: str) -> bool:
    """Returns whether the app listens for links."""


@page_command("cua.place")
def own_window(page_id: int) -> OwnWindow:
    """By the page's own word, for an app with no agent in main."""


@page_command("cua.aim")
def aim(press: bool) -> Point:
    """Where the pointer meets the element, which is scrolled into view if need be."""


@page_command("cua.nativeAt")
def native_at(x: float, y: float) -> Literal["region", "select", "picker", "file"] | None: ...


@page_command("cua.guests")
def guests() -> list[Guest]: ...


@page_command("cua.guestAt")
def is_guest_at(x: float, y: float) -> bool: ...


@page_command("cua.state")
def frame_state() -> FrameState: ...


@page_command("cua.focus")
def focus() -> bool: ...


@page_command("cua.control")
def control() -> Control: ...


@page_command("cua.toggle")
def toggle() -> None: ...


@page_command("cua.scrollArea")
def scroll_area(vertical: bool, point: Point | None) -> Rect: ...


@page_command("cua.wheel")
def wheel(point: Point, dx: float, dy: float) -> None: ...


@page_command("cua.offset")
def scroll_offset(point: Point) -> float:
    """It changes when anything around the point scrolls."""
