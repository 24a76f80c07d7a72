"""The pictures that callers are given, and the way back from their pixels."""

from typing import NamedTuple

from electroscope.core.geometry import Rect, Spot

_MOST_ZOOM = 8
_ZOOMED_SIDE = 1000


class ScaledPicture(NamedTuple):
    """A picture that a caller was given: its size, and the part of a window that it shows."""

    shows: Rect
    """In physical pixels from the window's top left."""
    width: int
    height: int

    def to_window(self, spot: Spot) -> Spot:
        x, y, width, height = self.shows
        return x + spot[0] * width / self.width, y + spot[1] * height / self.height


def enlarged(width: int, height: int) -> tuple[int, int]:
    """The size at which to show a region. A whole factor keeps each pixel's edges sharp."""
    factor = min(max(_ZOOMED_SIDE // max(width, height), 2), _MOST_ZOOM)
    return width * factor, height * factor
