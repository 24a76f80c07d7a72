"""Plans the pointer's path."""

import math
from itertools import pairwise

from electroscope.core.geometry import Point

LEAD_IN = (2, 5, 12)
"""A hand starts slowly: the first move stays on a thin handle, the second just passes the distance at which
the browser begins a native drag, and the third passes libraries' thresholds."""


def plan(corners: list[Point], steps: int) -> list[Point]:
    """`steps` moves from the first corner to the last, and one more for each corner between."""
    legs = [(a, b, math.dist(a, b)) for a, b in pairwise(corners) if a != b]
    total = sum(length for _, _, length in legs)
    short = [float(d) for n, d in enumerate(LEAD_IN, 1) if d < total / steps * n]
    lead_in = short[: steps // 2] if steps > 3 else []
    start, count = (lead_in[-1] if lead_in else 0), steps - len(lead_in)
    distances = lead_in + [start + (total - start) * n / count for n in range(1, count)]
    points = [corners[0]]
    for a, b, length in legs:
        # Whole pixels from the press, because mouse events drop fractions and pointer events keep them.
        points += [
            Point(a.x + round((b.x - a.x) * d / length), a.y + round((b.y - a.y) * d / length))
            for d in distances
            if 0 < d < length
        ]
        points.append(b)
        distances = [d - length for d in distances]
    return [b for a, b in pairwise(points) if a != b] or [corners[-1]]


def stages(path: list[Point]) -> list[list[Point]]:
    """Splits a path where the page is let come to rest, so that lag is not taken for a fault."""
    ends = sorted({1, len(path) // 3, 2 * len(path) // 3, len(path) - 1, len(path)} - {0})
    return [path[a:b] for a, b in pairwise([0, *ends])]
