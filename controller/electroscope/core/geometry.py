"""Rectangles in the screen's physical pixels, and pictures of them."""

from typing import NamedTuple

Spot = tuple[float, float]

_MOST_ZOOM = 8
_ZOOMED_SIDE = 1000


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Spot:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, spot: Spot) -> bool:
        return self.x <= spot[0] < self.x + self.width and self.y <= spot[1] < self.y + self.height

    def moved(self, dx: float, dy: float) -> "Rect":
        return self._replace(x=self.x + dx, y=self.y + dy)

    def scaled(self, factor: float) -> "Rect":
        return Rect(*(side * factor for side in self))

    def within(self, other: "Rect") -> "Rect | None":
        """The part that lies in the other."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Rect(x, y, right - x, bottom - y) if right > x and bottom > y else None

    def corners(self) -> tuple[int, int, int, int]:
        """As Pillow takes a box."""
        return round(self.x), round(self.y), round(self.x + self.width), round(self.y + self.height)


class Shot(NamedTuple):
    """A picture that a caller was given: its size, and the part of a window that it shows."""

    shows: Rect
    """In physical pixels from the window's top left."""
    width: int
    height: int

    def to_window(self, spot: Spot) -> Spot:
        x, y, width, height = self.shows
        return x + spot[0] * width / self.width, y + spot[1] * height / self.height

    def to_picture(self, spot: Spot) -> Spot:
        x, y, width, height = self.shows
        return (spot[0] - x) * self.width / width, (spot[1] - y) * self.height / height


def enlarged(width: int, height: int) -> tuple[int, int]:
    """The size at which to show a region. A whole factor keeps each pixel's edges sharp."""
    factor = min(max(_ZOOMED_SIDE // max(width, height), 2), _MOST_ZOOM)
    return width * factor, height * factor


def between(start: Spot, end: Spot, steps: int) -> list[Spot]:
    """Evenly spaced, without the start and with the end."""
    shares = (step / steps for step in range(1, steps + 1))
    return [(start[0] + (end[0] - start[0]) * s, start[1] + (end[1] - start[1]) * s) for s in shares]
