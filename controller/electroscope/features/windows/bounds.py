"""Window size, state and zoom."""

import asyncio
import contextlib
from typing import Annotated

from pydantic import Field

from electroscope.actions.effects import ActionResult
from electroscope.app.call import Call
from electroscope.app.protocol import page_info
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.model import Args, Box
from electroscope.dispatch.arguments import WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.windows.protocol import Arranged, State, arrange

Side = Annotated[int, Field(ge=1, le=16384)]
Place = Annotated[int, Field(ge=-32768, le=32767)]

_LAYOUT_SECONDS = 1
_UNPLACED = (
    "It was not moved: under Wayland a window can neither choose nor learn its place. "
    "With XWayland, start the app with --ozone-platform=x11."
)


class Bounds(Args):
    x: Place | None = None
    y: Place | None = None
    width: Side | None = None
    height: Side | None = None


class WindowSetArgs(Bounds, WindowArgs):
    bounds: Bounds | None = None
    """The same four, as windows_list gives them."""
    state: State | None = None
    zoom: float | None = Field(None, ge=0.25, le=5)
    """1 is 100%."""
    focus: bool = False


class WindowState(ActionResult):
    bounds: Box | None = None
    state: State | None = None
    zoom: float | None = None
    focused: bool | None = None
    viewport: dict[str, float] | None = None
    notes: list[str] | None = None
    """What did not turn out as asked, and why."""


@tool()
async def window_set(call: Call, args: WindowSetArgs) -> WindowState:
    """Move, resize, zoom or focus a window, or set its state. Returns what it really became."""
    window = await call.window(usable=False)
    given = [source.model_dump(include=set(Bounds.model_fields)) for source in (args.bounds or args, args)]
    wanted = given[0] | given[1]
    became = await call.app.main(arrange(window.id, wanted, args.state, args.zoom, args.focus))
    viewport = None if window.blocked else await _viewport(window, became)
    return WindowState(**vars(became), viewport=viewport, notes=_shortfalls(args, wanted, became) or None)


async def _viewport(window: Window, became: Arranged) -> dict[str, float] | None:
    """The page learns of its new size a little after the window has it."""
    viewport, content = None, became.content
    with contextlib.suppress(TimeoutError, ToolError):
        async with asyncio.timeout(_LAYOUT_SECONDS):
            while True:
                viewport = (await window.run(page_info())).viewport.to_json()
                sides = ("width", "height") if content else ()
                if all(abs(viewport[side] - getattr(content, side) / became.zoom) <= 1.5 for side in sides):
                    break
                await asyncio.sleep(0.01)
    return viewport


def _shortfalls(args: WindowSetArgs, wanted: dict[str, int], became: Arranged) -> list[str]:
    notes = []
    refused = "the window manager decided otherwise, or none runs (as on a private Xvfb)"
    if became.wayland:
        refused = "the compositor decided otherwise"
        if wanted.keys() & {"x", "y"}:
            notes.append(_UNPLACED)
            wanted = {key: value for key, value in wanted.items() if key not in ("x", "y")}
        if args.state == "minimized":
            notes.append("It was asked to minimize. Wayland does not tell whether it did.")
    for key, value in wanted.items() if args.state not in ("maximized", "fullscreen") else ():
        if (got := round(getattr(became.bounds, key))) == value:
            continue
        why = refused
        if key in ("width", "height"):
            least, most = (size[key == "height"] for size in (became.minimum, became.maximum))
            if not became.resizable:
                why = "the window is not resizable"
            elif value < least or 0 < most < value:
                why = f"the window's {'minimum' if value < least else 'maximum'} size holds it"
        notes.append(f"{key} is {got}, not {value}: {why}.")
    if args.state and became.state != args.state:
        notes.append(f"state is {became.state}, not {args.state}: the app forbids it, or {refused}.")
    if args.focus and not became.focused:
        notes.append(f"It did not get the focus: {refused}.")
    return notes
