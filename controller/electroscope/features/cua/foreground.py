"""Puts a window in front for one action, and the window that was there back afterwards."""

import asyncio
import contextlib
import sys

from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.core.geometry import Rect, Spot
from electroscope.desktop.screen import Screen
from electroscope.features.cua import protocol
from electroscope.features.cua.observer import poll
from electroscope.features.cua.rules.wire import refusal
from electroscope.features.cua.surfaces import Surface, holds_boxes, list_surfaces

_ACTIVATE_SECONDS = 3


def beyond_reach(what: str) -> ToolError:
    error = f"Wayland lets no program send real input to {what}, so none was sent."
    hint = "Use background delivery, or menu_click for a menu. Only windows on XWayland take real input."
    return refusal("ERROR", "unsupported_platform", error, hint)


async def bring_forward(call: Call, screen: Screen, surface: Surface, surfaces: list[Surface]) -> Surface:
    """The window as it then is. Refuses unless it has the keyboard, since keys would go to another."""
    if not surface.native and await holds_boxes(screen):
        raise beyond_reach(f"window {surface.id}")
    whole = Rect(0, 0, *(await screen.size())[:2])
    if not surface.on_screen and not surface.minimized:
        hint = "Use background delivery, which needs no window on the screen."
        raise refusal("ERROR", "window_hidden", f"Window {surface.id} is hidden from real input.", hint)
    # A menu holds the keyboard for its window, and closes if that is activated again.
    if surface.is_popup or (surface.active and any(s.is_popup and s.pid == surface.pid for s in surfaces)):
        return surface
    if surface.native:
        await screen.activate(surface.native.id)
    elif surface.tree:
        await surface.tree.access.focus(surface.tree.root)
    else:
        await call.app.main(protocol.raise_window(surface.id))
    last = surface

    async def in_front() -> bool:
        nonlocal last
        now = await list_surfaces(call, screen, named=surface.id)
        # A window that is being restored may still be moving.
        last, earlier = next((one for one in now if one.key == surface.key), surface), last
        return (
            last.active
            and last.on_screen
            and last.bounds == earlier.bounds
            and bool(last.bounds.within(whole))
        )

    if not await poll(in_front, _ACTIVATE_SECONDS):
        hint = "A modal dialog may hold it: see which window is `active` in cua_list_windows."
        raise refusal("ERROR", "not_in_front", f"Window {surface.id} could not be given the focus.", hint)
    return last


async def check_reach(screen: Screen, surface: Surface, spot: Spot) -> None:
    """Real input goes to whatever is on top, so a window's input is sent only if that is the window."""
    if not Rect(0, 0, *(await screen.size())[:2]).holds(spot):
        hint = "Use background delivery, or move the window."
        raise refusal("ERROR", "off_screen", "That place of the window is off the screen.", hint)
    under = [one for one in await screen.windows() if one.on_screen and one.frame.holds(spot)]
    if not under or not (own := surface.native):
        return
    if (top := under[-1]).id != own.id and not (top.popup and top.pid == own.pid):
        error = f"Window {top.title[:80]!r} of pid {top.pid} stays over that place."
        raise refusal("ERROR", "covered", error, "Close or move it first: see cua_list_windows.")


async def give_back(screen: Screen, before: Surface | None, worked: Surface | None) -> None:
    if not before or not worked or before.key == worked.key:
        return
    if not before.native:
        with contextlib.suppress(TimeoutError):
            if before.tree and sys.platform != "linux":
                await asyncio.wait_for(before.tree.access.focus(before.tree.root), _ACTIVATE_SECONDS)
        return
    wanted = before.native.id

    async def restored() -> bool:
        return all(window.active for window in await screen.windows() if window.id == wanted)

    with contextlib.suppress(ToolError, TimeoutError):
        async with asyncio.timeout(_ACTIVATE_SECONDS):
            await screen.activate(wanted)
            await poll(restored, 1)
