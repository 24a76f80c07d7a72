"""Keyboard."""

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.call import Call
from electroscope.app.iframes import focused_in
from electroscope.dispatch.arguments import Milliseconds, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.input.keys import press_key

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


class Pressed(ActionResult):
    ran_menu_item: bool | None = None


class Typed(ActionResult):
    warning: str | None = None


@tool(core=True, input="keys")
async def press(call: Call, args: PressArgs) -> Pressed:
    """Press a key or chord, such as Enter or Control+S. Menu accelerators fire."""
    ran = await press_key(call.app, await call.window(), args.key)
    return Pressed(ran_menu_item=ran or None)


@tool(core=True, input="keys")
async def keyboard_type(call: ActionCall, args: KeyboardTypeArgs) -> Typed:
    """Type text as real key events, for editors that listen to keys."""
    call.keep_secret("text")
    if args.focus_selector:
        element = await call.element(args.focus_selector)
        await element.locator.click(timeout=max(args.timeout_ms, 1))
    return await press_sequence(call, args)


@tool(input="keys")
async def press_sequence(call: ActionCall, args: SequenceArgs) -> Typed:
    """keyboard_type into whatever has focus."""
    window = await call.window()
    focused = await focused_in(window)
    call.keep_secret("text", when=focused is not None and focused.type == "password")
    keyboard = (await window.page()).keyboard
    for count, character in enumerate(args.text, 1):
        left = len(args.text) - count
        call.so_far = Typed(
            warning=f"It was cut short: the last {left} characters were not sent." if left else None
        )
        await keyboard.type(character, delay=args.delay_ms)
    return Typed(
        warning=None if focused else "No element has focus, so the keys went to the page. Pass focusSelector."
    )
