"""Screenshots."""

import asyncio
from pathlib import Path

from PIL import Image

from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.iframes import box_in_window
from electroscope.app.protocol import page_info
from electroscope.app.window import Window
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Args, Box, Model
from electroscope.dispatch.arguments import ElementArgs, Milliseconds, PathText
from electroscope.dispatch.tool import tool
from electroscope.features.screenshots import protocol
from electroscope.features.screenshots.images import Place, Shot, encode
from electroscope.features.screenshots.marks import Edges, annotate, compare
from electroscope.features.screenshots.pictures import Photo, inline, legible_part, photograph
from electroscope.features.snapshot.outline import take_outline
from electroscope.features.snapshot.rows import Row

_UNMARKED = ("text", "paragraph", "generic")
_FIRST_PAINT_SECONDS = 1
_CONTEXT_PIXELS = 200
_TOO_LONG = "It is too long to read when made small, so only inlineBox comes inline. Scroll for another part."


class ScreenshotArgs(ElementArgs):
    name: str | None = None
    full_page: bool = True
    inline: bool = False
    """Also return the image."""
    annotate: bool = False
    """Draw refs."""
    compare_to: PathText | None = None
    """A PNG to diff against."""
    timeout_ms: Milliseconds = 30_000


class Screenshot(Model):
    path: str | None
    """Null when no disk took it. The image then comes inline."""
    width: int
    height: int
    pixel_ratio: float
    """Pixels of the file in one CSS pixel."""
    scale: float | None = None
    """Of the inline image to the file."""
    inline_box: Box | None = None
    """The part of a very long picture that the inline image shows."""
    changed_share: float | None = None
    changed_boxes: list[Box] | None = None
    diff_path: str | None = None
    refs: str | None = None
    """What `annotate` drew, as lines of a snapshot."""
    notes: list[str] | None = None


class Cleaned(Model):
    cleaned: str
    """The folder."""
    removed: int


@tool(core=True, read_only=True, masks="addresses")
async def screenshot(call: Call, args: ScreenshotArgs) -> Screenshot:
    """Save a PNG of a window, hidden or not, or of one element."""
    baseline = _read_png(args.compare_to) if args.compare_to is not None else None
    window = await call.window(usable=False)
    if args.annotate or not window.blocked or window.blocked.reason != "dialog_open":
        await call.window()
    element = await call.optional_element()
    photo = await (_of_element(call, element, args) if element else _of_window(call, window, args))
    shot, ratio = photo.shot, photo.places.get(window, Place(0, 0, 1)).ratio
    result = Screenshot(path=None, width=shot.image.width, height=shot.image.height, pixel_ratio=ratio)
    if args.annotate:
        marks, result.refs = await _marks(call, photo, element)
        shot = Shot(await asyncio.to_thread(annotate, shot.image, marks, ratio))
    workspace = call.app.workspace
    path = workspace.save_screenshot(await asyncio.to_thread(lambda: shot.png), args.name)
    result.path = str(path) if path else None
    images = [shot.image] if args.inline or not path else []
    if not path:
        photo.notes.append("No disk could take the file, so the picture comes inline.")
    if baseline:
        difference = await asyncio.to_thread(compare, baseline, photo.shot.image)
        result.changed_share, result.changed_boxes = float(f"{difference.share:.4g}"), difference.boxes
        diff = workspace.save_screenshot(
            encode(difference.picture), f"{path.stem[:40] if path else 'shot'}-diff"
        )
        result.diff_path = str(diff) if diff else None
        images += [difference.picture] if difference.share and (args.inline or not diff) else []
        if baseline.size != photo.shot.image.size:
            photo.notes.append(f"The sizes differ: compareTo is {baseline.width} by {baseline.height}.")
    if images and (
        part := legible_part(shot.image.size, ratio, _of_interest(result, photo.places.get(window)))
    ):
        images = [image.crop((part.x, part.y, part.x + part.width, part.y + part.height)) for image in images]
        result.inline_box = part
        photo.notes.append(_TOO_LONG)
    for image in images:
        picture, scale = await asyncio.to_thread(inline, image)
        call.pictures.append(picture)
        result.scale = result.scale or round(scale, 4)
    result.notes = photo.notes or None
    return result


@tool(needs="nothing", replay="never")
async def cleanup_screenshots(call: Call, args: Args) -> Cleaned:
    """Delete the screenshots that were taken. Other files in their folder stay."""
    folder = call.session.workspace.screenshots
    return Cleaned(cleaned=str(folder.path), removed=folder.clean())


def _of_interest(result: Screenshot, view: Place | None) -> tuple[float, float]:
    """Just before the largest change, else where the page is scrolled to."""
    if result.changed_boxes:
        return result.changed_boxes[0].x - _CONTEXT_PIXELS, result.changed_boxes[0].y - _CONTEXT_PIXELS
    return (view.x, view.y) if view else (0, 0)


def _read_png(given: str) -> Image.Image:
    hint = (
        "Give the path of an earlier screenshot. start_app clears its folder, so keep a baseline elsewhere."
    )
    try:
        with Image.open(Path(given), formats=["PNG", "JPEG"]) as image:
            return image.copy()
    except FileNotFoundError:
        raise ToolError("FILE_NOT_FOUND", "no_file", f"compareTo {given!r} does not exist.", hint) from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise bad_argument(f"compareTo {given!r} is not a PNG that can be read: {error}.", hint) from None


async def _of_window(call: Call, window: Window, args: ScreenshotArgs) -> Photo:
    """A picture of one colour is taken again, and is an error if the page should show more."""

    async def take() -> Photo:
        return await photograph(call.app, window, full_page=args.full_page, siblings=args.window_id is None)

    photo = await take()
    if not photo.shot.blank:
        return photo
    await call.app.intake.until(lambda: window.stage == "load", _FIRST_PAINT_SECONDS)
    shown = None if window.blocked else await window.run(protocol.text_in_view())
    photo = await take()
    if not photo.shot.blank:
        return photo
    if shown:
        error = f"The picture of window {window.id} is all one colour, though the page has {shown!r} in view."
        hint = "Read it with snapshot, and check its colours. If it is hidden, show it with window_set."
        raise ToolError("ERROR", "blank_picture", error, hint)
    photo.notes.append("It is all one colour, and the page has no text in view. See console_logs for why.")
    return photo


async def _of_element(call: Call, element: Element, args: ScreenshotArgs) -> Photo:
    window = element.window
    patience = args.timeout_ms if "timeout_ms" in args.model_fields_set else ElementArgs().timeout_ms
    await element.locator.wait_for(timeout=max(patience, 1), state="attached")
    await element.run(protocol.reveal())
    box = await box_in_window(element)
    hidden = ToolError(
        "ERROR", "not_visible", f"{element.label} is not visible.", "Open what contains it first."
    )
    if not box:
        raise hidden
    view = (await window.run(page_info())).viewport
    fits = min(box.x, box.y, view.width - box.x - box.width, view.height - box.y - box.height) > -1
    photo = await photograph(call.app, window, full_page=not fits)
    image = photo.shot.image
    if not (edges := _within(photo.places[window].locate(box), image)):
        raise hidden
    photo.shot = Shot(image.crop(edges))
    photo.places = {w: Place(p.x - edges[0], p.y - edges[1], p.ratio) for w, p in photo.places.items()}
    return photo


def _within(edges: Edges, image: Image.Image) -> Edges | None:
    left, top, right, bottom = max(edges[0], 0), max(edges[1], 0), *map(min, edges[2:], image.size)
    return (left, top, right, bottom) if left < right and top < bottom else None


async def _marks(call: Call, photo: Photo, root: Element | None) -> tuple[dict[int, Edges], str]:
    marks: dict[int, Edges] = {}
    rows: list[Row] = []
    for window, place in photo.places.items():
        if window.blocked or (root and window is not root.window):
            continue
        for row in await take_outline(call.app, window, root, boxes=True):
            edges = row.box and _within(place.locate(row.box), photo.shot.image)
            if edges and row.role not in _UNMARKED:
                marks[row.ref] = edges
                rows.append(row)
    return marks, "\n".join(row.text() for row in rows)
