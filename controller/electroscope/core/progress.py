"""What a long call is busy with, for a front end that can show it."""

from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Progress:
    message: str | None = None


current_progress: ContextVar[Progress | None] = ContextVar("current_progress", default=None)


def report_progress(message: str | None) -> None:
    if progress := current_progress.get():
        progress.message = message
