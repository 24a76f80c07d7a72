"""Source map lookups (ECMA-426), for JavaScript and CSS."""

import bisect
import functools
from array import array
from typing import Any, NamedTuple
from urllib.parse import urljoin

_DIGITS = {c: i for i, c in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")}


class Position(NamedTuple):
    """Lines and columns count from 1."""

    source: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:{self.column}"


@functools.lru_cache(maxsize=16384)
def _decode(segment: str) -> tuple[int, ...]:
    values, value, shift = [], 0, 0
    for character in segment:
        digit = _DIGITS[character]
        value |= (digit & 31) << shift
        shift += 5
        if digit < 32:
            values.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return tuple(values)


def _join(base: str, source: str) -> str:
    # urljoin leaves a relative address alone under a scheme that it does not know, such as app:.
    scheme, _, rest = base.partition(":")
    if "://" in source or scheme in ("file", "http", "https"):
        return urljoin(base, source)
    return scheme + urljoin("http:" + rest, source).removeprefix("http")


class SourceMap:
    def __init__(self, data: dict[str, Any], url: str) -> None:
        self._sources: list[str] = []
        self._places = array("q")
        self._originals = array("i")
        for section in data.get("sections") or [{"offset": {"line": 0, "column": 0}, "map": data}]:
            self._add(section["map"], url, section["offset"]["line"], section["offset"]["column"])

    def _add(self, data: dict[str, Any], url: str, first_line: int, first_column: int) -> None:
        source, line, column = len(self._sources), 0, 0
        root = (data.get("sourceRoot") or "").rstrip("/")
        self._sources += [_join(url, f"{root}/{name}" if root else name or "") for name in data["sources"]]
        for number, text in enumerate(data["mappings"].split(";")):
            at = ((first_line + number) << 32) + (0 if number else first_column)
            for segment in map(_decode, filter(None, text.split(","))):
                at += segment[0]
                self._places.append(at)
                if len(segment) < 4:
                    self._originals.extend((-1, 0, 0))
                    continue
                source, line, column = source + segment[1], line + segment[2], column + segment[3]
                self._originals.extend((source, line, column))

    def lookup(self, line: int, column: int) -> Position | None:
        index = bisect.bisect_right(self._places, ((line - 1) << 32) + column - 1) - 1
        if index < 0 or self._places[index] >> 32 != line - 1:
            index += 1
        if index >= len(self._places) or self._places[index] >> 32 != line - 1:
            return None
        source, original_line, original_column = self._originals[index * 3 : index * 3 + 3]
        if not 0 <= source < len(self._sources):
            return None
        return Position(self._sources[source], original_line + 1, original_column + 1)


def map_address(script_url: str, reference: str) -> str:
    """Where a script's sourceMappingURL points."""
    return _join(script_url, reference)
