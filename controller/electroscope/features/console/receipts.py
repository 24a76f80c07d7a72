"""Pairs the two reports of a window's console line.

A line comes in full over CDP, and as a plain-text receipt from main's `console-message`. CDP loses the
last lines of a document that unloads or crashes, so a receipt that finds no line is rescued as one.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from electroscope.app.intake import Intake
from electroscope.features.console.protocol import ConsoleLine, Receipt

_RESCUE_SECONDS = 0.3
_BACKLOG_SECONDS = 3
_FORGET_SECONDS = 30
_CLOCK_SLACK_MS = 20
_KEPT = 30_000
_LOOK_AHEAD = 200


@dataclass(slots=True)
class _Half:
    """A line or a receipt that waits for the other."""

    event: Any
    arrived: float
    spent: bool
    """Nothing is lost if it is never matched: a line, or a receipt that has been rescued."""


def _same(line: dict[str, Any], receipt: Receipt) -> bool:
    text = receipt["text"]
    return (
        line["line"] in (None, receipt["line"])
        and receipt["t"] >= line["since"]
        and text.startswith(line["head"])
        and all(part in text for part in line["parts"])
    )


class Receipts:
    def __init__(self, intake: Intake, rescue: Callable[[Receipt], None]) -> None:
        self._intake = intake
        self._rescue = rescue
        self._lines: dict[int, deque[_Half]] = {}
        self._receipts: dict[int, deque[_Half]] = {}
        self._last_line = 0.0
        self._sweeping = False
        intake.on(Receipt, self._receipt)

    @property
    def waiting(self) -> int:
        """Roughly how many receipts may yet be rescued."""
        return sum(len(queue) for queue in self._receipts.values() if queue and not queue[-1].spent)

    def is_new(self, event: ConsoleLine) -> bool:
        """Take note of a line. False when its receipt has been rescued already."""
        self._last_line = time.monotonic()
        if not (window_id := event.get("windowId")):
            return True
        # Text that was cut may end in half a character.
        head, *parts = (text.rstrip("\ufffd") for text in (event.get("head", ""), *event.get("parts", ())))
        # A worker's error goes to its page first, and is stamped only once the page has passed it back.
        relayed = event["type"] == "pageerror" and event.get("context") == "worker"
        since = event["t"] - (_RESCUE_SECONDS * 1000 if relayed else _CLOCK_SLACK_MS)
        line = {"since": since, "line": event.get("line"), "head": head, "parts": parts}
        if receipt := _take(self._receipts.get(window_id), lambda other: _same(line, other)):
            # With nothing to tell it by, twice is better than never.
            return not receipt.spent or not (head or parts)
        self._wait(self._lines, window_id, _Half(line, self._last_line, spent=True))
        return True

    def _receipt(self, event: Receipt) -> None:
        if not _take(self._lines.get(event["windowId"]), lambda line: _same(line, event)):
            self._wait(self._receipts, event["windowId"], _Half(event, time.monotonic(), spent=False))

    def _wait(self, table: dict[int, deque[_Half]], window_id: int, half: _Half) -> None:
        table.setdefault(window_id, deque(maxlen=_KEPT)).append(half)
        if not self._sweeping:
            self._sweeping = True
            self._intake.spawn(self._sweep())

    async def _sweep(self) -> None:
        while self._lines or self._receipts:
            await asyncio.sleep(_RESCUE_SECONDS / 3)
            clock = time.monotonic()
            for queue in self._receipts.values():
                for half in queue:
                    # While CDP is still delivering a backlog, the line may yet come.
                    since = max(half.arrived, min(self._last_line, half.arrived + _BACKLOG_SECONDS))
                    if clock - since < _RESCUE_SECONDS:
                        break
                    if not half.spent:
                        half.spent = True
                        self._rescue(half.event)
            for table in (self._lines, self._receipts):
                for window_id, queue in list(table.items()):
                    while queue and clock - queue[0].arrived > _FORGET_SECONDS:
                        queue.popleft()
                    if not queue:
                        del table[window_id]
            self._intake.notify()
        self._sweeping = False


def _take(waiting: deque[_Half] | None, matches: Callable[[Any], bool]) -> _Half | None:
    """Both reports come in order, so the match is nearly always the first."""
    for index, half in enumerate(waiting or ()):
        if matches(half.event):
            assert waiting
            del waiting[index]
            # Those far ahead of a match will never have one, and would slow every search.
            while index > _LOOK_AHEAD and waiting[0].spent:
                waiting.popleft()
                index -= 1
            return half
    return None
