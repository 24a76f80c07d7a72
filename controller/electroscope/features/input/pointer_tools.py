"""Clicking and scrolling."""

from typing import Literal

from pydantic import Field

from electroscope.actions.effects import ActionResult
from electroscope.app.call import Call
from electroscope.core.model import Point
from electroscope.dispatch.arguments import ElementArgs
from electroscope.dispatch.tool import tool
from electroscope.features.input import protocol
from electroscope.features.input.direct import click_at, click_now, scaled_point
from electroscope.features.input.protocol import Scrolled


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
async def click(call: Call, args: ClickArgs) -> ActionResult:
    """Click an element once it can take the click (force: at once). `effects` tells what followed: errors,
    requests, IPC, windows, a dialog, or `changed: false`."""
    element = await call.awaited_element()
    plain = (args.button, args.click_count) == ("left", 1) and not (args.position or args.modifiers)
    if plain and await click_now(element):
        return ActionResult()
    if point := await scaled_point(element, args.position):
        await click_at(element.window, point, args.button, args.click_count, args.modifiers or [])
        return ActionResult()
    await element.locator.click(
        button=args.button,
        click_count=args.click_count,
        position={"x": args.position.x, "y": args.position.y} if args.position else None,
        modifiers=args.modifiers,
        force=args.force,
        no_wait_after=True,
        timeout=call.remaining_ms,
    )
    return ActionResult()


@tool(core=True, input="hover")
async def hover(call: Call, args: ForceArgs) -> ActionResult:
    """Move the pointer over an element."""
    element = await call.awaited_element()
    if point := await scaled_point(element, None):
        await (await element.window.page()).mouse.move(*point)
    else:
        await element.locator.hover(force=args.force, timeout=call.remaining_ms)
    return ActionResult()


@tool(core=True, input="scroll")
async def scroll(call: Call, args: ScrollArgs) -> Scrolled:
    """Scroll an element, or the window, to x, y or by dx, dy."""
    target = await call.optional_element() or await call.window()
    return await target.run(protocol.scroll(args.x, args.y, args.dx or 0, args.dy or 0))


@tool(input="scroll")
async def scroll_into_view(call: Call, args: ElementArgs) -> ActionResult:
    """Scroll until an element is visible, if it is not."""
    element = await call.awaited_element()
    await element.locator.scroll_into_view_if_needed(timeout=call.remaining_ms)
    return ActionResult()
