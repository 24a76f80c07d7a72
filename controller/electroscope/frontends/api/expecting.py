"""An assertion that waits."""

import time
from collections.abc import Callable

_POLL_SECONDS = 0.03


def expect(read: Callable[[], object], wanted: object, *, timeout_ms: float = 5000) -> None:
    """Call `read` until it returns `wanted`. Raises AssertionError, with the last value, when time is up."""
    __tracebackhide__ = True
    end = time.monotonic() + timeout_ms / 1000
    while (value := read()) != wanted:
        if time.monotonic() >= end:
            raise AssertionError(f"Expected {wanted!r}, but it was still {value!r} after {timeout_ms:g} ms.")
        time.sleep(_POLL_SECONDS)
