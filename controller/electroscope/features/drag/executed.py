"""Which functions a drag has run, by V8's own call counts. No name, and no way of keeping one, hides it."""

import asyncio
import bisect
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error

from electroscope.app.sources import is_ours
from electroscope.core.sourcemap import Position
from electroscope.features.components.source import PageCode, PageFunction

_LINE_BREAK = re.compile("\r\n?|[\n\u2028\u2029]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_PARAMETERS = re.compile(r"(?:async\s+)?(?=[\w$]+\s*=>)|[^(]*")


def parameters_at(text: str) -> int:
    """DevTools places a function at its parameters, and not where its text begins."""
    found = _PARAMETERS.match(text)
    return found.end() if found else 0


def in_units(text: str) -> str:
    """With two characters for each that V8 counts as two."""
    return _ASTRAL.sub("\ufffd\ufffd", text)


def later_lines(text: str) -> list[int]:
    """Where each line but the first begins."""
    return [match.end() for match in _LINE_BREAK.finditer(text)]


@dataclass
class Ran:
    function: PageFunction
    place: Position
    calls: int
    text: str
    """Without the functions inside it, which may not have run."""


class _Script:
    def __init__(self, about: dict[str, Any], source: str) -> None:
        self._about = about
        self.text = in_units(source)
        self._lines = [0, *later_lines(self.text)]

    def function(self, start: int, end: int) -> PageFunction:
        text = self.text[start:end]
        offset = start + parameters_at(text)
        line = bisect.bisect_right(self._lines, offset) - 1
        location = {
            "scriptId": self._about["scriptId"],
            "lineNumber": line + self._about["startLine"],
            "columnNumber": offset - self._lines[line] + (0 if line else self._about["startColumn"]),
        }
        return PageFunction(text, location)

    def without(self, start: int, end: int, spans: list[tuple[int, int]]) -> str:
        """`spans` are sorted."""
        parts, at = [], start
        for index in range(bisect.bisect_right(spans, (start, end)), len(spans)):
            inner_start, inner_end = spans[index]
            if inner_start >= end:
                break
            parts.append(self.text[at:inner_start])
            at = max(at, inner_end)
        return " ".join([*parts, self.text[at:end]])


class Executed:
    """Counts from `start` until the DevTools session ends."""

    def __init__(self, code: PageCode) -> None:
        self._code = code
        self._calls: dict[str, dict[tuple[int, int], int]] = {}
        self._scripts: dict[str, _Script] = {}

    async def start(self) -> None:
        await self._code.devtools.send("Profiler.enable")
        await self._code.devtools.send("Profiler.startPreciseCoverage", {"callCount": True})

    async def functions(self) -> list[Ran]:
        """All that have run so far, other than ours and Playwright's."""
        for script in (await self._code.devtools.send("Profiler.takePreciseCoverage"))["result"]:
            if script["url"] and not is_ours(script["url"]):
                calls = self._calls.setdefault(script["scriptId"], {})
                for whole in (function["ranges"][0] for function in script["functions"]):
                    span = whole["startOffset"], whole["endOffset"]
                    calls[span] = calls.get(span, 0) + whole["count"]
        found = []
        for script_id, calls in self._calls.items():
            # A script may have been collected since it ran.
            with suppress(Error):
                if script := await self._script(script_id):
                    found += await self._in_script(script, calls)
        return found

    async def _script(self, script_id: str) -> _Script | None:
        if script_id not in self._scripts:
            about = await self._code.script(script_id)
            if about and (text := await self._code.text_of(about)):
                self._scripts[script_id] = await asyncio.to_thread(_Script, about, text)
        return self._scripts.get(script_id)

    async def _in_script(self, script: _Script, calls: dict[tuple[int, int], int]) -> list[Ran]:
        spans, found = sorted(calls), []
        for span in filter(calls.get, spans):
            function = script.function(*span)
            if place := await self._code.place(function):
                found.append(Ran(function, place[0], calls[span], script.without(*span, spans)))
        return found
