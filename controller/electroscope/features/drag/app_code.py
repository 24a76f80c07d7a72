"""Gathers the app's side of a drag through DevTools: its components, callbacks, listeners and settings."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, suppress
from typing import Any

from playwright.async_api import Error, Frame

from electroscope.app.app import App
from electroscope.app.devtools import devtools_for
from electroscope.app.window import Window
from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT
from electroscope.features.components.authorship import is_own, nearest_own, short
from electroscope.features.components.source import PageCode, PageFunction
from electroscope.features.components.worlds import reach_preload
from electroscope.features.drag import protocol
from electroscope.features.drag.verdicts import library_calls, written
from electroscope.features.drag.verdicts.case import Case
from electroscope.features.drag.verdicts.trace import AppCode, Callback, Setting, Trace, Usage

_PARAMETERS = re.compile(r"(?:async\s+)?(?:([\w$]+)\s*=>|[\w$\s*]*\(([^()=]*)\))")
"""Without defaults, a list of parameters is also an expression that puts the arguments together again."""
_PACKAGE = re.compile(r".*node_modules[/\\]((?:@[^/\\]+[/\\])?[^/\\]+)")
_CLOSED_OVER = ("[[Scopes]]", "[[TargetFunction]]", "[[BoundThis]]")
_WITHOUT_EFFECTS: dict[str, Any] = {"throwOnSideEffect": True, "silent": True}


def _as_text(remote: dict[str, Any]) -> str:
    return json.dumps(remote["value"])[:40] if "value" in remote else str(remote["type"])


def _shown(place: Position) -> str:
    """The app's file and line, or the name of the library."""
    package = _PACKAGE.match(place.source)
    # A library's own source map may climb out of its package.
    if package and package[1] == "src":
        return "in a library"
    return f"in {package[1]}" if package and package[1][0] != "." else short(place)


class AppCodeReader:
    """Opens its DevTools session only once it is asked something."""

    def __init__(self, app: App, window: Window, frame: Frame) -> None:
        self._app, self._window, self._frame = app, window, frame
        self._closing = AsyncExitStack()
        self._code: PageCode | None = None
        self._callbacks: list[PageFunction | None] = []
        self._returned: dict[int, str] = {}
        self._has_heap = self._has_closures = False

    async def close(self) -> None:
        await self._closing.aclose()

    async def _open(self) -> PageCode:
        if self._code is None:
            devtools = await self._closing.enter_async_context(devtools_for(self._frame))
            self._code = PageCode(self._app, self._frame, devtools)
        return self._code

    async def _functions(self, kind: str) -> str | None:
        return await (await self._open()).devtools.reference("dragFunctions", kind)

    async def _lend_heap(self) -> None:
        if not self._has_heap and (anchor := await self._functions("listeners")):
            self._has_heap = True
            await self._closing.enter_async_context((await self._open()).devtools.lent_heap(anchor))

    async def _open_closures(self) -> None:
        code = await self._open()

        async def open_one(function: dict[str, Any]) -> None:
            inside = await code.internals(function)
            parts = [function, *(inside.get(name, {}) for name in _CLOSED_OVER)]
            call = {
                "objectId": function["objectId"],
                "functionDeclaration": f"(...parts) => void {AGENT}.selectors.dragOpened(...parts)",
                "arguments": [{"objectId": part["objectId"]} if "objectId" in part else {} for part in parts],
            }
            # A listener may be of another frame or world, which has no such agent.
            with suppress(Error):
                await code.devtools.send("Runtime.callFunctionOn", call)

        while not self._has_closures:
            unopened = await code.items(await code.devtools.reference("dragUnopened", 0))
            await asyncio.gather(*map(open_one, unopened))
            self._has_closures = not unopened

    async def count_calls(self, *, in_heap: bool = False) -> bool:
        """Has each call of the callbacks around the drag counted. Returns whether any new one was found.

        `in_heap` also finds those that no element or listener leads to, which takes longer.
        """
        await self._open_closures()
        if in_heap:
            await self._lend_heap()
        code, start = await self._open(), len(self._callbacks)
        if await self._window.run(protocol.callbacks(), self._frame) == start:
            return False
        await code.scripts()
        self._callbacks += await code.functions(await self._functions("callbacks"), start)
        new = list(enumerate(self._callbacks))[start:]
        await asyncio.gather(*(self._count(index, callback) for index, callback in new if callback))
        return True

    async def _count(self, index: int, callback: PageFunction) -> None:
        send = (await self._open()).devtools.send
        listed = _PARAMETERS.match(callback.text)
        arguments = f"() => [{listed[1] or listed[2]}]" if listed else "null"
        condition = f"void {AGENT}.selectors.dragCalled({index}, this, {arguments})"
        # Two callbacks may share one function, which takes only one breakpoint.
        with suppress(Error):
            asked = {"start": callback.location, "restrictToFunction": True}
            places = (await send("Debugger.getPossibleBreakpoints", asked))["locations"]
            for place in (place for place in places if place.pop("type", "") == "return"):
                await send("Debugger.setBreakpoint", {"location": place, "condition": condition})

    async def note_answers(self, trace: Trace, *, ran: bool = False) -> None:
        """What each callback returns for its last arguments. V8 refuses a call that has side effects."""

        async def again(index: int) -> None:
            devtools = (await self._open()).devtools
            with suppress(Error):
                if call := await devtools.reference("dragLastCall", index):
                    asked = {"objectId": call, "functionDeclaration": "function () { return this() }"}
                    asked |= _WITHOUT_EFFECTS
                    answer = await devtools.send("Runtime.callFunctionOn", asked)
                    if "exceptionDetails" not in answer:
                        self._returned[index] = _as_text(answer["result"])

        asking = [n for n, item in enumerate(trace.callbacks) if item.calls or (item.asks and not ran)]
        await asyncio.gather(*(again(n) for n in asking if n not in self._returned))

    async def app_code(self, case: Case) -> AppCode:
        trace, handle = case.trace, case.subject
        code, found = await self._open(), AppCode()
        files = await code.own_files()
        involved = set()
        if handle is not None:
            makers = await self._window.run(protocol.makers(handle), self._frame)
            if not makers.components and await reach_preload(self._frame):
                makers = await self._window.run(protocol.makers(handle), self._frame)
            definitions = await self._functions("components") if makers.given else None
            definitions = definitions or await code.devtools.reference(
                "componentFunctions", 0, isolated=bool(makers.components)
            )
            located = await code.locate(makers.components, definitions)
            found.library = [item.origin.name for item in located if item.defined and not item.is_own]
            if nearest := nearest_own(located, await code.site(makers.site)):
                found.component, found.location = nearest[0].name, short(nearest[1])
                involved.add(nearest[1].source)
            # Where no line says who uses a component, the app uses the one just inside its own.
            for item, given, parent in zip(located, makers.given, [*located[1:], None], strict=False):
                used = item.used if item.used and is_own(item.used.source) else None
                if not item.is_own and (used or (not item.used and parent and parent.is_own)):
                    found.usages.append(Usage(name=item.name, location=used and short(used), **vars(given)))
        for index, function in enumerate(await code.functions(await self._functions("listeners"))):
            if place := await code.place(function):
                found.listeners[index] = _shown(place[0])
                involved.add(place[0].source)
        await self.note_answers(trace)
        for index, (callback, function) in enumerate(zip(trace.callbacks, self._callbacks, strict=False)):
            if (place := await code.place(function)) and is_own(place[0].source):
                told = {"location": short(place[0]), "returned": self._returned.get(index)}
                found.callbacks.append(Callback(**vars(callback) | told))
                involved.add(place[0].source)
        if case.wants.settings:
            declared = await asyncio.to_thread(written.declared_in, files, involved)
            if case.is_unheard:
                declared = [item for item in declared if written.may_take_listeners_away(item)]
            listening = {place[3:] for place in found.listeners.values() if place.startswith("in ")}
            found.calls, found.options = await asyncio.to_thread(
                library_calls.around, trace, files, involved, listening
            )
            # Where nothing listens, only a call that selects the element is worth a search of the heap.
            is_searched = not case.is_unheard or any(call.selects for call in found.calls)
            options = sorted({item.name for item in found.options if is_searched})
            names = sorted({item.name for item in declared})
            if names or options:
                # A prop is read from its component, and only an option has to be searched for.
                if options or not (case.is_unheard and all(item.tag for item in declared)):
                    await self._open_closures()
                    await self._lend_heap()
                asked = protocol.settings(names, written.selectors(declared), options)
                in_force = await self._window.run(asked, self._frame)
                found.settings, found.held = in_force.settings, in_force.held
                # A library has functions of its own under the same names, and only its place tells the app's.
                functions = await code.functions(await self._functions("options"))
                for name, function in zip(in_force.functions, functions, strict=True):
                    if (place := await code.place(function)) and is_own(place[0].source):
                        found.held.append(Setting(name=name, value=short(place[0]), side="handle"))
            found.declared = written.relevant(declared, found.settings)
        return found
