"""What the app shows at one moment, and how that is drawn as one picture."""

import io
import math
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Size = tuple[int, int]

BACKDROP = "#20242c"
INK = "#f2f4f8"
_GAP = 12


class Layer(NamedTuple):
    """One page, at its place in a native window."""

    jpeg: bytes
    x: int
    y: int
    size: Size


class Pane(NamedTuple):
    """A native window."""

    size: Size
    layers: tuple[Layer, ...]


Scene = tuple[Pane, ...]
"""The windows that are shown."""


def weight(scene: Scene) -> int:
    return sum(len(layer.jpeg) for pane in scene for layer in pane.layers)


def _arranged(scene: Scene) -> tuple[list[tuple[int, int]], Size]:
    """Side by side, in rows: a window that lies over another would hide what happens there."""
    across = math.ceil(math.sqrt(len(scene))) or 1
    corners, width, top = [], 0, 0
    for row in (scene[start : start + across] for start in range(0, len(scene), across)):
        left = 0
        for pane in row:
            corners.append((left, top))
            left += pane.size[0] + _GAP
        width, top = max(width, left), top + max(pane.size[1] for pane in row) + _GAP
    return corners, (max(width - _GAP, 1), max(top - _GAP, 1))


def stage(scenes: list[Scene], limit: Size) -> Size:
    """A size within `limit` that suits all of them."""
    sizes = [_arranged(scene)[1] for scene in scenes if scene] or [(640, 400)]
    fitted = [_scaled(size, _fit(size, limit)) for size in sizes]
    return max(width for width, _ in fitted), max(height for _, height in fitted)


def _fit(size: Size, limit: Size) -> float:
    return min(1, limit[0] / size[0], limit[1] / size[1])


def _scaled(size: Size, scale: float) -> Size:
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def draw(scene: Scene, size: Size) -> Image.Image:
    canvas = Image.new("RGB", size, BACKDROP)
    if not scene:
        middle = (size[0] / 2, size[1] / 2)
        ImageDraw.Draw(canvas).text(middle, "No window is shown", INK, ImageFont.load_default(18), "mm")
    corners, whole = _arranged(scene)
    scale = _fit(whole, size)
    left, top = ((room - used * scale) / 2 for room, used in zip(size, whole, strict=True))
    for pane, (x, y) in zip(scene, corners, strict=True):
        window = Image.new("RGB", _scaled(pane.size, scale), "white")
        for layer in pane.layers:
            with Image.open(io.BytesIO(layer.jpeg)) as page:
                small = page.resize(_scaled(layer.size, scale), Image.Resampling.BICUBIC)
            window.paste(small, (round(layer.x * scale), round(layer.y * scale)))
        canvas.paste(window, (round(left + x * scale), round(top + y * scale)))
    return canvas


def write_line(image: Image.Image, corner: tuple[int, int], width: int, text: str, colour: str = INK) -> None:
    """One line, cut to `width`."""
    font, text = ImageFont.load_default(15), " ".join(text.split())[:300]
    while len(text) > 1 and font.getlength(text) > width:
        text = f"{text[: min(len(text) - 2, int(len(text) * width / font.getlength(text)))]}…"
    ImageDraw.Draw(image).text(corner, text, colour, font)
