"""Source map lookups (ECMA-426), for JavaScript and CSS."""

import bisect
import functools
import re
from array import array
from typing import Any, NamedTuple
from urllib.parse import urljoin

from electroscope.core.paths import as_url

_DIGITS = {c: i for i, c in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")}

_NAME = r"([A-Za-z_$#][\w$]*)"
_MODIFIERS = r"(?:(?:export|default|abstract|public|private|protected|override|static|async|get|set)\s+)*"
_DECLARED_HERE = re.compile(
    rf"{_MODIFIERS}(?:class\s+{_NAME}|(?:function\b[\s*]*)?{_NAME}\s*(?:<[^()]*>)?\()"
)
_DECLARED_BEFORE = re.compile(rf"{_NAME}\s*(?:<[^()]*>)?$")
_ASSIGNED_BEFORE = re.compile(rf"{_NAME}\s*(?::[^=(,]+=|[=:])\s*(?:async\s*)?(?:function[\s*]*)?\(?$")
_CLASS = re.compile(rf"\bclass\s+{_NAME}[^\n]*\{{")
_KEYWORDS = ("function", "async", "return", "default", "extends")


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
    # A build on Windows may write paths where the format asks for URLs.
    source = (source if source.startswith("/") else as_url(source)).replace("\\", "/")
    # urljoin leaves a relative address alone under a scheme that it does not know, such as app:.
    scheme, _, rest = base.partition(":")
    if "://" in source or scheme in ("file", "http", "https"):
        return urljoin(base, source)
    return scheme + urljoin("http:" + rest, source).removeprefix("http")


class SourceMap:
    def __init__(self, data: dict[str, Any], url: str) -> None:
        self._sources: list[str] = []
        self._texts: list[str | None] = []
        self._names: list[str] = []
        self._places = array("q")
        self._originals = array("i")
        for section in data.get("sections") or [{"offset": {"line": 0, "column": 0}, "map": data}]:
            self._add(section["map"], url, section["offset"]["line"], section["offset"]["column"])

    def _add(self, data: dict[str, Any], url: str, first_line: int, first_column: int) -> None:
        source, line, column, name = len(self._sources), 0, 0, len(self._names)
        self._names += data.get("names") or []
        texts = data.get("sourcesContent") or []
        self._texts += [texts[i] if i < len(texts) else None for i in range(len(data["sources"]))]
        root = (data.get("sourceRoot") or "").rstrip("/")
        self._sources += [_join(url, f"{root}/{name}" if root else name or "") for name in data["sources"]]
        for number, text in enumerate(data["mappings"].split(";")):
            at = ((first_line + number) << 32) + (0 if number else first_column)
            for segment in map(_decode, filter(None, text.split(","))):
                at += segment[0]
                self._places.append(at)
                if len(segment) < 4:
                    self._originals.extend((-1, 0, 0, -1))
                    continue
                source, line, column = source + segment[1], line + segment[2], column + segment[3]
                name += segment[4] if len(segment) > 4 else 0
                self._originals.extend((source, line, column, name if len(segment) > 4 else -1))

    @property
    def sources(self) -> list[str]:
        return self._sources

    def lookup(self, line: int, column: int) -> Position | None:
        if not (found := self._original(line, column)):
            return None
        return Position(self._sources[found[0]], found[1] + 1, found[2] + 1)

    def start_of(self, line: int, column: int, function: str) -> tuple[int, int]:
        """The line and column by which to look up the function whose text begins here.

        A head that a compiler wrote, as of a Vue component's `setup`, has no mapping, and in a minified
        bundle the one before it is that of another module's end. Then it is the first mapped place inside.
        """
        place = ((line - 1) << 32) + column - 1
        lines = function.count("\n")
        end = (line - 1 + lines) << 32 if lines else place + len(function)
        inside = range(bisect.bisect_left(self._places, place), bisect.bisect_left(self._places, end))
        first = next((index for index in inside if self._originals[index * 4] >= 0), None)
        head = self._original(line, column)
        if first is None or (head and head[0] == self._originals[first * 4]):
            return line, column
        line, column = divmod(self._places[first], 1 << 32)
        return line + 1, column + 1

    def precedes_sources(self, line: int, column: int) -> bool:
        """As the function does that a bundler puts around everything."""
        return bool(self._places) and ((line - 1) << 32) + column - 1 < self._places[0]

    def name_at(self, line: int, column: int) -> str | None:
        """What the identifier that begins exactly here was called, if it has been renamed."""
        place = ((line - 1) << 32) + column - 1
        index = bisect.bisect_right(self._places, place) - 1
        name = self._originals[index * 4 + 3] if index >= 0 and self._places[index] == place else -1
        return self._names[name] if 0 <= name < len(self._names) else None

    def function_name(self, line: int, column: int, built_name: str) -> str:
        """The original name of a function or class, which V8 places at its parameters. Empty for none."""
        found = self._original(line, column)
        if found and (text := self._texts[found[0]]):
            return name_in_source(text, found[1], found[2])
        # As in `function name(` and `name=(`.
        starts = (column - len(built_name) - gap for gap in (0, 1)) if built_name else ()
        return next(filter(None, (self.name_at(line, start) for start in starts)), built_name)

    def _original(self, line: int, column: int) -> tuple[int, int, int] | None:
        index = bisect.bisect_right(self._places, ((line - 1) << 32) + column - 1) - 1
        if index < 0 or self._places[index] >> 32 != line - 1:
            index += 1
        if index >= len(self._places) or self._places[index] >> 32 != line - 1:
            return None
        source, original_line, original_column = self._originals[index * 4 : index * 4 + 3]
        return (source, original_line, original_column) if 0 <= source < len(self._sources) else None


def name_in_source(text: str, line: int, column: int) -> str:
    lines = text.split("\n", line + 1)[: line + 1]
    before, after = lines[-1][max(column - 200, 0) : column], lines[-1][column : column + 200]
    matches = (
        _DECLARED_HERE.match(after),
        _ASSIGNED_BEFORE.search(before),
        _DECLARED_BEFORE.search(before) if after.startswith("(") else None,
    )
    names = (match[match.lastindex or 0] for match in matches if match)
    name = next((name for name in names if name not in _KEYWORDS), "")
    return str([name, *_CLASS.findall("\n".join(lines))][-1]) if name == "constructor" else name


def map_address(script_url: str, reference: str) -> str:
    """Where a script's sourceMappingURL points."""
    return _join(script_url, reference)
