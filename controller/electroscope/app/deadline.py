"""Runs a tool's work so that it always ends, and says why when it did not finish."""

import asyncio
import contextlib
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

from playwright.async_api import Error

from electroscope.app.call import Call
from electroscope.app.element import translate
from electroscope.app.stuck import PING_SECONDS, diagnose
from electroscope.app.window import navigated_away
from electroscope.core.errors import ToolError

_T = TypeVar("_T")

# Playwright's own timeout comes first, since its call log says what it waited for.
_GRACE_SECONDS = 0.5
_OVERTAKEN_SECONDS = 0.2
_CLEANUP_SECONDS = 6
_SUSPECT = ("app_exited", "cdp_error", "playwright_error")


async def guarded(call: Call, work: Coroutine[Any, Any, _T]) -> _T:
    """Await `work` until the call's deadline or its interruption. Every failure comes as a ToolError."""
    task = asyncio.create_task(work)
    try:
        seconds = call.deadline + _GRACE_SECONDS - time.monotonic()
        ends: list[asyncio.Future[Any]] = [task, call.interrupted]
        await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if not task.done() and call.interrupted.done() and not call.is_action:
            # The news of a dialog, a closed window or an exit can overtake an answer given just before it.
            await asyncio.wait([task], timeout=_OVERTAKEN_SECONDS)
    finally:
        finished = task.done()
        if not finished:
            task.cancel()
            if call.frees_page and call.used_window and not call.interrupted.done():
                call.used_window.overdue = True
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
            # Its `finally` blocks release buttons and keys, but may themselves wait on a stuck page.
            await asyncio.wait([task], timeout=0.2 if call.used_window else _CLEANUP_SECONDS)
    if not finished:
        if call.interrupted.done():
            raise call.interrupted.result()
        error = f"{call.tool} did not finish in {call.seconds * 1000:.0f} ms."
        hint = "It may be waiting for a promise that never settles. Raise timeoutMs if it only needs longer."
        raise await diagnose(call, ToolError("TIMEOUT", "timeout", error, hint))
    try:
        return task.result()
    except Error as error:
        failure = call.used_element.explain(error) if call.used_element else translate(error)
        timed_out = time.monotonic() >= call.deadline - 0.05
    except ToolError as error:
        failure, timed_out = error, error.reason == "timeout"
    if navigated_away(failure):
        hint = "Call again; wait_for_selector waits for the new page."
        failure = ToolError("ERROR", "navigated", "The page navigated while the call ran.", hint)
    if failure.reason in (*_SUSPECT, "navigated") and call.watching:
        # The news of a crash, a closed window or an exit comes just after the error that it causes.
        await asyncio.wait([call.interrupted], timeout=3 if failure.reason == "app_exited" else 0.3)
    if call.interrupted.done():
        raise call.interrupted.result()
    if timed_out:
        failure = await diagnose(call, failure)
    if failure.reason == "no_match" and call.used_element:
        with contextlib.suppress(TimeoutError):
            for state in call.app.states.values():
                await asyncio.wait_for(state.explain_no_match(call.used_element), PING_SECONDS)
    raise failure
