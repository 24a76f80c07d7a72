"""Clicking and scrolling."""

import asyncio
import math
from typing import Literal

from pydantic import Field

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.iframes import Viewport, viewport_around
from electroscope.app.window import Window
from electroscope.core.model import Point
from electroscope.dispatch.arguments import ElementArgs
from electroscope.dispatch.tool import tool
from electroscope.features.input import protocol
from electroscope.features.input.aiming import on_target
from electroscope.features.input.direct import click_at, click_now, scaled_point
from electroscope.features.input.keys import holding
from electroscope.features.input.protocol import Scrolled

_NOTCH_PX = 50
"""Monaco counts wheel events, whatever their size, and moves this far for each."""
_MAX_NOTCHES = 200


class ForceArgs(ElementArgs):
    force: bool = False


class ClickArgs(ForceArgs):
    button: Literal["left", "right", "middle"] = "left"
    click_count: int = Field(1, ge=1, le=100)
    position: Point | None = None
    """From the element's top left. Default: its centre."""
    modifiers: list[Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]] | None = None


class ScrollArgs(ElementArgs):
    x: float | None = None
    y: float | None = None
    dx: float | None = None
    dy: float | None = None


@tool(core=True, input="press")
async def click(call: ActionCall, args: ClickArgs) -> ActionResult:
    """Click an element once it can take the click (force: at once). `effects` tells what followed: errors,
    requests, IPC, windows, a dialog, or `changed: false`."""
    await on_target(call, "press", lambda one: click_on(call, one, args), force=args.force, prepare=True)
    return ActionResult()


async def click_on(call: Call, element: Element, args: ClickArgs) -> None:
    plain = (args.button, args.click_count) == ("left", 1) and not (args.position or args.modifiers)
    if plain and await click_now(call, element):
        return
    if point := await scaled_point(element, args.position):
        await click_at(element.window, point, args.button, args.click_count, args.modifiers or [])
        return
    async with holding(element.window, args.modifiers or []):
        await element.locator.click(
            button=args.button,
            click_count=args.click_count,
            position={"x": args.position.x, "y": args.position.y} if args.position else None,
            force=args.force,
            no_wait_after=True,
            timeout=call.remaining_ms,
        )


@tool(core=True, input="hover")
async def hover(call: ActionCall, args: ForceArgs) -> ActionResult:
    """Move the pointer over an element."""

    async def move(element: Element) -> None:
        if point := await scaled_point(element, None):
            await (await element.window.page()).mouse.move(*point)
        else:
            await element.locator.hover(force=args.force, timeout=call.remaining_ms)

    await on_target(call, "hover", move, force=args.force)
    return ActionResult()


@tool(core=True, input="scroll")
async def scroll(call: Call, args: ScrollArgs) -> Scrolled:
    """Scroll an element, or the window, to x, y or by dx, dy (with the wheel, if need be)."""
    element = await call.optional_element()
    window = element.window if element else await call.window()
    target = element or window
    dx, dy = args.dx or 0, args.dy or 0
    relative = args.x is None and args.y is None
    point = await target.run(protocol.watch_wheel(dx, dy)) if relative and (dx or dy) else None
    if point:
        try:
            at = (await viewport_around(element) if element else Viewport()).inner(*point, 1)
            await _turn_wheel(window, at.x, at.y, dx, dy)
        finally:
            # The element may have been replaced by now.
            used = await asyncio.shield(window.run(protocol.wheel_used(), element.frame if element else None))
        if used:
            return Scrolled(wheel=True)
    scrolled = await target.run(protocol.scroll(args.x, args.y, dx, dy))
    scrolled.wheel = bool(point) or None
    if not relative and scrolled.max == Point(x=0, y=0):
        scrolled.warning = "It has nothing to scroll to. If it scrolls by the wheel, pass dx or dy."
    return scrolled


async def _turn_wheel(window: Window, x: float, y: float, dx: float, dy: float) -> None:
    async def mouse(kind: str, **more: float) -> None:
        await window.cdp("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **more})

    window.require_frames("the wheel")
    await mouse("mouseMoved")
    notches = min(math.ceil(max(abs(dx), abs(dy)) / _NOTCH_PX), _MAX_NOTCHES)
    await asyncio.gather(
        *(mouse("mouseWheel", deltaX=dx / notches, deltaY=dy / notches) for _ in range(notches))
    )
    # Answered with the next frame, in which most views draw what the wheel has done.
    await mouse("mouseMoved")


@tool(input="scroll")
async def scroll_into_view(call: Call, args: ElementArgs) -> ActionResult:
    """Scroll until an element is visible, if it is not."""
    element = await call.awaited_element()
    await element.locator.scroll_into_view_if_needed(timeout=call.remaining_ms)
    return ActionResult()
