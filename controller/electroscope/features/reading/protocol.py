"""What a page tells of its elements."""

from pydantic import ConfigDict

from electroscope.core.model import Box, Model
from electroscope.core.wire import page_command


class Listed(Model):
    """The attributes that were asked for are fields too."""

    model_config = ConfigDict(extra="allow")

    tag: str
    id: str | None
    classes: str | None
    text: str
    box: Box


class Listing(Model):
    total: int
    elements: list[Listed]


class Rendered(Model):
    text: str
    hint: str | None = None


@page_command("rendered")
def rendered() -> Rendered: ...


@page_command("text")
def text() -> Rendered: ...


@page_command("attribute")
def attribute(name: str) -> str | None: ...


@page_command("value")
def value() -> str: ...


@page_command("list")
def list_matches(limit: int, attributes: list[str]) -> Listing: ...
