"""Waiting."""

import asyncio
import time
from typing import Literal

from playwright.async_api import TimeoutError as PlaywrightTimeout

from electroscope.app.call import Call
from electroscope.app.iframes import box_in_window
from electroscope.app.window import navigated_away
from electroscope.core.errors import ToolError
from electroscope.core.model import Args, Box, Model
from electroscope.core.text import dumps, shorten
from electroscope.dispatch.arguments import Done, ElementArgs, Milliseconds, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.evaluate.tools import Value

State = Literal["attached", "detached", "visible", "hidden"]


class WaitArgs(Args):
    ms: Milliseconds

    def deadline_ms(self) -> float:
        return self.ms + 1000


class SelectorWaitArgs(ElementArgs):
    state: State = "visible"


class Reached(Model):
    selector: str | None
    state: State
    elapsed_ms: int
    count: int
    box: Box | None


class PredicateArgs(WindowArgs):
    js: str
    poll_ms: Milliseconds = 100


@tool(needs="nothing", read_only=True, replay="wait")
async def wait(call: Call, args: WaitArgs) -> Done:
    """Pause. Prefer wait_for_selector or wait_for."""
    await asyncio.sleep(args.ms / 1000)
    return Done()


@tool(core=True, read_only=True, replay="wait")
async def wait_for_selector(call: Call, args: SelectorWaitArgs) -> Reached:
    """Wait until the first match reaches a state."""
    began = time.monotonic()
    appears = args.state in ("attached", "visible")
    try:
        element = await (call.awaited_element() if appears else call.element(must_live=False))
        await element.locator.wait_for(state=args.state, timeout=call.remaining_ms)
    except PlaywrightTimeout:
        element = call.used_element or await call.element(must_live=False)
        elapsed = round((time.monotonic() - began) * 1000)
        count = await element.all.count()
        times = f"elapsed {elapsed} ms, requested {args.timeout_ms} ms"
        error = f"{element.label} was not {args.state} ({times}); {count} match."
        reason = "no_match" if not count else "not_visible" if args.state == "visible" else "still_there"
        hint = "Call snapshot to see what is there, or raise timeoutMs."
        raise ToolError(
            "TIMEOUT", reason, error, hint, elapsedMs=elapsed, requestedMs=args.timeout_ms
        ) from None
    elapsed = round((time.monotonic() - began) * 1000)
    count, box = await asyncio.gather(element.all.count(), box_in_window(element))
    return Reached(selector=args.selector, state=args.state, elapsed_ms=elapsed, count=count, box=box)


@tool(stuck_script="interrupt_later", replay="wait", masks="nothing")
async def wait_for(call: Call, args: PredicateArgs) -> Value:
    """Poll a function body in the page until it returns something truthy, and return that."""
    while True:
        window = await call.window()
        try:
            answer = await window.evaluate(args.js)
            if answer.truthy:
                return Value(value=answer.value)
            last = f"It last returned {shorten(dumps(answer.value), 200)}."
        except ToolError as error:
            # What it reads may not exist yet, and a page may navigate on the way to the awaited state.
            if error.reason != "js_error" and not navigated_away(error):
                raise
            last = error.error
        if call.remaining_ms <= 1:
            hint = "js is a function body, so it needs `return`. Raise timeoutMs if it only takes longer."
            raise ToolError("TIMEOUT", "not_true", f"js was not truthy in {args.timeout_ms} ms. {last}", hint)
        call.let_go()
        await asyncio.sleep(min(args.poll_ms, call.remaining_ms) / 1000)
