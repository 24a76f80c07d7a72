"""Sends input to an element and to no other. The page keeps back what would miss, and we aim again."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from typing import Any

from playwright.async_api import Error, Frame
from playwright.async_api import TimeoutError as PlaywrightTimeout

from electroscope.actions.performing import ActionCall
from electroscope.app.element import Element
from electroscope.app.iframes import frame_of
from electroscope.core.errors import ToolError
from electroscope.features.input import protocol

_Send = Callable[[Element], Coroutine[Any, Any, object]]
_LAST_TRY_MS = 100
_WATCH_SECONDS = 0.1
_TEXT_TRIES = 3
_IFRAME_SECONDS = 2


async def on_target(
    call: ActionCall,
    kind: protocol.Guarded,
    send: _Send,
    *,
    force: bool = False,
    prepare: bool = False,
    text: str | None = None,
    selector: str | None = None,
    ms: float | None = None,
) -> tuple[Element, protocol.Outcome]:
    """Run `send` on the call's element, or on that of `selector`, until its input has reached that.

    With `prepare`, `taken` has what a quick press or text needs. `text` is what the element should hold
    afterwards. `ms` is for a call that has other work to do by its deadline.
    """
    deadline = call.deadline
    call.deadline = min(deadline, time.monotonic() + ms / 1000) if ms else deadline
    call.aiming = lambda css: protocol.take(css, kind, force, call.remaining_ms + 1000, prepare)
    try:
        return await _until_it_lands(call, kind, send, selector, text)
    finally:
        call.deadline, call.aiming = deadline, None


def taken(element: Element) -> protocol.Taken | None:
    """What the page said of the element that `send` is given."""
    return element.target if isinstance(element.target, protocol.Taken) else None


async def _until_it_lands(
    call: ActionCall, kind: protocol.Guarded, send: _Send, selector: str | None, text: str | None
) -> tuple[Element, protocol.Outcome]:
    misses = 0
    while True:
        element = await call.awaited_element(selector)
        exists, armed = await _armed(call, element)
        if armed and not (outcome := await _try(call, element, send, text)).missed:
            return element, outcome
        misses += armed
        if kind == "text" and misses == _TEXT_TRIES:
            error = f"{element.label} loses focus as soon as it gets it, so no text was sent."
            hint = "Click it, see focused_element, and use keyboard_type."
            raise ToolError("ERROR", "focus_lost", error, hint)
        if call.remaining_ms < _LAST_TRY_MS and (exists or misses):
            error = f"{element.label} moved or was replaced each time that it was aimed at, and got no input."
            raise ToolError(
                "TIMEOUT", "not_stable", error, "Wait for the page to settle, or raise timeoutMs."
            )
        if call.remaining_ms <= 1:
            raise element.missing()


async def _armed(call: ActionCall, element: Element) -> tuple[bool, bool]:
    """Whether the element exists, and whether its input may go."""
    assert call.aiming
    try:
        element.target = taken(element) or (await element.find(call.aiming(None)))[1]
    except ToolError as error:
        # A page that has broken our agent can still be worked, through Playwright.
        if error.reason in ("no_agent", "agent_error"):
            return True, True
        raise
    found = taken(element)
    return found is not None, found is not None and found.armed


async def _try(call: ActionCall, element: Element, send: _Send, text: str | None) -> protocol.Outcome:
    intake, window = call.app.intake, element.window
    frame = await frame_of(element)
    failure = None
    try:
        await _unless_lost(send(element), element, frame)
    except PlaywrightTimeout:
        raise
    except Error as error:
        # As when a checkbox has not changed, because the click was kept from it.
        failure = error
    finally:
        asked = intake.spawn(_disarm(element, frame, text))
    # A page that has begun to navigate answers nothing until its server has. Then the input did land.
    asked.add_done_callback(lambda _: intake.notify())
    await intake.until(
        lambda: asked.done() or window.destination, _IFRAME_SECONDS if frame.parent_frame else None
    )
    outcome = (asked.result() if asked.done() else None) or protocol.Outcome(missed=False)
    if not outcome.missed:
        call.target = outcome.hit or call.target
        if failure:
            raise failure
    return outcome


async def _unless_lost(sending: Coroutine[Any, Any, object], element: Element, frame: Frame) -> None:
    """While Playwright waits, it holds on to an element, whatever that has come to stand for."""

    async def watch() -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            with contextlib.suppress(ToolError, Error):
                if await element.window.run(protocol.is_lost(), frame):
                    return

    sent, lost = asyncio.create_task(sending), asyncio.create_task(watch())
    try:
        await asyncio.wait([sent, lost], return_when=asyncio.FIRST_COMPLETED)
        if sent.done():
            sent.result()
    finally:
        sent.cancel()
        lost.cancel()


async def _disarm(element: Element, frame: Frame, text: str | None) -> protocol.Outcome | None:
    # The input may have closed the window, or left the page.
    with contextlib.suppress(ToolError, Error):
        return await element.window.run(protocol.disarm(text), frame)
    return None
