"""What a page tells of an element's style."""

from typing_extensions import TypedDict

from electroscope.core.wire import page_command


class Longhand(TypedDict):
    name: str
    aliases: list[str]
    """The properties that set it on this element, such as `margin` and `margin-inline-start`."""
    animated: bool


class Subject(TypedDict):
    longhands: dict[str, list[Longhand]]
    """By the property that was asked for."""
    ancestors: list[str]
    """Those that it inherits from, nearest first."""


@page_command("styles")
def styles(properties: list[str]) -> dict[str, str]: ...


@page_command("styles.subject")
def subject(properties: list[str], key: str) -> Subject:
    """Also keeps the element under `key`, until the `styleSubject` selector is asked for it."""
