"""Assertions that wait."""

import re
import time
from collections.abc import Callable, Sequence
from typing import TypeVar
from unittest.mock import ANY
from urllib.parse import urlsplit

from electroscope.core.records import IpcRecord, Record, RequestRecord
from electroscope.core.text import shorten
from electroscope.frontends.api.apps import App

_R = TypeVar("_R", bound=Record)
_POLL_SECONDS = 0.03


class _Outcome(str):
    """Other than an answer."""

    __slots__ = ()


_FAILED, _UNANSWERED = _Outcome("a failure"), _Outcome("no answer")


def expect(read: Callable[[], object], wanted: object, *, timeout_ms: float = 5000) -> None:
    """Call `read` until it returns `wanted`. Raises AssertionError, with the last value, when time is up."""
    __tracebackhide__ = True
    end = time.monotonic() + timeout_ms / 1000
    while (value := read()) != wanted:
        if time.monotonic() >= end:
            raise AssertionError(f"Expected {wanted!r}, but it was still {value!r} after {timeout_ms:g} ms.")
        time.sleep(_POLL_SECONDS)


def expect_request(
    app: App,
    method: str,
    path: str,
    *,
    status: int | None = None,
    fails: bool = False,
    timeout_ms: float = 5000,
) -> None:
    """Wait for the answer to a request made since the last action began. `path` has no query, and `*` is any
    one part of it. With `fails`, the request must break off on the way."""
    __tracebackhide__ = True
    pattern = re.compile("[^/]*".join(map(re.escape, path.split("*"))))

    def read(since: int) -> tuple[list[RequestRecord], int]:
        page = app.network_requests(since=since, method=method, url=max(path.split("*"), key=len).rstrip("/"))
        return page.requests, page.cursor

    def outcomes() -> list[object]:
        rows = [row for row in _since_action(app, read) if pattern.fullmatch(urlsplit(row.url).path or "/")]
        return [row.status or (_FAILED if row.error else _UNANSWERED) for row in rows]

    _expect_among(outcomes, _FAILED if fails else status or ANY, f"{method} {path}", timeout_ms)


def expect_ipc(
    app: App, channel: str, *, result: object = ANY, fails: bool = False, timeout_ms: float = 5000
) -> None:
    """Wait for main's answer to an `invoke` or `sendSync` made since the last action began."""
    __tracebackhide__ = True

    def read(since: int) -> tuple[Sequence[IpcRecord], int]:
        page = app.ipc_messages(since=since, channel=channel)
        return page.messages, page.cursor

    def outcomes() -> list[object]:
        return [
            _FAILED if row.error is not None else _UNANSWERED if row.unanswered else row.result
            for row in _since_action(app, read)
            if row.channel == channel and row.type in ("invoke", "sendSync")
        ]

    _expect_among(outcomes, _FAILED if fails else result, channel, timeout_ms)


def _since_action(app: App, read: Callable[[int], tuple[Sequence[_R], int]]) -> list[_R]:
    since = max((action.seq for action in app.timeline(kinds=["action"], limit=1).events), default=0)
    found: list[_R] = []
    while True:
        rows, since = read(since)
        if not rows:
            return found
        found += rows


def _expect_among(read: Callable[[], list[object]], wanted: object, what: str, timeout_ms: float) -> None:
    __tracebackhide__ = True
    end = time.monotonic() + timeout_ms / 1000
    while True:
        seen = read()
        if any(one is wanted if isinstance(one, _Outcome) else one == wanted for one in seen):
            return
        if time.monotonic() >= end:
            had = f"it gave {shorten(repr(seen), 2000)}" if seen else "it was not sent"
            raise AssertionError(f"Expected {what} to give {wanted!r}, but after {timeout_ms:g} ms {had}.")
        time.sleep(_POLL_SECONDS)
