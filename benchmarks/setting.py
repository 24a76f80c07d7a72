"""What every part shares: the apps, how Electron is started, and the run's options."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

HERE = Path(__file__).parent
T = TypeVar("T")


@dataclass(frozen=True)
class App:
    folder: Path
    ready_selector: str


NOTES = App(HERE.parent / "fixtures" / "notes", "#note-3")
LOAD = App(HERE / "load-app", "#loaded")


@dataclass(frozen=True)
class Options:
    peers: Sequence[str]
    rounds: int
    scale: float

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def interleaved(self, contenders: Sequence[T]) -> Iterator[T]:
        """Give each contender a turn in each round. The order rotates, so that drift favours none."""
        for round_number in range(self.rounds):
            first = round_number % len(contenders)
            yield from (*contenders[first:], *contenders[:first])


def electron_binary() -> str:
    return os.environ["ELECTRON_BINARY"]


def electron_flags(scratch: Path) -> list[str]:
    """The same for every contender: no GPU, no network but loopback, and a new profile."""
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        f"--user-data-dir={scratch / 'profile'}",
        *(["--no-sandbox"] if as_root else []),
    ]
