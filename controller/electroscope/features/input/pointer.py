"""Drags with the real pointer, HTML5 drags included."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Literal

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.app.window import Window
from electroscope.core.geometry import Point
from electroscope.features.input.path import plan
from electroscope.features.input.protocol import DragIntercepted

Button = Literal["left", "right", "middle"]
Modifier = Literal["Alt", "Control", "Meta", "Shift"]

BUTTON_BITS: dict[Button, int] = {"left": 1, "right": 2, "middle": 4}
MODIFIER_BITS: dict[Modifier, int] = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
CLEAN_UP_S = 1.0
HANDOVER_S = 0.25


class NativeDrags(FeatureState):
    """The HTML5 drags that the browser has handed over, by the session of their window."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.payloads: dict[str, dict[str, Any]] = {}
        app.intake.on(
            DragIntercepted, lambda event: self.payloads.update({event["sessionId"]: event["data"]})
        )


class Pointer:
    """One press, moves and a release, in the CSS pixels of a window's viewport."""

    def __init__(self, app: App, window: Window, button: Button, modifiers: Sequence[Modifier]) -> None:
        self._app = app
        self._window = window
        self._button = button
        self._modifiers = sum(MODIFIER_BITS[key] for key in set(modifiers))
        self._at = Point(0, 0)
        self._held = False
        self._entered = False
        app.state(NativeDrags).payloads.pop(window.session_id, None)

    @property
    def _payload(self) -> dict[str, Any] | None:
        return self._app.state(NativeDrags).payloads.get(self._window.session_id)

    async def _mouse(self, kind: str, **more: Any) -> None:
        button = self._button if self._held or kind == "mouseReleased" else "none"
        state = {"button": button, "buttons": BUTTON_BITS[self._button] if self._held else 0}
        await self._send("Input.dispatchMouseEvent", kind, force=0.5 if self._held else 0, **state, **more)

    async def _send(self, method: str, kind: str, **more: Any) -> None:
        await self._window.cdp(
            method, {"type": kind, **self._at._asdict(), "modifiers": self._modifiers, **more}
        )

    async def _carry(self, kind: str) -> None:
        if not self._entered:
            self._entered = True
            await self._send("Input.dispatchDragEvent", "dragEnter", data=self._payload)
        await self._send("Input.dispatchDragEvent", kind, data=self._payload)

    async def move(self, to: Point) -> None:
        self._at = to
        await (self._carry("dragOver") if self._held and self._payload else self._mouse("mouseMoved"))

    async def press(self) -> None:
        self._held = True
        await self._mouse("mousePressed", clickCount=1)

    async def await_native_drag(self) -> None:
        """For a caller that saw `dragstart`: the browser's word of it can come after the move's answer."""
        await self._app.intake.until(lambda: self._payload, HANDOVER_S)

    async def release(self, *, drop: bool = True) -> None:
        if not self._held:
            return
        if self._payload:
            await self._carry("drop" if drop else "dragCancel")
            self._held = False
        else:
            self._held = False
            await self._mouse("mouseReleased", clickCount=1)


@asynccontextmanager
async def grab(
    app: App, window: Window, button: Button = "left", modifiers: Sequence[Modifier] = ()
) -> AsyncIterator[Pointer]:
    """A pointer whose button and keys are let go on the way out, even when the call is cancelled."""
    window.require_frames("a drag")
    pointer = Pointer(app, window, button, modifiers)
    keyboard = (await window.page()).keyboard

    # A press on a webview goes to its page, which may start a drag of its own.
    guests = [other for other in app.windows.open.values() if other.kind == "webview" and other is not window]

    async def intercept(enabled: bool) -> None:
        calls = [one.cdp("Input.setInterceptDrags", {"enabled": enabled}) for one in (window, *guests)]
        await asyncio.gather(*calls, return_exceptions=True)

    async def let_go() -> None:
        # Sent together, so that all are queued even if the page is busy and answers none.
        steps = [pointer.release(drop=False), *(keyboard.up(key) for key in modifiers)]
        for guest in guests:
            if data := app.state(NativeDrags).payloads.pop(guest.session_id, None):
                steps.append(
                    guest.cdp("Input.dispatchDragEvent", {"type": "dragCancel", "x": 0, "y": 0, "data": data})
                )
        await asyncio.gather(*steps, intercept(False), return_exceptions=True)

    try:
        # Without this, an HTML5 drag starts the system's drag loop, which waits for the real mouse.
        await intercept(True)
        for key in modifiers:
            await keyboard.down(key)
        yield pointer
    finally:
        await asyncio.wait([app.intake.spawn(let_go())], timeout=CLEAN_UP_S)


async def drag(
    app: App,
    window: Window,
    corners: Iterable[tuple[float, float]],
    *,
    steps: int = 15,
    duration_ms: float = 0,
    button: Button = "left",
    modifiers: Sequence[Modifier] = (),
) -> None:
    """Presses at the first corner, moves through the others and releases, with no diagnosis."""
    points = [Point(*corner) for corner in corners]
    path = plan(points, steps)
    clock = asyncio.get_running_loop().time
    async with grab(app, window, button, modifiers) as pointer:
        await pointer.move(points[0])
        await pointer.press()
        start = clock()
        for count, point in enumerate(path, 1):
            await asyncio.sleep(start + duration_ms / 1000 * count / len(path) - clock())
            await pointer.move(point)
        await pointer.release()
