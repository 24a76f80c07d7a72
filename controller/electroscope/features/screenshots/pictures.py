"""Takes pictures of windows as a user sees them, with their views in place."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from PIL import Image

from electroscope.app.app import App
from electroscope.app.call import Picture
from electroscope.app.state import FeatureState
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.model import Box
from electroscope.features.screenshots.camera import Camera
from electroscope.features.screenshots.images import Place, Shot, encode, flatten
from electroscope.features.screenshots.protocol import Layout, PlacedView, keep_painting, stop_painting

INLINE_SIDE = 1568
# As base64 it is a third larger, and still within 1 MB.
_INLINE_BYTES = 750_000
_LEAST_LEGIBLE = 0.65


@dataclass
class Photo:
    shot: Shot
    places: dict[Window, Place] = field(default_factory=dict)
    """Of each page in the picture."""
    notes: list[str] = field(default_factory=list)


class Shutter(FeatureState):
    """One picture at a time: a whole page is taken by resizing or scrolling it."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lock = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def open(self, window: Window) -> AsyncIterator[Layout]:
        """Gives the layout of the native window, whose pages keep painting meanwhile."""
        app = self.app
        async with self._lock, contextlib.AsyncExitStack() as awake:
            await awake.enter_async_context(window.awake())
            layout = await app.main(keep_painting(window.id)) if app.has_agent else Layout()
            try:
                drawn = {layout.page_id, *(view.window_id for view in layout.views)}
                for other in [one for one in app.windows.open.values() if one.id in drawn]:
                    await awake.enter_async_context(other.awake())
                yield layout
            finally:
                if layout.awake:
                    app.intake.spawn(app.main(stop_painting()))


async def capture(app: App, window: Window) -> Image.Image:
    """The viewport in device pixels, as RGB, with child views in place."""
    return flatten((await photograph(app, window)).shot.image)


async def photograph(app: App, window: Window, *, full_page: bool = False, siblings: bool = False) -> Photo:
    """With `siblings`, a view is taken along with the others of its native window."""
    async with app.state(Shutter).open(window) as layout:
        views = layout.views
        if siblings and len(views) > 1 and any(view.window_id == window.id for view in views):
            size = (round(layout.width * layout.density), round(layout.height * layout.density))
            photo = Photo(Shot(Image.new("RGB", size, layout.background[:7])))
            await _add_views(app, photo, Place(0, 0, 1), layout)
            return photo
        photo = await _of_page(app, window, full_page=full_page, stretches=layout.stretches)
        if views and layout.page_id == window.id:
            await _add_views(app, photo, photo.places[window], layout)
        return photo


async def _of_page(app: App, window: Window, *, full_page: bool = False, stretches: bool = False) -> Photo:
    notes: list[str] = []
    camera = Camera(app, window, notes)
    metrics = await camera.measure()
    if not metrics:
        shot = await camera.viewport(answers=False)
        return Photo(shot, {window: Place(0, 0, 1)}, notes)
    ratio = metrics.ratio
    if full_page and metrics.scrolls:
        shot = await camera.whole(metrics, stretches=stretches)
        place = Place(metrics.scroll_x * ratio, metrics.scroll_y * ratio, ratio)
    else:
        shot, place = await camera.viewport(), Place(0, 0, ratio)
    return Photo(shot, {window: place}, notes)


async def _add_views(app: App, photo: Photo, corner: Place, layout: Layout) -> None:
    """A page's own picture leaves out the views that lie over it."""

    async def of_view(view: PlacedView) -> Photo | None:
        window = app.windows.open.get(view.window_id)
        try:
            return await _of_page(app, window) if window and window.url else None
        except ToolError as error:
            photo.notes.append(f"View {view.window_id} is left out. {error.error}")
            return None

    canvas, views, density = flatten(photo.shot.image), layout.views, layout.density
    for view, taken in zip(views, await asyncio.gather(*map(of_view, views)), strict=True):
        if taken:
            x, y = round(corner.x + view.x * density), round(corner.y + view.y * density)
            layer = taken.shot.image.convert("RGBA")
            canvas.paste(layer, (x, y), layer)
            photo.places |= {window: Place(x, y, place.ratio) for window, place in taken.places.items()}
            photo.notes += taken.notes
    photo.shot = Shot(canvas)


def legible_part(size: tuple[int, int], ratio: float, corner: tuple[float, float]) -> Box | None:
    """The part to show of a picture that is too long to be read when it is made small, from `corner` on."""
    side = max(min(size), round(INLINE_SIDE * ratio))
    if max(size) * _LEAST_LEGIBLE <= side:
        return None
    width, height = (min(length, side) for length in size)
    x, y = max(min(round(corner[0]), size[0] - width), 0), max(min(round(corner[1]), size[1] - height), 0)
    return Box(x=x, y=y, width=width, height=height)


def inline(image: Image.Image) -> tuple[Picture, float]:
    """A picture small enough to go with a reply, and its size as a share of the image's."""
    scale = min(1, INLINE_SIDE / max(image.size))
    while True:
        size = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
        small = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2) if scale < 1 else image
        for quality in (None, 85, 60):
            if len(data := encode(small, quality)) <= _INLINE_BYTES:
                return Picture(data, "image/jpeg" if quality else "image/png"), scale
        scale *= 0.75
