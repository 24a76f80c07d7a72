"""Measures a drag on a canvas by its pixels."""

import asyncio
import math
from itertools import takewhile
from typing import cast

from PIL import Image, ImageChops, ImageFilter

from electroscope.app.app import App
from electroscope.app.protocol import page_info
from electroscope.app.window import Window
from electroscope.core.geometry import Point, Rect
from electroscope.features.drag.verdicts.trace import Painting
from electroscope.features.screenshots.pictures import capture

_NOISE = 24
"""Levels of colour by which smoothing may differ."""
_FITS = 0.8
_MOST_PIXELS = 60_000
_MARKS = 4


def _differing(a: Image.Image, b: Image.Image, noise: int = _NOISE) -> Image.Image:
    red, green, blue = ImageChops.difference(a, b).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] * noise + [255] * (256 - noise))


def _count(mask: Image.Image) -> int:
    return mask.histogram()[255]


def _shift(before: Image.Image, now: Image.Image, changed: Image.Image, way: Point) -> Point | None:
    """The movement, of those along the pointer's way or one of its axes, that explains the changed pixels."""
    left, top, right, bottom = area = cast(tuple[int, int, int, int], changed.getbbox())
    mask = changed.crop(area)
    whole = Image.new("L", before.size, 255)

    def pairs(old: Image.Image, new: Image.Image) -> list[tuple[Image.Image, Image.Image, int]]:
        return [(new.crop(area), old, -1), (old.crop(area), new, 1)]

    sharp = pairs(before, now)

    def misfit(
        by: tuple[int, int], compared: list[tuple[Image.Image, Image.Image, int]] = sharp, noise: int = _NOISE
    ) -> float:
        x, y = by
        wrong = seen = 0
        for picture, other, n in compared:
            moved = (left + n * x, top + n * y, right + n * x, bottom + n * y)
            # What comes from beyond the canvas, or goes there, cannot be compared.
            known = ImageChops.darker(mask, whole.crop(moved))
            wrong += _count(ImageChops.darker(known, _differing(picture, other.crop(moved), noise)))
            seen += _count(known)
        return wrong / seen if seen else 1

    length = max(round(math.hypot(*way)), 1)
    stride = max(1, round(length * mask.width * mask.height / _MOST_PIXELS / 60))
    shares = [n / length for n in range(length + 12, 2, -stride)] + [1]
    tries = {
        (round(way.x * s * x), round(way.y * s * y)) for s in shares for x, y in ((1, 1), (1, 0), (0, 1))
    }
    best = min(tries, key=lambda by: (misfit(by), math.dist(by, way)))
    around = [
        (best[0] + x * n, best[1] + y * n) for n in range(-stride, stride + 1) for x, y in ((1, 0), (0, 1))
    ]
    best = min(around, key=lambda by: (misfit(by), math.dist(by, best)))
    # A plain shape that overlaps its old place changes only at its ends, and any shift from the true one
    # up to the shape's size explains that.
    far, exact = round(math.hypot(*best)), misfit(best, noise=1)
    nearer = ((round(best[0] * n / far), round(best[1] * n / far)) for n in range(far - 1, 2, -1))
    best = [best, *takewhile(lambda by: misfit(by, noise=1) <= exact < 1 - _FITS, nearer)][-1]
    # A thin line that has moved by part of a pixel is smoothed in another way.
    blurred = pairs(*(shot.filter(ImageFilter.BoxBlur(1)) for shot in (before, now)))
    return Point(*best) if misfit(best, blurred) <= 1 - _FITS else None


def compare(before: Image.Image, now: Image.Image, press: Point, pointer: Point) -> Painting:
    changed = _differing(before, now)
    if _count(changed) < _MARKS or not (area := changed.getbbox()):
        return Painting()
    way = Point(pointer.x - press.x, pointer.y - press.y)
    box = Rect(area[0], area[1], area[2] - area[0], area[3] - area[1])
    return Painting(changed=box, shift=_shift(before, now, changed, way))


class CanvasShots:
    """Screenshots, because a WebGL or tainted canvas cannot be read from the page."""

    def __init__(self, app: App, window: Window, press: Point) -> None:
        self._app, self._window, self._press = app, window, press
        self._shots: list[tuple[Image.Image, Point]] = []

    async def look(self, pointer: Point) -> None:
        self._shots.append((await capture(self._app, self._window), pointer))

    async def paintings(self, canvas: Rect) -> list[Painting]:
        """The last three looks against the first, in the window's CSS pixels."""
        viewport = (await self._window.run(page_info())).viewport
        size = (round(viewport.width), round(viewport.height))
        area = canvas.within(Rect(0, 0, *size)) or canvas
        edges = (round(area.x), round(area.y), round(area.x + area.width), round(area.y + area.height))

        def measure() -> list[Painting]:
            shots = [(shot.resize(size).crop(edges), pointer) for shot, pointer in self._shots]
            (first, _), (pressed, _), (begun, _), *later = shots
            found = []
            for shot, pointer in later:
                painting = compare(first, shot, self._press, pointer)
                # The press itself may select the shape, or have the whole canvas drawn anew.
                if not painting.shift and (since := compare(pressed, shot, self._press, pointer)).shift:
                    painting = since
                painting.changed = painting.changed and painting.changed.moved(*edges[:2])
                painting.still = _count(_differing(begun, shot)) < _MARKS
                found.append(painting)
            return found

        return await asyncio.to_thread(measure)
