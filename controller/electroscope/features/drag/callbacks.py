"""The functions that the app has handed to a library: how often a drag ran each, and what it returned."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error

from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT
from electroscope.features.components.authorship import short
from electroscope.features.components.source import PageCode, PageFunction
from electroscope.features.drag.executed import Ran, in_units, later_lines, parameters_at
from electroscope.features.drag.verdicts.authored import Callback
from electroscope.features.drag.verdicts.library_calls import is_balanced

_ARROW = re.compile(r"(?:[\w$]+|\((?:[^()]|\([^()]*\))*\))\s*=>\s*(?![\s{])")
_RETURN = re.compile(r"(?<![\w$.])return\b")
_RETURNS_OTHERWISE = re.compile(r"^(async|class)\b|^function\s*\*|\bfinally\b")
_MOST_WATCHED = 60


def _as_text(remote: dict[str, Any]) -> str:
    return json.dumps(remote["value"])[:40] if "value" in remote else str(remote["type"])


def _returns(function: PageFunction, places: list[dict[str, Any]]) -> Iterator[tuple[dict[str, Any], str]]:
    """Of a function's breakable places, those at which its result is known, each with the expression."""
    text, start = in_units(function.text), function.location
    lines = [parameters_at(text) - start["columnNumber"], *later_lines(text)]
    offsets = [lines[at["lineNumber"] - start["lineNumber"]] + at["columnNumber"] for at in places]
    if arrow := _ARROW.match(text):
        yield places[-1], text[arrow.end() :]
        return
    since = 0
    for end, at in zip(offsets, places, strict=True):
        if at.get("type") == "return":
            words = [word.end() for word in _RETURN.finditer(text, since, end)]
            # One in a function inside this one is followed by a bracket that it has not opened.
            if word := next((n for n in words if is_balanced(text[n:end])), None):
                # At the statement's end, the variables of its block are gone.
                first = next(n for n, offset in enumerate(offsets) if offset >= word - len("return"))
                yield places[first], text[word:end].strip("; \n") or "undefined"
            else:
                yield at, "undefined"
            since = end


@dataclass
class _Watched:
    callback: Callback
    function: PageFunction


class Callbacks:
    def __init__(self, code: PageCode) -> None:
        self._code = code
        self._watched: dict[str, _Watched] = {}
        """By their text: a function that is made anew for each item or render is one to DevTools."""

    def add(self, found: list[tuple[Callback, PageFunction]]) -> None:
        """Enough once the drag is over, when no result is left to keep."""
        for callback, function in found:
            if len(self._watched) < _MOST_WATCHED:
                self._watched.setdefault(in_units(function.text), _Watched(callback, function))

    async def watch(self, found: list[tuple[Callback, PageFunction]]) -> bool:
        """Has their results kept from now on. Returns whether any of them is new."""
        known = len(self._watched)
        self.add(found)
        new = list(enumerate(self._watched.values()))[known:]
        if new:
            await self._code.scripts()
            await asyncio.gather(*(self._keep_results(index, item.function) for index, item in new))
        return bool(new)

    async def _keep_results(self, index: int, function: PageFunction) -> None:
        """A breakpoint that never pauses cannot read a result, but it can keep the way to work it out."""
        send = self._code.devtools.send
        # Two callbacks may share one place, which takes only one breakpoint.
        with suppress(Error):
            asked = {"start": function.location, "restrictToFunction": True}
            places = (await send("Debugger.getPossibleBreakpoints", asked))["locations"]
            if places and not _RETURNS_OTHERWISE.search(function.text):
                for at, expression in _returns(function, places):
                    condition = f"void {AGENT}.selectors.dragReturns({index}, () => ({expression}))"
                    location = {key: at[key] for key in function.location}
                    await send("Debugger.setBreakpoint", {"location": location, "condition": condition})

    async def note_results(self) -> None:
        """Works out each one's last result, unless it is known. V8 refuses what has side effects."""
        if not self._watched:
            return
        devtools = self._code.devtools

        async def note(item: _Watched, result: dict[str, Any]) -> None:
            if "objectId" in result and item.callback.returned is None:
                item.callback.returned = await self._result_of(result["objectId"])

        results = await self._code.items(await devtools.reference("dragResults", len(self._watched)))
        await asyncio.gather(*map(note, self._watched.values(), results))

    async def ask(self, function: dict[str, Any]) -> None:
        """Calls a remote function, if it is a question that takes no arguments and has given no answer."""
        item = self._watched.get(in_units(function.get("description", "")))
        if item and item.callback.asks and item.callback.returned is None:
            text = item.function.text
            if text.startswith("()", parameters_at(text)):
                item.callback.returned = await self._result_of(function["objectId"])

    async def _result_of(self, function: str) -> str | None:
        asked = {"objectId": function, "functionDeclaration": "function () { return this() }"}
        with suppress(Error):
            options = {"throwOnSideEffect": True, "silent": True}
            answer = await self._code.devtools.send("Runtime.callFunctionOn", {**asked, **options})
            return None if "exceptionDetails" in answer else _as_text(answer["result"])
        return None

    async def own(self, ran: list[Ran]) -> list[tuple[Callback, Position]]:
        """Those that are written in the app's files."""
        calls: dict[str, int] = {}
        for one in ran:
            calls[one.function.text] = calls.get(one.function.text, 0) + one.calls
        found = []
        for text, item in self._watched.items():
            if (place := await self._code.place(item.function)) and not await self._code.library_of(place[0]):
                told = {"calls": calls.get(text, 0), "location": short(place[0])}
                found.append((item.callback.model_copy(update=told), place[0]))
        return found
