"""cua-driver: seeing windows and the screen."""

import asyncio
from pathlib import Path
from typing import Any, Literal

from PIL import Image
from pydantic import Field, model_validator

from electroscope.app.call import Call, Picture
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.geometry import Rect
from electroscope.core.text import shorten
from electroscope.desktop import apps
from electroscope.dispatch.arguments import PathText
from electroscope.dispatch.tool import tool
from electroscope.features.cua.aiming import window_shot
from electroscope.features.cua.base import DESKTOP, CuaArgs, Pixel, TargetArgs, looking, memory
from electroscope.features.cua.native_dialogs import explain_dialog
from electroscope.features.cua.rules.scaling import ScaledPicture, enlarged
from electroscope.features.cua.rules.wire import CuaModel
from electroscope.features.cua.surfaces import Surface, list_surfaces, pick, picture_of
from electroscope.features.screenshots.images import Shot
from electroscope.features.screenshots.pictures import INLINE_SIDE, inline

_PLAIN_BYTES = 500_000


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
            degraded=not (surface.has_pages or (surface.tree and not surface.is_silent)) or None,
            popup=surface.is_popup or None,
        )


class ListWindowsArgs(CuaArgs):
    pid: int | None = None
    on_screen_only: bool = False
    app: str | None = None
    """A part of its name, or its bundle_id."""


class CuaWindowList(CuaModel):
    windows: list[CuaWindowRow]


class PictureArgs(CuaArgs):
    screenshot_out_file: PathText | None = None
    """Write a full-size PNG here instead."""
    max_image_dimension: int | None = Field(None, ge=0)
    """The longest side; 0 for full size."""


class Pictured(CuaModel):
    screenshot_width: int | None = None
    screenshot_height: int | None = None
    screenshot_scale: float | None = None
    """The picture's pixels for each physical one. Actions take the picture's."""
    screenshot_file_path: str | None = None
    capture_id: str | None = None


class ZoomArgs(TargetArgs):
    x1: Pixel
    y1: Pixel
    x2: Pixel
    y2: Pixel

    @model_validator(mode="before")
    @classmethod
    def _take_size(cls, given: Any) -> Any:
        """cua-driver also takes x, y, width and height."""
        sides = ("x", "y", "width", "height")
        if not isinstance(given, dict) or not all(isinstance(given.get(one), int | float) for one in sides):
            return given
        x, y, width, height = (given[one] for one in sides)
        corners = {"x1": x, "y1": y, "x2": x + width, "y2": y + height}
        return corners | {name: value for name, value in given.items() if name not in sides}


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
    """Top-level windows of all apps. A `degraded` one has no tree, only pixels."""
    surfaces = await list_surfaces(call, await looking(call, args), trees=True)
    wanted = [s for s in surfaces if args.pid in (None, s.pid) and (s.on_screen or not args.on_screen_only)]
    if name := (args.app or "").strip().casefold():
        known = [app for app in await asyncio.to_thread(apps.installed) if _goes_by(app, name)]
        runs = {
            s.pid for s in wanted if any(apps.is_run_of(apps.of_process(s.pid, ""), app) for app in known)
        }
        wanted = [s for s in wanted if name in s.app_name.casefold() or s.pid in runs]
    # The app's main window comes first, and z_index tells the stacking.
    ordered = sorted(wanted, key=lambda surface: (not surface.has_pages, surface.id))
    return CuaWindowList(windows=[CuaWindowRow.of(surface) for surface in ordered])


@tool(needs="nothing", read_only=True)
async def cua_zoom(call: Call, args: ZoomArgs) -> Zoomed:
    """Enlarge a part of a window's picture. Pass from_zoom to an action to give x, y in the result."""
    screen = await looking(call, args)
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
        part = (await picture_of(call, screen, surface)).image.crop(region.corners())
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
    screen = await looking(call, args)
    width, height, factor = await screen.size()
    if await screen.is_wayland():
        error, hint = "Wayland lets no program read the screen.", "Use cua_get_window_state."
        raise ToolError("ERROR", "unsupported_platform", error, hint)
    shot = Shot(await screen.grab())
    pictured = await hand_over(call, (0, DESKTOP), shot, args.screenshot_out_file, args.max_image_dimension)
    return DesktopState(
        **pictured.model_dump(), screen_width=width, screen_height=height, scale_factor=factor
    )


@tool(needs="nothing", read_only=True)
async def cua_get_screen_size(call: Call, args: CuaArgs) -> ScreenSize:
    """The screen's size in physical pixels, and its scale."""
    screen = await looking(call, args)
    width, height, factor = await screen.size()
    return ScreenSize(width=width, height=height, scale_factor=factor)


def _goes_by(app: apps.KnownApp, name: str) -> bool:
    return name in app.name.casefold() or name == (app.bundle_id or "").casefold()


def _scaled(image: Image.Image, scale: float) -> tuple[int, int]:
    return max(round(image.width * scale), 1), max(round(image.height * scale), 1)


async def hand_over(
    call: Call, key: tuple[int, int] | None, shot: Shot, out_file: str | None, side: int | None
) -> Pictured:
    """Give the caller a picture. With a `key`, take its pixels as those of the actions to come."""
    path, whole = None, shot.image
    scale = min(side / max(whole.size), 1) if side else 1.0
    if scale < 1:
        shot = Shot(await asyncio.to_thread(whole.resize, _scaled(whole, scale), Image.Resampling.LANCZOS))
    if out_file:
        path = await asyncio.to_thread(_write, out_file, shot)
    elif side is not None or (
        max(whole.size) <= INLINE_SIDE and len(await asyncio.to_thread(lambda: shot.png)) <= _PLAIN_BYTES
    ):
        call.pictures.append(Picture(await asyncio.to_thread(lambda: shot.png), "image/png"))
    else:
        picture, scale = await asyncio.to_thread(inline, whole)
        call.pictures.append(picture)
    kept, (width, height) = memory(call), _scaled(whole, scale)
    if key:
        kept.scales[key], kept.captures[key] = scale, f"c{next(kept.capture_numbers):08x}"
    return Pictured(
        screenshot_width=width,
        screenshot_height=height,
        screenshot_scale=round(scale, 4),
        screenshot_file_path=path,
        capture_id=kept.captures[key] if key else None,
    )


def _write(given: str, shot: Shot) -> str:
    hint = "Give the path of a .png file in a folder that can be written to."
    try:
        path, png = Path(given).expanduser().absolute(), shot.png
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as existing:
                if existing.read(8) != png[:8]:
                    raise bad_argument(f"{path} exists and is no PNG, so it was left alone.", hint)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
    except (OSError, ValueError, RuntimeError) as error:
        raise bad_argument(f"screenshot_out_file cannot be written: {error}", hint, "not_writable") from None
    return str(path)
