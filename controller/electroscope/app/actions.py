"""Runs an action: in turn, on the record, and with its effects."""

from collections.abc import Callable, Coroutine
from typing import Any

from electroscope.app.call import Call
from electroscope.app.faults import guarded
from electroscope.capture.intake import now
from electroscope.core.effects import ActionResult
from electroscope.core.errors import ToolError
from electroscope.core.records import ActionRecord


async def perform(
    call: Call, act: Callable[[], Coroutine[Any, Any, ActionResult]], result_type: type[ActionResult]
) -> ActionResult:
    """The caller holds the input lock."""
    record = ActionRecord(t=now(), tool=call.tool, args=call.args.model_dump(mode="json", exclude_unset=True))
    call.app.intake.add(record)
    try:
        return await guarded(call, act(), frees_page=True)
    except ToolError as error:
        if error.reason in ("dialog_open", "window_closed", "app_exited") and call.interrupted.done():
            return result_type.model_construct()
        record.error = error.error
        raise
    finally:
        record.window_id = call.used_window.id if call.used_window else None
        record.duration_ms = round(now() - record.t, 1)
