"""A window behind a modal child takes no input from a user. DevTools input would pass."""

import asyncio
import time

from electroscope.app import protocol
from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.text import shorten

_POLL_SECONDS = 0.05


async def blocker_of(app: App, window: Window) -> protocol.InputBlocker | None:
    if not app.has_agent or app.blind_spots.in_main("input"):
        return None
    return await app.main(protocol.input_blocker(window.id))


async def await_unblocked(app: App, window: Window, seconds: float) -> None:
    limit = time.monotonic() + seconds
    while blocker := await blocker_of(app, window):
        if time.monotonic() + _POLL_SECONDS >= limit:
            raise _refusal(window, blocker)
        await asyncio.sleep(_POLL_SECONDS)


def _refusal(window: Window, blocker: protocol.InputBlocker) -> ToolError:
    if blocker.title is None:
        error = (
            f"Window {window.id} is disabled, by a native dialog or setEnabled(false), and takes no input."
        )
        return ToolError("TIMEOUT", "window_disabled", error, "Do what makes the app enable it again.")
    modal = " ".join(filter(None, [str(blocker.window_id or ""), f'"{shorten(blocker.title, 80)}"']))
    error = f"Window {window.id} is behind the modal window {modal}, and takes no input."
    hint = "Work that window first: pass its windowId, or call switch_window."
    return ToolError("TIMEOUT", "behind_modal", error, hint, modalWindowId=blocker.window_id)
