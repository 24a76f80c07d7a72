"""The top-level windows on the screen: the app's own, which have pages, and the rest."""

import asyncio
import contextlib
import dataclasses
import sys
from dataclasses import dataclass

from PIL import Image

from electroscope.app.call import Call
from electroscope.app.protocol import page_info
from electroscope.app.window import Window
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.geometry import Point, Rect, Spot
from electroscope.desktop.backend import NativeWindow
from electroscope.desktop.screen import Screen
from electroscope.desktop.trees.nodes import Listing, TreeWindow
from electroscope.features.cua import protocol
from electroscope.features.cua.base import memory, own_pid
from electroscope.features.cua.desk import desk
from electroscope.features.cua.held_boxes import HeldBoxes
from electroscope.features.cua.protocol import OwnWindow, OwnWindows
from electroscope.features.cua.rules.native import pair
from electroscope.features.cua.rules.wire import refusal
from electroscope.features.screenshots.images import Shot, flatten
from electroscope.features.screenshots.pictures import Shutter, capture, photograph
from electroscope.features.screenshots.protocol import Layout

ANSWER_SECONDS = 5
"""After this, a program counts as hung."""
_LIST_SECONDS = 1.5
_MAIN_SECONDS = 2
_FIRST_SECONDS = 8
_LIST_HINT = "Call cua_list_windows for the pid and window_id of each window."


@dataclass(frozen=True)
class Surface:
    id: int
    """The windowId of its first page, if it has pages; else the display's id for it."""
    pid: int
    app_name: str
    title: str
    bounds: Rect
    """What its picture shows, in the screen's physical pixels."""
    on_screen: bool
    minimized: bool
    active: bool
    has_pages: bool = False
    native: NativeWindow | None = None
    z_index: int | None = None
    tree: TreeWindow | None = None
    """For a window of X's, this is known only after `with_tree`."""
    siblings: tuple[TreeWindow, ...] = ()
    """The trees of its program's other windows."""
    is_silent: bool = False
    """Its program did not answer when it was asked for its trees."""

    @property
    def is_held(self) -> bool:
        return bool(self.tree and isinstance(self.tree.access, HeldBoxes))

    @property
    def key(self) -> tuple[int, int]:
        return self.pid, self.id

    @property
    def frame(self) -> Rect:
        """With its menu bar, title bar and borders, where those are known."""
        return self.native.frame if self.native and self.on_screen else self.bounds

    @property
    def is_popup(self) -> bool:
        return bool(self.native and self.native.popup)


@dataclass(frozen=True)
class Pane:
    """A page, and where it lies on the screen."""

    window: Window
    bounds: Rect
    ratio: float
    """Physical pixels for each of its CSS pixels: the display's scale times the page's zoom."""
    is_webview: bool = False

    def to_page(self, spot: Spot) -> Point:
        return Point((spot[0] - self.bounds.x) / self.ratio, (spot[1] - self.bounds.y) / self.ratio)

    def to_screen(self, box: Rect) -> Rect:
        return box.scaled(self.ratio).moved(self.bounds.x, self.bounds.y)


async def list_surfaces(
    call: Call, screen: Screen, *, trees: bool = False, named: int | None = None
) -> list[Surface]:
    """From the back to the front. Those with no known place in the stack come first.

    Other programs are asked only where their windows cannot be found otherwise, or with `trees`; and never
    if the window `named` is found without them."""
    surfaces = await _shown(call, screen)
    if (own := own_pid(call)) and await holds_boxes(screen):
        held = (await call.app.state(HeldBoxes).windows(own, 0)).windows
        name = next((one.app_name for one in surfaces if one.pid == own), "")
        surfaces += [
            dataclasses.replace(_of_tree(call, one, held), app_name=name, active=True) for one in held
        ]
    by_trees = sys.platform != "linux" or await screen.is_wayland()
    if any(one.id == named for one in surfaces) or not (trees or by_trees):
        return surfaces
    listing = await _ask(call, screen, None, _LIST_SECONDS)
    paired = pair([one.native for one in surfaces if one.native], listing.windows)
    surfaces = [_given(one, paired, listing) for one in surfaces]
    if not by_trees:
        # The bus may also serve another display.
        return surfaces
    pages = {(one.pid, one.title) for one in surfaces if one.has_pages}
    taken = [*paired.values()]
    rest = [one for one in listing.windows if one not in taken and (one.pid, one.root.name) not in pages]
    kept = desk(call)
    hung = [dataclasses.replace(one, is_silent=True) for one in kept.by_trees if one.pid in listing.silent]
    kept.by_trees = hung + [_of_tree(call, one, listing.windows) for one in rest]
    return kept.by_trees + surfaces


async def holds_boxes(screen: Screen) -> bool:
    """Whether the app's dialogs and menus are kept off the screen, where no tool could reach them."""
    return sys.platform == "linux" and (bool(screen.env.get("WAYLAND_DISPLAY")) or await screen.is_wayland())


async def with_tree(call: Call, screen: Screen, surface: Surface, seconds: float) -> Surface:
    if surface.tree or not surface.native:
        return surface
    listing = await _ask(call, screen, surface.pid, seconds)
    if not (listing.windows or listing.silent):
        listing = await _ask(call, screen, None, min(seconds, _LIST_SECONDS))
    natives = [surface.native]
    if len(listing.windows) > 1:
        natives = await screen.windows()
    return _given(surface, pair(natives, listing.windows), listing)


async def _ask(call: Call, screen: Screen, pid: int | None, seconds: float) -> Listing:
    access = await desk(call).access(screen)
    return await access.windows(pid, seconds) if access else Listing([], {})


def _siblings(tree: TreeWindow | None, trees: list[TreeWindow]) -> tuple[TreeWindow, ...]:
    return tuple(one for one in trees if tree and one.pid == tree.pid and one is not tree)


def _given(surface: Surface, paired: dict[int, TreeWindow], listing: Listing) -> Surface:
    if surface.has_pages or not surface.native:
        return surface
    tree = paired.get(surface.native.id)
    silent = surface.pid in listing.silent
    return dataclasses.replace(
        surface, tree=tree, siblings=_siblings(tree, listing.windows), is_silent=silent
    )


def _of_tree(call: Call, tree: TreeWindow, trees: list[TreeWindow]) -> Surface:
    root = tree.root
    return Surface(
        *(desk(call).id_of(root.key), tree.pid, tree.app_name, root.name, root.box or Rect(0, 0, 0, 0)),
        on_screen="minimized" not in root.states,
        minimized="minimized" in root.states,
        active="active" in root.states,
        tree=tree,
        siblings=_siblings(tree, trees),
    )


async def _shown(call: Call, screen: Screen) -> list[Surface]:
    """The app's own windows, and those that the display lists."""
    natives, own = await asyncio.gather(screen.windows(), _own_windows(call))
    rows, pid = list(own.windows), own_pid(call) or 0
    stacked = []
    for z_index, native in enumerate(natives):
        surface = Surface(
            *(native.id, native.pid, native.app_name, native.title, native.bounds),
            on_screen=native.on_screen,
            minimized=not native.on_screen,
            active=native.active,
            native=native,
            z_index=z_index,
        )
        if row := next((row for row in rows if _is_the_same(row, native, pid)), None):
            rows.remove(row)
            # The page fills the X window below the menu bar, and X knows its place without rounding.
            x, y, width, height = native.bounds
            inner = min(row.bounds.height, height)
            bounds = Rect(x, y + height - inner, width, inner) if native.on_screen else row.bounds
            surface = dataclasses.replace(surface, id=row.page_id, pid=pid, bounds=bounds, has_pages=True)
        stacked.append(dataclasses.replace(surface, app_name=own.name) if surface.pid == pid else surface)
    return [_unstacked(row, pid, own.name) for row in rows] + stacked


def _is_the_same(row: OwnWindow, native: NativeWindow, pid: int) -> bool:
    if "native_id" in row.model_fields_set:
        return row.native_id == native.id
    return pid == native.pid and row.title == native.title


def _unstacked(row: OwnWindow, pid: int, name: str) -> Surface:
    return Surface(
        *(row.page_id, pid, name, row.title, row.bounds),
        on_screen=row.visible and not row.minimized,
        minimized=row.minimized,
        active=row.focused,
        has_pages=True,
    )


async def _own_windows(call: Call) -> OwnWindows:
    if (pid := own_pid(call)) is None:
        return OwnWindows()
    app, kept = call.app, memory(call)
    await app.intake.until(lambda: not app.restarting, _MAIN_SECONDS)
    if not app.has_agent:
        pages = [page for page in app.windows.open.values() if page.kind == "window" and page.url]
        return OwnWindows(name="Electron", windows=await asyncio.gather(*map(_by_its_own_word, pages)))
    # Main answers nothing while it shows a blocking box, and that box is then the window to find.
    known = kept.listed if kept.listed and kept.listed[0] == pid else None
    if known and main_is_blocked(call):
        return known[1]
    asking = asyncio.ensure_future(app.main(protocol.own_windows()))
    asking.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([asking], timeout=_MAIN_SECONDS if known else _FIRST_SECONDS)
    if not asking.done():
        kept.overdue = asking
    elif not asking.exception():
        known = kept.listed = pid, asking.result()
    return known[1] if known else OwnWindows()


def main_is_blocked(call: Call) -> bool:
    overdue = memory(call).overdue
    return bool(overdue and not overdue.done())


async def _by_its_own_word(window: Window) -> OwnWindow:
    with contextlib.suppress(ToolError, TimeoutError):
        return await asyncio.wait_for(window.run(protocol.own_window(window.id)), _MAIN_SECONDS)
    return OwnWindow(page_id=window.id, title="", bounds=Rect(0, 0, 0, 0))


def pick(call: Call, surfaces: list[Surface], pid: int | None, window_id: int | None) -> Surface:
    """The window named; for a pid alone, its frontmost."""
    if window_id is not None:
        named = [one for one in surfaces if one.id == window_id]
        if not named:
            raise ToolError("NOT_FOUND", "no_window", f"No window has window_id {window_id}.", _LIST_HINT)
        if pid not in (None, named[0].pid):
            error = f"Window {window_id} belongs to pid {named[0].pid}, not to {pid}."
            raise bad_argument(error, _LIST_HINT, "window_owner_mismatch")
        return named[0]
    if pid is None:
        whole = ' For the whole screen, pass scope: "desktop".' if hasattr(call.args, "scope") else ""
        raise bad_argument(f"{call.tool} needs pid or window_id.", _LIST_HINT + whole)
    # Of windows with no place in the stack, the oldest is taken.
    owned = [one for one in surfaces if one.pid == pid]
    if not owned:
        raise ToolError("NOT_FOUND", "no_window", f"pid {pid} has no window.", _LIST_HINT)
    return max(owned, key=lambda one: (not one.is_popup, one.on_screen, one.active, one.z_index or 0))


def topmost(surfaces: list[Surface], spot: Spot) -> Surface | None:
    under = [one for one in surfaces if one.on_screen and one.frame.holds(spot)]
    return max(under, key=lambda one: (one.z_index or 0, one.active), default=None)


async def _placed_pages(call: Call, surface: Surface) -> tuple[bool, list[tuple[Window, Rect]]]:
    """Whether the window is itself a page, and its pages from the back to the front."""
    app = call.app
    layout = Layout(page_id=surface.id)
    if app.has_agent and any(window.kind == "view" for window in app.windows.open.values()):
        async with app.state(Shutter).open(app.windows.get(surface.id)) as layout:
            pass
    own = layout.page_id == surface.id
    placed = [(surface.id, surface.bounds)] if own else []
    for view in layout.views:
        box = Rect(view.x, view.y, view.width, view.height).scaled(surface.bounds.width / layout.width)
        placed.append((view.window_id, box.moved(surface.bounds.x, surface.bounds.y)))
    if any(window_id not in app.windows.open for window_id, _ in placed):
        await app.sync()
    return own, [(app.windows.open[one], box) for one, box in placed if one in app.windows.open]


async def ratio_of(window: Window) -> float:
    return (await window.run(page_info())).viewport.device_pixel_ratio


async def panes_of(call: Call, surface: Surface) -> list[Pane]:
    """From the back to the front. A view that cannot be used now is left out."""
    await call.window(surface.id)
    panes = []
    for window, bounds in (await _placed_pages(call, surface))[1]:
        if not window.blocked and (window.url or window.id == surface.id):
            panes.append(Pane(window, bounds, await ratio_of(window)))
    return panes


async def picture_of(call: Call, screen: Screen, surface: Surface) -> Shot:
    """In physical pixels."""
    if surface.native and not surface.has_pages:
        return Shot(await screen.grab(surface.native))
    if not surface.has_pages:
        if sys.platform == "linux":
            error = "Wayland gives no picture of another program's window, or of a box that is held."
            raise refusal("ERROR", "no_picture", error, "Work it by the indices of its tree.")
        return Shot((await screen.grab()).crop(surface.bounds.corners()))
    size = round(surface.bounds.width), round(surface.bounds.height)
    own, placed = await _placed_pages(call, surface)
    if own:
        shot = (await photograph(call.app, await call.window(surface.id))).shot
        return (
            shot
            if (shot.image.size, shot.image.mode) == (size, "RGB")
            else Shot(flatten(shot.image).resize(size))
        )
    whole = Image.new("RGB", size, "white")
    for window, bounds in placed:
        corner = bounds.moved(-surface.bounds.x, -surface.bounds.y).corners()[:2]
        whole.paste(await capture(call.app, window), corner)
    return Shot(whole)
