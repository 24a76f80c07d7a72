"""Finding the source maps of the app's scripts and style sheets, and using them on stacks."""

import asyncio
import base64
import functools
import json
import re
from collections.abc import Awaitable, Callable
from pathlib import Path, PurePath
from urllib.parse import unquote_to_bytes, urlsplit

from electroscope.core.declarations import declaration_of
from electroscope.core.paths import as_path as as_path
from electroscope.core.paths import as_url as as_url
from electroscope.core.sourcemap import Position, SourceMap, map_address
from electroscope.electron.scripts import INJECT

Reader = Callable[[str], Awaitable[str | None]]
Maps = dict[str, "asyncio.Task[SourceMap | None]"]

_REFERENCE = re.compile(r"[#@] sourceMappingURL=([^\s*]+)")
_PLACE = re.compile(
    r"(^|\bat (?:async )?|\()((?:[a-z][\w+.-]*://|/|[A-Za-z]:[\\/]|\\\\)[^\n]*?):(\d+):(\d+)(?=\)|$)",
    re.MULTILINE,
)
# The main agent's mark on a sandboxed preload, whose text Electron moves a line down and two columns in.
_PRELOAD = "#preload"
_WRAPPER_CHARS = 155
_OUR_PRELOAD = re.compile(r"electroscope-\w+[\\/]preload\.cjs$")
_OUR_FRAMES = re.compile(rf"\n\s+at .*(?:electroscope:|{re.escape(str(INJECT))}).*")
_URLS_KEPT = 500
_SCRIPT = re.compile(r"\.([cm]?[jt]sx?|css|x?html?|vue|svelte)$", re.IGNORECASE)


def _may_be_script(url: str) -> bool:
    """A page gives its scripts any address that it likes, with `sourceURL` or in a stack that it logs."""
    place = urlsplit(url)
    return bool(_SCRIPT.search(place.path)) if place.scheme == "file" else not place.path.endswith(".map")


def _may_be_map(url: str, script: str) -> bool:
    """Only what lies where the script itself came from."""
    place = urlsplit(url)
    return place[:2] == urlsplit(script)[:2] and place.path.endswith((".map", ".json"))


@functools.lru_cache(maxsize=8)
def _parse(text: str, url: str) -> SourceMap:
    return SourceMap(json.loads(text.removeprefix(")]}'")), url)


@functools.lru_cache(maxsize=8)
def _not_on_disk(source_map: SourceMap) -> frozenset[str]:
    paths = {as_path(source) for source in source_map.sources if "node_modules" not in source}
    missing = frozenset(path for path in paths if not Path(path.partition("?")[0]).exists())
    return missing if len(missing) < len(paths) else frozenset()


@functools.lru_cache(maxsize=1000)
def _urls_in(text: str) -> frozenset[str]:
    return frozenset(match[2] for match in _PLACE.finditer(text))


def _in_file(url: str, line: int, column: int) -> tuple[int, int]:
    if not url.endswith(_PRELOAD):
        return line, column
    return line - 1, max(column - 2, 1) if line == 2 else column


def column_in_window(url: str, line: int, column: int) -> int:
    """A window's script that has a path and no address was required, and Electron has wrapped its text."""
    return max(column - _WRAPPER_CHARS, 1) if line == 1 and PurePath(url).is_absolute() else column


def map_reference(script: str) -> str:
    """Its sourceMappingURL, if it has one."""
    found = _REFERENCE.match(script, max(script.rfind(" sourceMappingURL=") - 1, 0))
    return found[1] if found else ""


def is_ours(url: str) -> bool:
    """Whether a script is one of Electroscope's."""
    path = as_path(as_url(url))
    ours = url.startswith("electroscope:") or PurePath(path).is_relative_to(INJECT)
    return ours or bool(_OUR_PRELOAD.search(path))


def without_our_frames(text: str) -> str:
    return _OUR_FRAMES.sub("", text)


def short_place(place: Position) -> str:
    """As `cart.ts:12`."""
    return f"{PurePath(place.source.partition('?')[0]).name}:{place.line}"


def lookup(source_map: SourceMap | None, line: int, column: int) -> Position | None:
    position = source_map.lookup(line, column) if source_map else None
    return position._replace(source=as_path(position.source)) if position else None


def rewrite_places(text: str, maps: Maps) -> str:
    """Replace each place in a stack or location by its original, where its map has loaded."""
    loaded = {url: task.result() for url, task in maps.items() if task.done() and not task.cancelled()}
    if not any(loaded.values()) and _PRELOAD not in text:
        return text

    def original(match: re.Match[str]) -> str:
        url, line, column = match[2], int(match[3]), int(match[4])
        position = None
        if url.endswith(_PRELOAD):
            line, column = _in_file(url, line, column)
            position = Position(as_path(url), line, column)
        position = lookup(loaded.get(url), line, column) or position
        return f"{match[1]}{position}" if position else match[0]

    return _PLACE.sub(original, text)


class Sources:
    def __init__(self, read: Reader) -> None:
        self._read = read
        self._maps: dict[str, asyncio.Task[SourceMap | None]] = {}

    def forget(self) -> None:
        """After a reload, a script may have been rebuilt."""
        self._maps = {}

    async def resolve(self, url: str, line: int, column: int) -> Position | None:
        """The original of a place, counted from 1. None when it has no source map."""
        source_map = await asyncio.shield(self._load(url))
        return lookup(source_map, line, column)

    async def start_of(self, url: str, line: int, column: int, function: str) -> tuple[int, int]:
        source_map = await asyncio.shield(self._load(url))
        return source_map.start_of(line, column, function) if source_map else (line, column)

    async def strays(self, url: str) -> frozenset[str]:
        """A library's own map can lead out of node_modules, to files that are not on disk."""
        source_map = await asyncio.shield(self._load(url))
        return await asyncio.to_thread(_not_on_disk, source_map) if source_map else frozenset()

    async def place(self, url: str, line: int, column: int) -> Position:
        """The original of a place as V8 gives it, else the place in the script's own file."""
        line, column = _in_file(url, line, column)
        return await self.resolve(url, line, column) or Position(as_path(url), line, column)

    async def function_name(self, url: str, line: int, column: int, built_name: str) -> str:
        """What the function or class at a place is called in the source."""
        source_map = await asyncio.shield(self._load(url))
        line, column = _in_file(url, line, column)
        if not source_map or not source_map.lookup(line, column):
            return built_name
        # A minifier's names are short. A longer one is V8's guess for a function that has none.
        return source_map.function_name(line, column, built_name) or built_name * (len(built_name) > 3)

    async def is_top_level(self, url: str, line: int, column: int) -> bool:
        """Whether a function with no name is a script's own code."""
        source_map = await asyncio.shield(self._load(url))
        line, column = _in_file(url, line, column)
        return (line, column) <= (1, 1) or bool(source_map and source_map.precedes_sources(line, column))

    async def variable(self, url: str, line: int, column: int, name: str) -> tuple[str, Position] | None:
        """The original name and the declaration of a variable that the function at a place closes over."""
        script = await self.script_text(url)
        found = await asyncio.to_thread(declaration_of, name, script, *_in_file(url, line, column))
        if not found:
            return None
        source_map = await asyncio.shield(self._load(url))
        original = source_map.name_at(*found) if source_map else None
        return original or name, lookup(source_map, *found) or Position(as_path(url), *found)

    async def script_text(self, url: str) -> str:
        return (await self._read(as_url(url)) or "") if _may_be_script(as_url(url)) else ""

    async def map_text(self, url: str, reference: str) -> tuple[str, str] | None:
        """The text and the address of the map that a script's or a style sheet's sourceMappingURL names."""
        url = as_url(url)  # A script that a window has required is known by its path.
        if reference.startswith("data:"):
            kind, _, data = reference.partition(",")
            return (base64.b64decode(data) if "base64" in kind else unquote_to_bytes(data)).decode(), url
        address = map_address(url, reference)
        return (await self._read(address) or "", address) if _may_be_map(address, url) else None

    async def named_map(self, url: str, reference: str) -> SourceMap | None:
        """The map of a text that may have no address of its own, and whose sourceMappingURL is known."""
        return await self._fetch(url, reference)

    def maps_for(self, *texts: str | None) -> Maps:
        """Start on the maps of the places in these texts. They stay those of today's build."""
        return {url: self._load(url) for text in texts if text for url in _urls_in(text)}

    async def rewrite(self, text: str, seconds: float) -> str:
        """`rewrite_places`, with the maps that load in time."""
        if maps := self.maps_for(text):
            await asyncio.wait(maps.values(), timeout=seconds)
        return rewrite_places(text, maps)

    def _load(self, place: str) -> "asyncio.Task[SourceMap | None]":
        if place not in self._maps:
            if len(self._maps) > _URLS_KEPT:
                self.forget()
            self._maps[place] = asyncio.create_task(self._fetch(as_url(place)))
        return self._maps[place]

    async def _fetch(self, url: str, reference: str = "") -> SourceMap | None:
        try:
            async with asyncio.timeout(10):
                reference = reference or map_reference(await self.script_text(url))
                text = await self.map_text(url, reference) if reference else None
            return await asyncio.to_thread(_parse, *text) if text else None
        except Exception:
            # A missing or broken map leaves the place as the browser gave it.
            return None
