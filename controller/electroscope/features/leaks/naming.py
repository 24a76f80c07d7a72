"""Says what has grown and what holds it, in the app's own names."""

import re
from typing import Literal

from electroscope.app.sources import Sources, column_in_window, short_place
from electroscope.core.model import Model
from electroscope.core.records import Source
from electroscope.core.sourcemap import Position
from electroscope.core.text import shorten
from electroscope.features.leaks.heaps import Heap
from electroscope.features.leaks.protocol import Growth, Held

Kind = Literal["object", "dom", "listener", "timer", "window"]

_STEPS = 6
_SEEN = ("scope", "object", "function", "string", "dom")
_WELL_KNOWN = {"IpcMainImpl": "ipcMain", "IpcRenderer": "ipcRenderer", "Window": "window", "App": "app"}
_WINDOWS = ("BrowserWindow", "BaseWindow", "WebContentsView", "BrowserView", "WebContents")
_BROWSERS_LISTS = {"EventListener": "listeners", "DOMTimer": "timers", "Observer": "observers"}


class Leak(Model):
    name: str
    kind: Kind
    source: Source
    window_id: int | None = None
    process: str | None = None
    """The name of the utility."""
    per_run: float | None
    """How many more there are after each round. Null for a list of numbers."""
    bytes: int
    """A round's, with the new objects that they hold."""
    retained_by: str
    location: str | None = None
    """Of the class or function, else of the variable that holds them."""


class _Namer:
    def __init__(self, sources: Sources, source: Source) -> None:
        self._sources, self._source = sources, source

    def _at(self, held: Held) -> tuple[str, int, int]:
        assert held.place
        url, line, column = held.place.url, held.place.line, held.place.column
        return url, line, column_in_window(url, line, column) if self._source == "renderer" else column

    async def place(self, held: Held) -> Position | None:
        return await self._sources.place(*self._at(held)) if held.place else None

    async def name(self, held: Held) -> str:
        name = await self._sources.function_name(*self._at(held), held.name) if held.place else held.name
        return shorten(_WELL_KNOWN.get(name, name or "(anonymous)"), 60)

    async def path(self, way: list[Held]) -> tuple[str, Position | None]:
        """From the nearest variable of the app's, or well-known object, on. With that variable's place."""
        seen = [index for index, held in enumerate(way) if held.kind in _SEEN]
        text, declared = "", None
        for count, (above, index) in enumerate(reversed(list(zip([-1, *seen], seen, strict=False)))):
            held, between = way[index], way[above + 1 : index]
            lists = [word for one in between for mark, word in _BROWSERS_LISTS.items() if mark in one.name]
            if lists and lists[-1] != "listeners":
                return f"the page's {lists[-1]}{text}", None
            if above < 0:
                return (await self.name(held) + text if text else "Electron or Node"), None
            holder = way[above]
            if lists:
                text = f" > listeners{text}"
            elif holder.kind == "scope" and held.key and holder.place:
                found = await self._sources.variable(*self._at(holder), held.key)
                name, declared = found or (held.key, await self.place(holder))
                # A variable that is as new as its value is not what holds on.
                if not holder.new and declared:
                    return f"{name}{text} ({short_place(declared)})", declared
                text = f" > {name}{text}"
            elif holder.kind == "scope" and held.kind != "scope" and not holder.new:
                return await self.name(held) + text, None
            elif held.kind != "scope":
                text = _key(held.key) + text
            is_shown = holder.kind == "dom" and not holder.detached
            if is_shown or holder.name in (*_WELL_KNOWN, "global", "process") or count >= _STEPS:
                return await self.name(holder) + text, None
        return text, None


def _key(key: str | None) -> str:
    if not key:
        return "[]"
    return f".{key}" if re.fullmatch(r"[A-Za-z_$#][\w$]{0,40}", key) else f"[{shorten(key, 40)!r}]"


async def leak_of(growth: Growth, heap: Heap, sources: Sources) -> Leak:
    namer = _Namer(sources, heap.source)
    way = [*growth.way, growth.entry] if growth.entry else growth.way
    held = way[-1]
    name, (path, declared) = await namer.name(held), await namer.path(way)
    kind: Kind = "object"
    if emitter := re.fullmatch(r"(.*)\._events(?:\.(\w+)|\['(.*)'\])(?:\[\])?( \(.*\))?", path):
        kind, path = "listener", f'{emitter[1]}.on("{emitter[2] or emitter[3]}"){emitter[4] or ""}'
    elif held.kind == "function" and path.partition(" (")[0].endswith("listeners"):
        kind = "listener"
    elif held.name == "Timeout" or path.endswith("timers"):
        kind = "timer"
    elif held.name in _WINDOWS:
        kind = "window"
    elif held.kind == "dom":
        kind, name = "dom", f"Detached {name}" if held.detached else name
        path, declared = (path, declared) if held.detached else ("the document", None)
    place = await namer.place(held) or declared
    return Leak(
        name=f"entries of {name}" if growth.is_list and not growth.entry else name,
        kind=kind,
        source=heap.source,
        window_id=heap.window_id,
        process=heap.label if heap.source == "utility" else None,
        per_run=round(growth.per_run, 1) or None,
        bytes=round(growth.bytes),
        retained_by=path,
        location=f"{shorten(place.source, 300)}:{place.line}" if place else None,
    )
