"""Getting windows and pages ready for a picture."""

from pydantic import Field

from electroscope.core.geometry import Point
from electroscope.core.model import Box, Model
from electroscope.core.wire import main_command, page_command


class PlacedView(Box):
    window_id: int


class Layout(Model):
    """Of the native window that a page is in, in its device-independent pixels."""

    views: list[PlacedView] = Field(default_factory=list)
    """Back to front."""
    page_id: int | None = None
    width: float = 0
    height: float = 0
    density: float = 1
    background: str = "#ffffff"
    stretches: bool = True
    """Whether Chromium can draw beyond the viewport."""
    awake: bool = False


@main_command("pictures.begin")
def keep_painting(window_id: int) -> Layout: ...


@main_command("pictures.end")
def stop_painting() -> None: ...


@main_command("pictures.last")
def last_picture(window_id: int) -> str | None:
    """A PNG, in base64."""


@page_command("painted")
def painted() -> None: ...


@page_command("scrollForTile")
def scroll_for_tile(x: float, y: float, lift: bool) -> Point: ...


@page_command("textInView")
def text_in_view() -> str | None: ...


@page_command("reveal")
def reveal() -> None: ...


class Sheet(Model):
    """The viewport, in CSS pixels."""

    width: float
    inner: float
    """The width without a scroll bar."""
    height: float
    ratio: float


@page_command("beforePrinting")
def before_printing() -> Sheet: ...


@page_command("afterPrinting")
def after_printing() -> None: ...


@main_command("pictures.print")
def print_page(window_id: int, width: float, height: float) -> str:
    """The first sheet as a PDF, in base64."""
