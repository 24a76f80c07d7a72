"""cua-driver: seeing windows and the screen."""

import asyncio
from pathlib import Path
from typing import Literal

from PIL import Image
from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.cap import REPLY_BYTES
from electroscope.core.errors import bad_argument
from electroscope.core.geometry import Rect
from electroscope.core.text import dumps, shorten, size
from electroscope.dispatch.arguments import PathText
from electroscope.dispatch.tool import tool
from electroscope.features.cua.aiming import guest_in, window_shot
from electroscope.features.cua.base import DESKTOP, CuaArgs, Pixel, TargetArgs, entered, memory
from electroscope.features.cua.native_dialogs import explain_dialog
from electroscope.features.cua.rules.scaling import ScaledPicture, enlarged
from electroscope.features.cua.rules.tree import TreeElement, how_many_fit, is_only_drawn, project
from electroscope.features.cua.rules.wire import CuaModel, Escalation
from electroscope.features.cua.surfaces import Pane, Surface, list_surfaces, panes_of, pick, picture_of
from electroscope.features.screenshots.images import encode
from electroscope.features.screenshots.pictures import inline
from electroscope.features.snapshot.outline import take_outline
from electroscope.features.snapshot.rows import Row

_TREE_BYTES = 16_000
_OTHER_BYTES = 2500


class Bounds(CuaModel):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def of(cls, rect: Rect) -> "Bounds":
        return cls(**{side: round(value) for side, value in rect._asdict().items()})


class CuaWindowRow(CuaModel):
    window_id: int
    pid: int
    app_name: str
    title: str
    bounds: Bounds
    z_index: int | None
    """Higher is nearer the front; null where that is not known."""
    is_on_screen: bool
    minimized: bool
    active: bool
    degraded: bool | None = None
    """It has no tree: work it by pixels, in the foreground."""
    popup: bool | None = None

    @classmethod
    def of(cls, surface: Surface) -> "CuaWindowRow":
        return cls(
            window_id=surface.id,
            pid=surface.pid,
            app_name=surface.app_name,
            title=shorten(surface.title, 200),
            bounds=Bounds.of(surface.bounds),
            z_index=surface.z_index,
            is_on_screen=surface.on_screen,
            minimized=surface.minimized,
            active=surface.active,
            degraded=not surface.has_pages or None,
            popup=surface.is_popup or None,
        )


class ListWindowsArgs(CuaArgs):
    pid: int | None = None
    on_screen_only: bool = False


class CuaWindowList(CuaModel):
    windows: list[CuaWindowRow]


class PictureArgs(CuaArgs):
    screenshot_out_file: PathText | None = None
    """Write a full-size PNG here instead."""


class StateArgs(PictureArgs, TargetArgs):
    query: str | None = None
    """Keep matches and their ancestors."""
    max_elements: int = Field(5000, ge=1)
    max_depth: int | None = Field(None, ge=1)
    include_screenshot: bool = True


class Pictured(CuaModel):
    screenshot_width: int | None = None
    screenshot_height: int | None = None
    screenshot_scale: float | None = None
    """The picture's pixels for each physical one. Actions take the picture's."""
    screenshot_file_path: str | None = None


class CuaWindowState(Pictured):
    pid: int
    window_id: int
    app_name: str
    window_title: str
    window_bounds: Bounds
    snapshot_id: str
    element_count: int
    total_element_count: int
    returned_element_count: int = 0
    elements_complete: bool
    degraded: bool | None = None
    degraded_reason: str | None = None
    escalation: Escalation | None = None
    menu_bar: Bounds | None = None
    """On the screen, above the picture."""
    elements_file: str | None = None
    hint: str | None = None
    tree_markdown: str = ""
    elements: list[TreeElement] = Field(default_factory=list)


class ZoomArgs(TargetArgs):
    x1: Pixel
    y1: Pixel
    x2: Pixel
    y2: Pixel


class Zoomed(CuaModel):
    width: int
    height: int
    region: dict[Literal["x", "y", "width", "height"], float]
    """What it shows, in the pixels of the window's picture."""
    mapping: str


class ScreenSize(CuaModel):
    width: int
    height: int
    scale_factor: float


class DesktopState(Pictured):
    screen_width: int
    screen_height: int
    scale_factor: float


@tool(needs="nothing", read_only=True)
async def cua_list_windows(call: Call, args: ListWindowsArgs) -> CuaWindowList:
    """Top-level windows: the app's, and on X11 all others, which are `degraded` (pixels only)."""
    async with entered(call, args) as screen:
        surfaces = await list_surfaces(call, screen)
    wanted = (s for s in surfaces if args.pid in (None, s.pid) and (s.on_screen or not args.on_screen_only))
    # The app's main window comes first, and z_index tells the stacking.
    ordered = sorted(wanted, key=lambda surface: (not surface.has_pages, surface.id))
    return CuaWindowList(windows=[CuaWindowRow.of(surface) for surface in ordered])


@tool(needs="nothing", read_only=True, masks="addresses")
async def cua_get_window_state(call: Call, args: StateArgs) -> CuaWindowState:
    """A window's tree and picture. Call it before each action: it makes the window's earlier indices and
    tokens stale. Actions take x, y in this picture's pixels; `frame` is in the screen's."""
    async with entered(call, args) as screen:
        surfaces = await list_surfaces(call, screen)
        surface = pick(call, surfaces, args.pid, args.window_id)
        rows: list[Row] = []
        with explain_dialog(call, surface, surfaces):
            for pane in await panes_of(call, surface) if surface.has_pages else []:
                rows += await _rows_of(call, pane)
        rows = [] if is_only_drawn(rows) else rows
        pictured, hint = Pictured(), None
        if args.include_screenshot or args.screenshot_out_file:
            if surface.has_pages or surface.on_screen:
                image = await picture_of(call, screen, surface)
                pictured = await _hand_over(call, surface.key, image, args.screenshot_out_file)
            else:
                hint = "It is minimized, so it has no picture. An action in the foreground restores it."
    snapshot = memory(call).snapshots.add(surface.pid, surface.id, [row.ref for row in rows])
    elements, complete = project(snapshot.id, rows, args.query, args.max_depth, args.max_elements)
    state = CuaWindowState(
        **pictured.model_dump(),
        pid=surface.pid,
        window_id=surface.id,
        app_name=surface.app_name,
        window_title=shorten(surface.title, 200),
        window_bounds=Bounds.of(surface.bounds),
        snapshot_id=snapshot.id,
        element_count=len(rows),
        total_element_count=len(rows),
        elements_complete=complete,
        hint=hint,
    )
    if surface.native and surface.on_screen and (height := surface.bounds.y - surface.native.bounds.y) > 2:
        state.menu_bar = Bounds.of(surface.native.bounds._replace(height=height))
    if not rows:
        _degrade(state, surface)
    _fill(call, state, elements)
    return state


@tool(needs="nothing", read_only=True)
async def cua_zoom(call: Call, args: ZoomArgs) -> Zoomed:
    """Enlarge a part of a window's picture. Pass from_zoom to an action to give x, y in the result."""
    async with entered(call, args) as screen:
        surfaces = await list_surfaces(call, screen)
        surface = pick(call, surfaces, args.pid, args.window_id)
        whole = window_shot(call, surface)
        (left, top), (right, bottom) = (
            whole.to_window((args.x1, args.y1)),
            whole.to_window((args.x2, args.y2)),
        )
        region = Rect(round(left), round(top), round(right - left), round(bottom - top)).within(whole.shows)
        if not region:
            hint = f"Give x1 < x2 and y1 < y2, within {whole.width} by {whole.height}."
            raise bad_argument("The region holds no pixel of the window's picture.", hint)
        with explain_dialog(call, surface, surfaces):
            part = (await picture_of(call, screen, surface)).crop(region.corners())
    large = part.resize(enlarged(*part.size), Image.Resampling.BICUBIC)
    picture, scale = await asyncio.to_thread(inline, large)
    call.pictures.append(picture)
    zoom = memory(call).zooms[surface.key] = ScaledPicture(region, *_scaled(large, scale))
    x, y, width, height = (round(side, 2) for side in region.scaled(whole.width / whole.shows.width))
    return Zoomed(
        width=zoom.width,
        height=zoom.height,
        region={"x": x, "y": y, "width": width, "height": height},
        mapping=f"x = {x:g} + x * {width:g} / {zoom.width}; y = {y:g} + y * {height:g} / {zoom.height}",
    )


@tool(needs="nothing", read_only=True)
async def cua_get_desktop_state(call: Call, args: PictureArgs) -> DesktopState:
    """A picture of the real screen. Actions with scope "desktop" take x, y in its pixels."""
    async with entered(call, args) as screen:
        width, height, factor = await screen.size()
        pictured = await _hand_over(call, (0, DESKTOP), await screen.grab(), args.screenshot_out_file)
    return DesktopState(
        **pictured.model_dump(), screen_width=width, screen_height=height, scale_factor=factor
    )


@tool(needs="nothing", read_only=True)
async def cua_get_screen_size(call: Call, args: CuaArgs) -> ScreenSize:
    """The screen's size in physical pixels, and its scale."""
    async with entered(call, args) as screen:
        width, height, factor = await screen.size()
    return ScreenSize(width=width, height=height, scale_factor=factor)


async def _rows_of(call: Call, pane: Pane, depth: int = 0) -> list[Row]:
    """With their boxes on the screen, and each webview's page below its element."""
    rows = []
    for row in await take_outline(call.app, pane.window, boxes=True):
        assert row.box
        row.box, row.depth = pane.to_screen(row.box), row.depth + depth
        rows.append(row)
        if row.role == "webview":
            row.states = []
            if guest := await guest_in(call, pane, row.box):
                rows += await _rows_of(call, guest, row.depth + 1)
    return rows


def _degrade(state: CuaWindowState, surface: Surface) -> None:
    what = "the page only draws pixels" if surface.has_pages else "only Electron pages have a tree"
    how = "" if surface.has_pages else ', with delivery_mode: "foreground"'
    state.degraded, state.degraded_reason = True, f"ax_tree_empty: {what}"
    state.escalation = Escalation(recommended="px", reason=f"act by x and y in the picture{how}")


def _fill(call: Call, state: CuaWindowState, elements: list[TreeElement]) -> None:
    """The lines say the most for their size, so the elements get the room that they leave."""
    lines = [element.line() for element in elements]
    state.tree_markdown = "\n".join(lines[: how_many_fit(map(size, lines), _TREE_BYTES)])
    room = REPLY_BYTES - _OTHER_BYTES - size(state.tree_markdown)
    state.elements = elements[: how_many_fit((size(element.to_json()) + 1 for element in elements), room)]
    state.returned_element_count = len(state.elements)
    if len(state.elements) < len(elements):
        whole = dumps({"tree_markdown": "\n".join(lines), "elements": [one.to_json() for one in elements]})
        file = call.session.workspace.save_result(call.tool, ".json", whole.encode())
        state.elements_complete, state.elements_file = False, str(file) if file else None
        state.hint = (
            f"Cut to fit: of {len(elements)}, tree_markdown has {len(state.tree_markdown.splitlines())} and "
            f"elements {len(state.elements)}. Every index works. Narrow with query, or read elements_file."
        )


def _scaled(image: Image.Image, scale: float) -> tuple[int, int]:
    return max(round(image.width * scale), 1), max(round(image.height * scale), 1)


async def _hand_over(call: Call, key: tuple[int, int], image: Image.Image, out_file: str | None) -> Pictured:
    """Give the caller a picture, and take its pixels as those of the actions to come."""
    path, scale = None, 1.0
    if out_file:
        path = await asyncio.to_thread(_write, out_file, image)
    else:
        picture, scale = await asyncio.to_thread(inline, image)
        call.pictures.append(picture)
    memory(call).scales[key] = scale
    width, height = _scaled(image, scale)
    return Pictured(
        screenshot_width=width,
        screenshot_height=height,
        screenshot_scale=round(scale, 4),
        screenshot_file_path=path,
    )


def _write(given: str, image: Image.Image) -> str:
    hint = "Give the path of a .png file in a folder that can be written to."
    try:
        path, png = Path(given).expanduser().absolute(), encode(image)
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as existing:
                if existing.read(8) != png[:8]:
                    raise bad_argument(f"{path} exists and is no PNG, so it was left alone.", hint)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
    except (OSError, ValueError, RuntimeError) as error:
        raise bad_argument(f"screenshot_out_file cannot be written: {error}", hint, "not_writable") from None
    return str(path)
