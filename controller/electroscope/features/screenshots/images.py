"""Pictures in memory."""

import functools
import io
from dataclasses import dataclass

from PIL import Image

from electroscope.core.geometry import Rect
from electroscope.core.model import Box


@dataclass(frozen=True)
class Place:
    """Where a page's viewport lies in a picture, and how many pixels one of its CSS pixels takes."""

    x: float
    y: float
    ratio: float

    def locate(self, box: Box | Rect) -> tuple[int, int, int, int]:
        """Left, top, right and bottom in the picture."""
        left, top = self.x + box.x * self.ratio, self.y + box.y * self.ratio
        return (
            round(left),
            round(top),
            round(left + box.width * self.ratio),
            round(top + box.height * self.ratio),
        )


class Shot:
    """A picture as PNG bytes or as pixels, turned into the other only when that is asked for."""

    def __init__(self, source: bytes | Image.Image) -> None:
        self._source = source

    @functools.cached_property
    def image(self) -> Image.Image:
        """Its size is known at once; its pixels are decoded on first use."""
        source = self._source
        return Image.open(io.BytesIO(source)) if isinstance(source, bytes) else source

    @functools.cached_property
    def png(self) -> bytes:
        return self._source if isinstance(self._source, bytes) else encode(self._source)

    @property
    def blank(self) -> bool:
        """Whether it is all one colour."""
        # One colour packs far tighter than this, so most pictures need no decoding.
        if (
            isinstance(self._source, bytes)
            and len(self._source) > 2000 + self.image.width * self.image.height / 50
        ):
            return False
        return self.image.getcolors(1) is not None


def encode(image: Image.Image, jpeg_quality: int | None = None) -> bytes:
    buffer = io.BytesIO()
    if jpeg_quality:
        flatten(image).save(buffer, "JPEG", quality=jpeg_quality)
    else:
        image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()


def flatten(image: Image.Image) -> Image.Image:
    """An RGB copy, with white behind what is transparent."""
    if not image.has_transparency_data:
        return image.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
