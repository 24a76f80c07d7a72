"""Turns a picture's pixels, or an element of a snapshot, into a place on the screen and in a page."""

from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.iframes import viewport_of
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.geometry import Rect, Spot
from electroscope.features.cua import protocol
from electroscope.features.cua.base import DESKTOP, memory
from electroscope.features.cua.rules.scaling import ScaledPicture
from electroscope.features.cua.rules.tokens import stale
from electroscope.features.cua.rules.wire import refusal
from electroscope.features.cua.surfaces import Pane, Surface, ratio_of
from electroscope.features.screenshots.pictures import INLINE_SIDE


def _shot(width: float, height: float, scale: float) -> ScaledPicture:
    return ScaledPicture(
        Rect(0, 0, width, height), max(round(width * scale), 1), max(round(height * scale), 1)
    )


def window_shot(call: Call, surface: Surface) -> ScaledPicture:
    """The window at the scale of its last picture, or of the one that it would get."""
    width, height = max(surface.bounds.width, 1), max(surface.bounds.height, 1)
    scale = memory(call).scales.get(surface.key, min(1, INLINE_SIDE / max(width, height)))
    return _shot(width, height, scale)


def spot_in_window(call: Call, surface: Surface, given: Spot, from_zoom: bool) -> Spot:
    shot = memory(call).zooms.get(surface.key) if from_zoom else window_shot(call, surface)
    if not shot:
        error = f"from_zoom needs a zoom of window {surface.id}, and there has been none."
        raise refusal("BAD_ARGUMENT", "no_zoom", error, "Call cua_zoom first, or leave from_zoom out.")
    x, y = shot.to_window(given)
    return surface.bounds.x + x, surface.bounds.y + y


def spot_on_desktop(call: Call, size: tuple[int, int], given: Spot) -> Spot:
    shot = _shot(*size, memory(call).scales.get((0, DESKTOP), 1))
    if not shot.shows.holds(spot := shot.to_window(given)):
        raise outside(given, shot, "cua_get_desktop_state")
    return spot


def outside(given: Spot, shot: ScaledPicture, source: str) -> ToolError:
    error = f"({given[0]:g}, {given[1]:g}) lies outside the picture, which is {shot.width} by {shot.height}."
    hint = (
        f"Give pixels of the picture from {source}. An element's `frame` is in the screen's pixels instead."
    )
    return refusal("BAD_ARGUMENT", "outside_picture", error, hint)


async def spot_of(element: Element, pane: Pane, *, press: bool) -> Spot:
    """Where the pointer meets it. It is scrolled into view if need be."""
    point = await element.run(protocol.aim(press))
    spot = (await viewport_of(element.frame)).inner(*point, 1)
    return pane.to_screen(Rect(spot.x, spot.y, 0, 0))[:2]


async def _guests(call: Call, pane: Pane) -> list[Pane]:
    app, guests = call.app, []
    left = [one for one in app.windows.open.values() if one.kind == "webview" and one.url and not one.blocked]
    for found in await pane.window.run(protocol.guests()) if left and not pane.is_webview else []:
        # Without the main agent, windowIds are our own and not Electron's.
        same = (one for one in left if (one.id == found.id if app.has_agent else one.url == found.url))
        if guest := next(same, None):
            left.remove(guest)
            bounds = pane.to_screen(found.box)
            guests.append(Pane(guest, bounds, await ratio_of(guest), is_webview=True))
    return guests


async def pane_of(call: Call, panes: list[Pane], window: Window) -> Pane:
    """Among a window's pages and the webviews in them."""
    for pane in panes:
        for one in [pane] if pane.window is window else await _guests(call, pane):
            if one.window is window:
                return one
    raise stale("its view is no longer in the window")


async def innermost(call: Call, pane: Pane, spot: Spot) -> Pane:
    """The webview that shows at a place of a page, else that page."""
    for guest in await _guests(call, pane):
        if guest.bounds.holds(spot) and await pane.window.run(protocol.is_guest_at(*pane.to_page(spot))):
            return guest
    return pane


async def guest_in(call: Call, pane: Pane, box: Rect) -> Pane | None:
    """The webview whose element has this box on the screen."""
    return next((guest for guest in await _guests(call, pane) if guest.bounds.holds(box.middle)), None)
