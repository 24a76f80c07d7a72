"""Runs a tool's work so that it always ends, and says why when it did not finish."""

import asyncio
import contextlib
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

from playwright.async_api import Error

from electroscope.app.call import Call
from electroscope.app.element import translate
from electroscope.app.window import Window, answers, navigated_away
from electroscope.core.errors import ToolError
from electroscope.core.ipc import IpcRecord
from electroscope.core.network import RequestRecord
from electroscope.core.text import shorten

_T = TypeVar("_T")

# Playwright's own timeout comes first, since its call log says what it waited for.
_GRACE_SECONDS = 0.5
_PING_SECONDS = 0.5
_OVERDUE_HINT = "It may yet finish. If not, the next call to this window interrupts it, and goes on."
_CLEANUP_SECONDS = 6
_SUSPECT = ("app_exited", "cdp_error", "playwright_error")


async def guarded(call: Call, work: Coroutine[Any, Any, _T], *, frees_page: bool = False) -> _T:
    """Await `work` until the call's deadline or its interruption. Every failure comes as a ToolError.

    With `frees_page`, a script that has the page stuck by then does not keep it so.
    """
    task = asyncio.create_task(work)
    try:
        seconds = call.deadline + _GRACE_SECONDS - time.monotonic()
        ends: list[asyncio.Future[Any]] = [task, call.interrupted]
        await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        finished = task.done()
        if not finished:
            task.cancel()
            if frees_page and call.used_window and not call.interrupted.done():
                call.used_window.overdue = True
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
            # Its `finally` blocks release buttons and keys, but may themselves wait on a stuck page.
            await asyncio.wait([task], timeout=0.2 if call.used_window else _CLEANUP_SECONDS)
    if not finished:
        if call.interrupted.done():
            raise call.interrupted.result()
        error = f"{call.tool} did not finish in {call.seconds * 1000:.0f} ms."
        hint = "It may be waiting for a promise that never settles. Raise timeoutMs if it only needs longer."
        raise await _diagnose(call, ToolError("TIMEOUT", "timeout", error, hint), frees_page)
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
        failure = await _diagnose(call, failure, frees_page)
    if failure.reason == "no_match" and call.used_element and call.used_element.label.startswith('"react='):
        # This raises no_react on a page that has none.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(call.used_element.window.run("react.find", {"named": None}), _PING_SECONDS)
    raise failure


async def _diagnose(call: Call, failure: ToolError, frees_page: bool) -> ToolError:
    """Name the process that is stuck, if one is."""
    if not call.session.running:
        return failure
    late = f"{call.tool} did not finish in {call.seconds * 1000:.0f} ms:"
    # CDP is served by main's own thread, so this also works without the agent.
    if not await answers(call.app.relay("cdp", {"method": "Browser.getVersion"}), _PING_SECONDS):
        hint = "console_logs and timeline still work. Wait for it, or call restart_app or stop_app."
        return ToolError("TIMEOUT", "main_busy", f"{late} the main process is blocked.", hint)
    window = call.used_window
    if window and not window.url:
        hint = "See console_logs and network_requests for what it waits for."
        return ToolError("TIMEOUT", "not_loaded", f"{late} window {window.id} has loaded no document.", hint)
    if not window:
        return failure
    if await window.responds(_PING_SECONDS):
        return await _diagnose_responding(window, late, failure, call.is_action)
    if request := _awaited_document(call, window):
        window.overdue = False
        error = f"{late} window {window.id} is navigating, and {shorten(request.url, 300)} has not answered."
        hint = f"Wait for it, or stop it with eval_main `electron.webContents.fromId({window.id}).stop()`."
        return ToolError("TIMEOUT", "not_loaded", error, hint)
    if message := _awaited_answer(call, window):
        error = f"{late} window {window.id} is blocked in sendSync({message.channel!r}), which has no answer."
        hint = "Its listener in main must set event.returnValue. If it never will, call restart_app."
        return ToolError("TIMEOUT", "window_busy", error, hint)
    error = f"{late} window {window.id} is busy in a script."
    hint = "Wait for it, or interrupt the script: eval_renderer does so when its timeoutMs runs out."
    if call.tool == "eval_renderer" and await window.free():
        error += " The script was interrupted."
        hint = "The page is usable again. Look for an endless loop, or raise timeoutMs."
    elif frees_page:
        window.overdue = True
        hint = _OVERDUE_HINT
    return ToolError("TIMEOUT", "window_busy", error, hint)


async def _diagnose_responding(window: Window, late: str, failure: ToolError, is_action: bool) -> ToolError:
    if failure.reason != "timeout":
        return failure
    if window.detached and is_action:
        return window.in_no_window("TIMEOUT")
    paused, frames = await asyncio.gather(window.is_paused(_PING_SECONDS), window.stuck_frames(_PING_SECONDS))
    if paused and await window.responds(_PING_SECONDS):
        hint = "Resume it in DevTools, or close them: webContents.closeDevTools() in eval_main."
        return ToolError(
            "TIMEOUT", "window_paused", f"{late} window {window.id} is paused in a debugger.", hint
        )
    if frames:
        window.overdue = True
        error = f"{late} an iframe of window {window.id} is busy in a script."
        return ToolError("TIMEOUT", "window_busy", error, _OVERDUE_HINT)
    return failure


def _awaited_answer(call: Call, window: Window) -> IpcRecord | None:
    """A sendSync is the last that its page sends until it is answered."""
    for record in reversed(call.app.journal.read(["ipc"])):
        if isinstance(record, IpcRecord) and (record.window_id, record.direction) == (window.id, "to_main"):
            return record if record.type == "sendSync" and record.unanswered else None
    return None


def _awaited_document(call: Call, window: Window) -> RequestRecord | None:
    """Until a navigation's server answers, Chromium holds back every command for the page."""
    call.app.intake.commit()
    for record in reversed(call.app.journal.read(["network"])):
        if isinstance(record, RequestRecord) and (record.window_id, record.resource_type) == (
            window.id,
            "document",
        ):
            return record if record.status is None and record.error is None else None
    return None
