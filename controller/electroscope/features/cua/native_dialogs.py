"""Native dialogs and context menus. The cua tools meet them on the screen, as a user does."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator

from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.core.records import DialogRecord
from electroscope.features.cua import protocol
from electroscope.features.cua.base import memory
from electroscope.features.cua.desk import desk
from electroscope.features.cua.rules.wire import background_unavailable, refusal
from electroscope.features.cua.surfaces import Surface, holds_boxes, main_is_blocked

_SWITCH_SECONDS = 0.2
_BOX_SECONDS = 0.5


async def show_native(call: Call, on: bool) -> None:
    """Whether they go on the screen, or are held for dialog_handler and menu_click."""
    if not call.session.running or await holds_boxes(await desk(call).looking(call)):
        return
    switches = [
        window.cdp("Page.setInterceptFileChooserDialog", {"enabled": not on})
        for window in call.app.windows.open.values()
    ]
    switches.append(call.app.main(protocol.show_native(on)))
    # Each takes its commands in order, so there is no need to wait for one that is blocked.
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*switches, return_exceptions=True), _SWITCH_SECONDS)


@contextlib.asynccontextmanager
async def native_boxes(call: Call) -> AsyncIterator[None]:
    """They are shown during a cua action, and from then on in an app that cua_launch_app started."""
    watchers: set[Callable[[ToolError], None]] = set()
    call.watch(watchers)
    ending = asyncio.create_task(_end_at_a_box(call, watchers))
    try:
        await show_native(call, True)
        yield
    finally:
        ending.cancel()
        if not (launched := memory(call).launched) or launched[0] is not call.app:
            await show_native(call, False)


async def _end_at_a_box(call: Call, watchers: set[Callable[[ToolError], None]]) -> None:
    """A sync box blocks the main process, which then never says that the action's work is done."""
    journal, cursor, opened = call.app.journal, call.app.journal.cursor, False
    while not opened:
        records = journal.read(["dialog"], since=cursor)
        opened = any(isinstance(record, DialogRecord) and record.state == "open" for record in records)
        await asyncio.sleep(_BOX_SECONDS)
    for watcher in list(watchers):
        watcher(ToolError("ERROR", "dialog_open", "A dialog is open.", "Find it with cua_list_windows."))


@contextlib.contextmanager
def explain_dialog(
    call: Call, surface: Surface, surfaces: list[Surface], event_kind: str = "observation"
) -> Iterator[None]:
    """Points a call that a dialog holds up at the dialog's own window."""
    boxes = [one for one in surfaces if one.pid == surface.pid and not one.has_pages and not one.is_popup]
    if not boxes or not surface.has_pages:
        yield
        return
    box = boxes[-1].id
    refused = background_unavailable(
        f"a native dialog, window_id {box}, holds window {surface.id}", event_kind
    )
    refused.hint = f'Answer window {box} by its pixels or by keys, with delivery_mode: "foreground".'
    if boxes[-1].is_held:
        said = f"A dialog, window_id {box}, holds window {surface.id}."
        refused = refusal("ERROR", "dialog_open", said, f"Answer window {box} by the indices of its tree.")
    if main_is_blocked(call):
        raise refused
    try:
        yield
    except ToolError as error:
        if error.reason == "dialog_open":
            raise refused from None
        raise
