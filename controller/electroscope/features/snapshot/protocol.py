"""The page's side of a snapshot."""

from electroscope.core.model import Model
from electroscope.core.wire import (
    page_command,
)
from electroscope.features.snapshot.rows import Row


class Outline(Model):
    rows: list[Row]
    next: int
    """The first ref that is still free."""


@page_command("snapshot")
def snapshot(next: int, boxes: bool) -> Outline: ...
