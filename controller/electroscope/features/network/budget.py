"""Keeping a set of things within a count and a weight, by letting go of the least recently used."""

from collections import OrderedDict


class Budget:
    def __init__(self, count: int, weight: int) -> None:
        self._count = count
        self._weight = weight
        self._weights: OrderedDict[int, int] = OrderedDict()
        self._total = 0

    def weigh(self, key: int, weight: int) -> list[int]:
        """Set what a thing weighs now. Returns the keys that have to go, never its own."""
        self.release(key)
        self._weights[key] = weight
        self._total += weight
        gone = []
        while len(self._weights) > 1 and (len(self._weights) > self._count or self._total > self._weight):
            gone.append(next(iter(self._weights)))
            self.release(gone[-1])
        return gone

    def release(self, key: int) -> None:
        self._total -= self._weights.pop(key, 0)
