"""Runs an action: in turn, on the record, and with its effects."""

from collections.abc import Callable, Coroutine
from typing import Any

from electroscope.actions.effects import ActionResult, Effects
from electroscope.actions.tracker import Watch
from electroscope.app.call import Call
from electroscope.app.deadline import guarded
from electroscope.app.durable import durable_selector
from electroscope.app.element import Element
from electroscope.app.intake import now
from electroscope.core.errors import ToolError
from electroscope.core.masking import mask_value
from electroscope.core.records import ActionRecord

_ENDINGS = ("dialog_open", "window_closed", "app_exited", "app_restarted")

_watches: dict[Call, Watch] = {}


async def settle(call: Call) -> Effects:
    """From inside an action: wait for what it has set off so far, and return its effects until now."""
    await _watches[call].settle()
    return _watches[call].effects()


def skip_waiting(call: Call) -> None:
    """From inside an action: report what has happened when it returns, and wait for nothing more."""
    _watches[call].waits = False


async def perform(
    call: Call, act: Callable[[], Coroutine[Any, Any, ActionResult]], result_type: type[ActionResult]
) -> ActionResult:
    """The caller holds the input lock."""
    watch = _watches[call] = Watch(call)
    args = mask_value(call.args.model_dump(mode="json", exclude_unset=True))
    record = ActionRecord(t=now(), tool=call.tool, args=args)
    call.app.intake.add(record)
    _note_selector(call, record)
    call.on_found = watch.catch_up
    result: ActionResult | None = None

    async def work() -> None:
        nonlocal result
        await watch.begin()
        result = await act()
        await watch.settle()

    try:
        try:
            await guarded(call, work(), frees_page=True)
        except ToolError as error:
            # A click that was still waiting for its element has not caused what cut it short.
            if not (watch.acted and _is_ending(call, error)):
                record.error = error.error
                raise
            await watch.wind_up(error)
        result = result or call.so_far or result_type.model_construct()
        effects = watch.effects()
        effects.changed |= bool(result.effects and result.effects.changed)
        result.effects, record.changed = effects, effects.changed
        return result
    finally:
        del _watches[call]
        watch.end()
        record.args |= call.masked
        record.window_id = call.used_window.id if call.used_window else None
        record.duration_ms = round(now() - record.t, 1)


def _is_ending(call: Call, error: ToolError) -> bool:
    """Whether the action was cut short by something that an app does on purpose."""
    return error.reason in _ENDINGS and call.interrupted.done() and not error.details.get("signal")


def _note_selector(call: Call, record: ActionRecord) -> None:
    earlier = call.on_element

    async def note(element: Element) -> None:
        if earlier:
            await earlier(element)
        record.selector = record.selector or await durable_selector(element)

    call.on_element = note
