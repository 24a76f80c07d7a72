"""Points and rectangles."""

from typing import Literal, NamedTuple

Axis = Literal["x", "y"]
Spot = tuple[float, float]


class Point(NamedTuple):
    x: float
    y: float

    def on(self, axis: Axis) -> float:
        return self.x if axis == "x" else self.y

    def shifted(self, axis: Axis, by: float) -> "Point":
        return Point(self.x + by, self.y) if axis == "x" else Point(self.x, self.y + by)

    def __str__(self) -> str:
        return f"({round(self.x, 1):g}, {round(self.y, 1):g})"


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def size(self, axis: Axis) -> float:
        return self.width if axis == "x" else self.height

    def edges(self, axis: Axis) -> tuple[float, float]:
        start = self.x if axis == "x" else self.y
        return start, start + self.size(axis)

    @property
    def middle(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    def holds(self, spot: Spot) -> bool:
        return self.x <= spot[0] < self.x + self.width and self.y <= spot[1] < self.y + self.height

    def gap(self, point: Point) -> float:
        dx = max(self.x - point.x, 0, point.x - self.x - self.width)
        dy = max(self.y - point.y, 0, point.y - self.y - self.height)
        return float((dx**2 + dy**2) ** 0.5)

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


def between(start: Spot, end: Spot, steps: int) -> list[Spot]:
    """Evenly spaced, without the start and with the end."""
    shares = (step / steps for step in range(1, steps + 1))
    return [(start[0] + (end[0] - start[0]) * s, start[1] + (end[1] - start[1]) * s) for s in shares]
