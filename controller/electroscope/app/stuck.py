"""Finds out what holds up a call that has passed its deadline."""

import asyncio

from electroscope.app.call import Call
from electroscope.app.window import Window, answers
from electroscope.core.errors import ToolError
from electroscope.core.records import IpcRecord
from electroscope.electron.protocol import cdp

PING_SECONDS = 0.5

_OVERDUE_HINT = "It may yet finish. If not, the next call to this window interrupts it, and goes on."


async def diagnose(call: Call, failure: ToolError) -> ToolError:
    """Name the process that is stuck, if one is."""
    if not call.session.running:
        return failure
    late = f"{call.tool} did not finish in {call.seconds * 1000:.0f} ms:"
    # CDP is served by main's own thread, so this also works without the agent.
    if not await answers(call.app.relay(cdp("Browser.getVersion")), PING_SECONDS):
        hint = "console_logs and timeline still work. Wait for it, or call restart_app or stop_app."
        return ToolError("TIMEOUT", "main_busy", f"{late} the main process is blocked.", hint)
    window = call.used_window
    if window and not window.url:
        hint = "See console_logs and network_requests for what it waits for."
        return ToolError("TIMEOUT", "not_loaded", f"{late} window {window.id} has loaded no document.", hint)
    if not window:
        return failure
    if await window.responds(PING_SECONDS):
        return await _diagnose_responding(window, late, failure, call.is_action)
    # Until its server answers, Chromium holds back every command for the page.
    if window.destination:
        window.overdue = False
        error = f"{late} window {window.id} is navigating, and {window.destination} has not answered."
        hint = f"Wait for it, or stop it with eval_main `electron.webContents.fromId({window.id}).stop()`."
        return ToolError("TIMEOUT", "not_loaded", error, hint)
    if message := _awaited_answer(call, window):
        error = f"{late} window {window.id} is blocked in sendSync({message.channel!r}), which has no answer."
        hint = "Its listener in main must set event.returnValue. If it never will, call restart_app."
        return ToolError("TIMEOUT", "window_busy", error, hint)
    error = f"{late} window {window.id} is busy in a script."
    hint = "Wait for it, or interrupt the script: eval_renderer does so when its timeoutMs runs out."
    if call.traits.stuck_script == "interrupt" and await window.free():
        error += " The script was interrupted."
        hint = "The page is usable again. Look for an endless loop, or raise timeoutMs."
    elif call.frees_page:
        window.overdue = True
        hint = _OVERDUE_HINT
    return ToolError("TIMEOUT", "window_busy", error, hint)


async def _diagnose_responding(window: Window, late: str, failure: ToolError, is_action: bool) -> ToolError:
    # A view that was never in a window has no size, so all of it is outside.
    if window.detached and is_action and failure.reason in ("timeout", "off_screen"):
        return window.in_no_window("TIMEOUT")
    if failure.reason != "timeout":
        return failure
    paused, frames = await asyncio.gather(window.is_paused(PING_SECONDS), window.stuck_iframes(PING_SECONDS))
    if paused and await window.responds(PING_SECONDS):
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
    call.app.intake.commit()
    for record in reversed(call.app.journal.read(["ipc"])):
        if isinstance(record, IpcRecord) and (record.window_id, record.direction) == (window.id, "to_main"):
            return record if record.type == "sendSync" and record.unanswered else None
    return None
