"""Draws on pictures: the refs of elements, and what differs from another picture."""

import functools
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFont

from electroscope.core.model import Box
from electroscope.features.screenshots.images import flatten

Edges = tuple[int, int, int, int]

_COLOURS = ("#c2185b", "#1565c0", "#2e7d32", "#6a1b9a", "#bf360c")
# Of 255. Rounding in the rasteriser moves a channel by a step or two.
_TOLERANCE = 3
_CELL = 16
_MAX_BOXES = 20


def annotate(image: Image.Image, marks: dict[int, Edges], ratio: float) -> Image.Image:
    """A copy, with a frame around each element and its ref above the frame's corner."""
    marked = flatten(image)
    draw = ImageDraw.Draw(marked)
    font = ImageFont.load_default(round(12 * max(ratio, 1)))
    for ref, edges in marks.items():
        draw.rectangle(edges, outline=_COLOURS[ref % len(_COLOURS)], width=max(round(ratio), 1))
    taken: list[Edges] = []
    for ref, (left, top, _, _) in marks.items():
        _, _, width, height = (round(edge) + 3 for edge in draw.textbbox((0, 0), str(ref), font))
        x, y = max(left, 0), max(top - height, 0)
        # Nested elements share a corner.
        while clash := next((t for t in taken[-50:] if _overlap(t, (x, y, x + width, y + height))), None):
            x = clash[2] + 1
        taken.append((x, y, x + width, y + height))
        draw.rectangle(taken[-1], fill=_COLOURS[ref % len(_COLOURS)])
        draw.text((x + 2, y), str(ref), "white", font)
    return marked


def _overlap(a: Edges, b: Edges) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@dataclass(frozen=True)
class Difference:
    share: float
    boxes: list[Box]
    """The largest areas, largest first."""
    picture: Image.Image


def compare(before: Image.Image, after: Image.Image) -> Difference:
    """Where the sizes differ, what only one of them covers counts as changed."""
    size = (max(before.width, after.width), max(before.height, after.height))
    channels = ImageChops.difference(flatten(before), flatten(after)).split()
    mask = Image.new("L", size, 255)
    mask.paste(functools.reduce(ImageChops.lighter, channels).point(lambda step: 255 * (step > _TOLERANCE)))
    picture = Image.new("RGB", size, "white")
    picture.paste(after.convert("L").point(lambda grey: 170 + grey // 3))
    picture.paste("red", mask=mask)
    areas = sorted(_areas(mask), key=lambda box: -box.width * box.height)[:_MAX_BOXES]
    draw = ImageDraw.Draw(picture)
    for box in areas:
        draw.rectangle((box.x - 3, box.y - 3, box.x + box.width + 2, box.y + box.height + 2), outline="blue")
    return Difference(mask.histogram()[255] / (size[0] * size[1]), areas, picture)


def _areas(mask: Image.Image) -> list[Box]:
    """Changed pixels in neighbouring cells of a grid make one area."""
    # In two steps, since one changed pixel of a whole cell averages to less than one.
    grid = mask.reduce(4).point(lambda mean: 255 * (mean > 0)).reduce(_CELL // 4)
    cells = {(i % grid.width, i // grid.width) for i, mean in enumerate(grid.tobytes()) if mean}
    areas = []
    while cells:
        group = [cells.pop()]
        for x, y in group:
            near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & cells
            cells -= near
            group += near
        xs, ys = zip(*group, strict=True)
        left, top = min(xs) * _CELL, min(ys) * _CELL
        if tight := mask.crop((left, top, (max(xs) + 1) * _CELL, (max(ys) + 1) * _CELL)).getbbox():
            x0, y0, x1, y1 = tight
            areas.append(Box(x=left + x0, y=top + y0, width=x1 - x0, height=y1 - y0))
    return areas
