"""What a page tells of an element's style."""

from electroscope.core.wire import page_command


@page_command("styles")
def styles(properties: list[str]) -> dict[str, str]: ...
