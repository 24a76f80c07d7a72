"""Where a page's functions are written, and the text of the app's own files."""

import asyncio
import functools
import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from playwright.async_api import Error, Frame

from electroscope.app.app import App
from electroscope.app.devtools import UNKNOWN_PACKAGE, DevTools, devtools_for, original_place
from electroscope.app.sources import as_path, map_reference
from electroscope.core.errors import ToolError
from electroscope.core.sourcemap import Position, map_address
from electroscope.features.components import authorship
from electroscope.features.components.authorship import Located, is_own
from electroscope.features.components.protocol import Origin, Site

_PAGE = re.compile(r"(\.x?html?|/)([?#]|$)")
_PACKAGE = re.compile(r".*node_modules[/\\]((?:@[^/\\]+[/\\])?[^/\\]+)")
_PUBLISHED = re.compile(r"\A\s*/\*!|\bdefine\.amd\b")
"""How a library's script begins: with a licence to be kept, or a wrapper for every module system."""
_HEAD = 5000
_LONGEST_COPY = 1_000_000
_MOST_SCRIPTS = 400
_READING_SECONDS = 4
_LONGEST_FILE = 100_000
_LONGEST_LINE = 1000
"""A longer file or line is a bundler's or a minifier's work, in which the app's part cannot be told."""


@dataclass
class PageFunction:
    text: str
    location: dict[str, Any]
    """As DevTools has it."""


@functools.lru_cache(maxsize=8)
def _own_files_in(text: str, url: str) -> dict[str, str]:
    data = json.loads(text.removeprefix(")]}'"))
    files = {}
    for part in [section["map"] for section in data.get("sections", [])] or [data]:
        root = (part.get("sourceRoot") or "").rstrip("/")
        for name, content in zip(part["sources"], part.get("sourcesContent") or [], strict=False):
            if name and content and is_own(name) and not name.endswith("css"):
                files[as_path(map_address(url, f"{root}/{name}" if root else name))] = content
    return files


class PageCode:
    """The scripts of one frame, for as long as a DevTools session lasts."""

    def __init__(self, app: App, devtools: DevTools) -> None:
        self._app = app
        self.devtools = devtools
        self._scripts: dict[str, dict[str, Any]] | None = None
        self._addresses: dict[str, str] | None = None
        self._files: dict[str, str] | None = None
        self._copies: set[str] = set()

    async def scripts(self) -> dict[str, dict[str, Any]]:
        """Only the debugger knows them. It must not stop at the app's `debugger` statements."""
        if self._scripts is None:
            self._scripts = scripts = {}
            send = self.devtools.send
            self.devtools.on(
                "Debugger.scriptParsed", lambda script: scripts.update({script["scriptId"]: script})
            )
            await asyncio.gather(send("Debugger.enable"), send("Debugger.setSkipAllPauses", {"skip": True}))
        return self._scripts

    async def script(self, script_id: str) -> dict[str, Any] | None:
        """Also one that the debugger does not list.

        Windows and frames of one process share a script, which V8 lists only for the last that ran it, and
        for none once that has closed. And a portal into a pop-out window runs the code of its opener.
        """
        scripts = await self.scripts()
        if script_id not in scripts:
            if self._addresses is None:
                covered = (await self.devtools.send("Profiler.getBestEffortCoverage"))["result"]
                self._addresses = {item["scriptId"]: item["url"] for item in covered}
            if url := self._addresses.get(script_id):
                # Where in a page an inline script begins is not known.
                text = "" if _PAGE.search(url) else await self._app.sources.script_text(url)
                about = {"scriptId": script_id, "url": url, "startLine": 0, "startColumn": 0, "text": text}
                scripts[script_id] = about | {"length": len(text), "sourceMapURL": map_reference(text)}
                self._files = None
        return scripts.get(script_id)

    async def text_of(self, script: dict[str, Any]) -> str:
        if "text" in script:
            return str(script["text"])
        # DevTools takes seconds to hand over a large bundle.
        if script["length"] > _LONGEST_COPY and script["url"].startswith("file:"):
            text = await self._app.sources.script_text(script["url"])
            if hashlib.sha256(text.encode()).hexdigest() == script["hash"]:
                return text
        asked = {"scriptId": script["scriptId"]}
        return str((await self.devtools.send("Debugger.getScriptSource", asked))["scriptSource"])

    async def internals(self, value: dict[str, Any]) -> dict[str, dict[str, Any]]:
        """What only DevTools sees of a remote object, such as `[[Scopes]]`."""
        asked = {"objectId": value["objectId"], "ownProperties": True}
        about = await self.devtools.send("Runtime.getProperties", asked)
        return {item["name"]: item.get("value", {}) for item in about.get("internalProperties", [])}

    async def function(self, value: dict[str, Any]) -> PageFunction | None:
        """Of a remote object. A bound function is written where its target is."""
        if value.get("type") != "function":
            return None
        internal = await self.internals(value)
        if place := internal.get("[[FunctionLocation]]", {}).get("value"):
            return PageFunction(value.get("description", ""), place)
        return await self.function(internal.get("[[TargetFunction]]", {}))

    async def items(self, array: str | None) -> list[dict[str, Any]]:
        if array is None:
            return []
        listed = await self.devtools.send("Runtime.getProperties", {"objectId": array, "ownProperties": True})
        return [item.get("value", {}) for item in listed["result"] if item["name"].isdigit()]

    async def functions(self, array: str | None, start: int = 0) -> list[PageFunction | None]:
        return await asyncio.gather(*map(self.function, (await self.items(array))[start:]))

    async def place(self, function: PageFunction | None) -> tuple[Position, bool] | None:
        """Where it is written, and whether a source map says so."""
        if function is None:
            return None
        at = function.location
        script = await self.script(at["scriptId"])
        if not (script and script["url"]):
            return None
        head = at["lineNumber"] + 1, at["columnNumber"] + 1
        start = await self._app.sources.start_of(script["url"], *head, function.text)
        return await original_place(self._app, script["url"], *start)

    async def own_files(self) -> dict[str, str]:
        """The text of the app's files outside node_modules, as far as it can be read in a few seconds."""
        if (files := self._files) is None:
            files = self._files = {}
            scripts = [
                script
                for script in (await self.scripts()).values()
                if is_own(script["url"]) and ("://" in script["url"] or script.get("sourceMapURL"))
            ]
            with suppress(TimeoutError):
                async with asyncio.timeout(_READING_SECONDS):
                    await asyncio.gather(*(self._read(script, files) for script in scripts[:_MOST_SCRIPTS]))
        return files

    async def library_of(self, place: Position) -> str | None:
        """Its package, or the file of a library that the app keeps a copy of. None for the app's own code."""
        if UNKNOWN_PACKAGE in place.source:
            return "a library"
        if package := _PACKAGE.match(place.source):
            return package[1]
        if not is_own(place.source):
            return "the dev server"
        await self.own_files()
        return PurePath(place.source).name if place.source in self._copies else None

    async def _read(self, script: dict[str, Any], files: dict[str, str]) -> None:
        # A broken map, or a script that has been collected, leaves its files unknown.
        with suppress(Error, ToolError, OSError, ValueError, KeyError, TypeError, AttributeError):
            reference = script.get("sourceMapURL")
            found = await self._app.sources.map_text(script["url"], reference) if reference else None
            if found and found[0]:
                own = await asyncio.to_thread(_own_files_in, *found)
                strays = await self._app.sources.strays(script["url"])
                files |= {path: text for path, text in own.items() if path not in strays}
            elif 0 < script["length"] < _LONGEST_COPY:
                text = await self.text_of(script)
                lines = text.split("\n")
                if ".min.js" in script["url"] or _PUBLISHED.search(text, 0, _HEAD):
                    self._copies.add(as_path(script["url"]))
                elif "__vite__updateStyle" in text:
                    return  # It carries a style sheet, under the name of the file that has it.
                elif len(text) < _LONGEST_FILE and max(map(len, lines)) < _LONGEST_LINE:
                    # The scripts in a page are parts of one file.
                    path, start = as_path(script["url"]), script["startLine"]
                    known = files.get(path, "").split("\n") + [""] * start
                    files[path] = "\n".join([*known[:start], *lines, *known[start + len(lines) :]])

    async def site(self, site: Site | None) -> Position | None:
        if site and site.stack and (places := authorship.places_in(site.stack)):
            return (await original_place(self._app, *places[0]))[0]
        return Position(site.file, site.line, 1) if site and site.file and site.line else None

    async def locate(self, origins: list[Origin], definitions: str | None) -> list[Located]:
        """Finds components in the source. `definitions` is the remote array of their functions."""
        if not origins:
            return []
        places = [await self.place(function) for function in await self.functions(definitions)]
        places += [None] * (len(origins) - len(places))
        found = [
            Located(origin, place and place[0], await self.site(origin.site), bool(place and place[1]))
            for origin, place in zip(origins, places, strict=False)
        ]
        return authorship.completed(found, await self.own_files())


async def component_source(app: App, frame: Frame, handle: str) -> tuple[Position, bool] | None:
    """Where a React component is written, and whether a source map says so."""
    async with devtools_for(frame) as devtools:
        if not (reference := await devtools.reference("reactFunction", handle, isolated=True)):
            return None
        code = PageCode(app, devtools)
        return await code.place(await code.function({"type": "function", "objectId": reference}))
