"""Keyboard."""

import contextlib
from typing import Literal

from playwright.async_api import Frame

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.element import Element
from electroscope.app.iframes import focus_of
from electroscope.app.protocol import name_focused
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.dispatch.arguments import Milliseconds, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.input import protocol
from electroscope.features.input.aiming import on_target
from electroscope.features.input.keys import press_key
from electroscope.features.input.pointer_tools import ClickArgs, click_on
from electroscope.features.input.text import compose, one_line_end, paste, type_character

Mode = Literal["keys", "paste", "ime"]

_KEY_MS = 50


class PressArgs(WindowArgs):
    key: str


class SequenceArgs(WindowArgs):
    text: str
    delay_ms: Milliseconds = 0

    def deadline_ms(self) -> float:
        return self.timeout_ms + len(self.text) * (self.delay_ms + _KEY_MS)


class KeyboardTypeArgs(SequenceArgs):
    focus_selector: str | None = None
    """Click this first."""
    mode: Mode = "keys"
    """paste: verbatim, with no auto-indent. ime: composition events."""


class Pressed(ActionResult):
    ran_menu_item: bool | None = None


class Typed(ActionResult):
    warning: str | None = None


@tool(core=True, input="keys")
async def press(call: ActionCall, args: PressArgs) -> Pressed:
    """Press a key or chord, such as Enter or Control+S. Menu accelerators fire."""
    window = await call.window()
    await _name_focus(call, window)
    ran = await press_key(call.app, window, args.key)
    return Pressed(ran_menu_item=ran or None)


@tool(core=True, input="keys", types_text="text")
async def keyboard_type(call: ActionCall, args: KeyboardTypeArgs) -> Typed:
    """Type text as real key events, for editors that listen to keys."""

    async def focus(element: Element) -> None:
        # An editor's own input is hidden, and takes no click.
        if not await element.run(protocol.focus_hidden_input()):
            await click_on(call, element, ClickArgs())

    if args.focus_selector:
        await on_target(call, "press", focus, prepare=True, selector=args.focus_selector, ms=args.timeout_ms)
    return await _type(call, args, args.mode)


@tool(input="keys", types_text="text")
async def press_sequence(call: ActionCall, args: SequenceArgs) -> Typed:
    """keyboard_type into whatever has focus."""
    return await _type(call, args, "keys")


async def _type(call: ActionCall, args: SequenceArgs, mode: Mode) -> Typed:
    window = await call.window()
    focused, frame = await focus_of(window)
    secret = focused is not None and (focused.type or "").lower() == "password"
    call.keep_secret("text", when=secret)
    if focused and not call.target:
        await _name_focus(call, window, frame)
    text = one_line_end(args.text)
    if mode == "keys":
        for count, character in enumerate(text, 1):
            left = len(text) - count
            call.so_far = Typed(
                warning=f"It was cut short: the last {left} characters were not sent." if left else None
            )
            await type_character(window, character, args.delay_ms)
    elif mode == "ime":
        await compose(call, window, text, args.delay_ms)
    elif text:
        await paste(call, window, frame, text, secret=secret)
    return Typed(
        warning=None if focused else "No element has focus, so the keys went to the page. Pass focusSelector."
    )


async def _name_focus(call: ActionCall, window: Window, frame: Frame | None = None) -> None:
    # Keys also work in a page that runs no scripts.
    with contextlib.suppress(ToolError):
        call.target = await window.run(name_focused(), frame)
