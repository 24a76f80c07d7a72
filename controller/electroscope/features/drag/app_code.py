"""Gathers the app's side of a drag through DevTools: its components, callbacks, listeners and settings."""

import asyncio
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from typing import Any

from playwright.async_api import Error, Frame

from electroscope.app.app import App
from electroscope.app.devtools import devtools_for
from electroscope.app.window import Window
from electroscope.core.sourcemap import Position
from electroscope.electron.scripts import AGENT
from electroscope.features.components.authorship import short
from electroscope.features.components.source import PageCode, PageFunction
from electroscope.features.components.worlds import reach_preload
from electroscope.features.drag import makers, protocol
from electroscope.features.drag.callbacks import Callbacks
from electroscope.features.drag.executed import Executed, Ran
from electroscope.features.drag.makers import Surroundings
from electroscope.features.drag.verdicts import handed, library_calls, rendered, written
from electroscope.features.drag.verdicts.authored import AppCode, Callback, Setting
from electroscope.features.drag.verdicts.case import Case
from electroscope.features.drag.verdicts.trace import Rule

_CLOSED_OVER = ("[[Scopes]]", "[[TargetFunction]]", "[[BoundThis]]")


class AppCodeReader:
    """Opens its DevTools session only once it is asked something."""

    def __init__(self, app: App, window: Window, frame: Frame) -> None:
        self._app, self._window, self._frame = app, window, frame
        self._closing = AsyncExitStack()
        self._code: PageCode | None = None
        self._executed: Executed | None = None
        self._globals: dict[str, str] | None = None
        self._has_heap = self._has_closures = False

    async def close(self) -> None:
        await self._closing.aclose()

    async def _open(self) -> PageCode:
        if self._code is None:
            devtools = await self._closing.enter_async_context(devtools_for(self._frame))
            self._code = PageCode(self._app, devtools)
            self._callbacks = Callbacks(self._code)
        return self._code

    async def _functions(self, kind: str) -> str | None:
        return await (await self._open()).devtools.reference("dragFunctions", kind)

    async def _shown(self, place: Position) -> str:
        """The app's file and line, or the name of the library."""
        library = await (await self._open()).library_of(place)
        return f"in {library}" if library and library[0] != "." else short(place)

    async def _own_files(self) -> dict[str, str]:
        """A library that comes by a `<script>` is read as if each file that names it imported it."""
        code = await self._open()
        files = await code.own_files()
        if self._globals is None:
            self._globals = {}
            for name in await self._window.run(protocol.global_names(), self._frame):
                is_used = any(library_calls.uses(text, name) for text in files.values())
                if is_used and (reference := await code.devtools.reference("dragGlobal", name)):
                    place = await code.place(await code.function({"type": "function", "objectId": reference}))
                    if place and (library := await code.library_of(place[0])):
                        self._globals[name] = library
        return {path: library_calls.importing(text, self._globals) for path, text in files.items()}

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

    async def count_calls(self) -> bool:
        """Has every call counted from now on. Returns whether that begins only now."""
        if self._executed:
            return False
        self._executed = Executed(await self._open())
        await self._executed.start()
        return True

    async def _ran(self) -> list[Ran]:
        return await self._executed.functions() if self._executed else []

    async def _of_libraries(self, ran: list[Ran]) -> list[Ran]:
        """Not a framework's, whose code has every common word."""
        files = await self._own_files()
        foreign = [item for item in ran if item.place.source not in files]
        return [item for item in foreign if not library_calls.FRAMEWORK.search(item.place.source)]

    async def watch_callbacks(self, *, thoroughly: bool = False) -> bool:
        """Has the results of the callbacks around the drag kept. Returns whether any new one was found.

        `thoroughly` also finds those that no element or listener leads to, which takes longer.
        """
        await self._open_closures()
        if thoroughly:
            await self._lend_heap()
        found = await self._named()
        if thoroughly:
            found += await self._handed(await self._ran())
        return await self._callbacks.watch(found)

    async def _named(self) -> list[tuple[Callback, PageFunction]]:
        """The functions around the drag that are named like callbacks."""
        code = await self._open()
        named = await self._window.run(protocol.callbacks(), self._frame)
        functions = await code.functions(await self._functions("callbacks")) if named else []
        return [(item, function) for item, function in zip(named, functions, strict=True) if function]

    async def _handed(self, ran: list[Ran]) -> list[tuple[Callback, PageFunction]]:
        """What the app has given to a library, among the functions that ran."""
        if not await self._of_libraries(ran):
            return []
        code = await self._open()
        files = await self._own_files()
        listeners = {item.text for item in await code.functions(await self._functions("listeners")) if item}
        own = [item for item in ran if item.place.source in files and item.function.text not in listeners]
        names = await asyncio.to_thread(lambda: [handed.name_of(one.place, files) for one in own])
        pairs = zip(own, names, strict=True)
        return [(Callback(name=name, loose=True), one.function) for one, name in pairs if name]

    async def place_inline(self, rules: Iterable[Rule]) -> None:
        for rule in (rule for rule in rules if rule.location is None):
            files = await self._own_files()
            rule.written_at = await asyncio.to_thread(written.style_in, files, rule.property, rule.value)

    async def note_results(self) -> None:
        if self._code:
            await self._callbacks.note_results()

    async def app_code(self, case: Case) -> AppCode:
        code, found, ran = await self._open(), AppCode(has_settings=case.wants.settings), await self._ran()
        around = Surroundings() if case.subject is None else await self._read_makers(case.subject, found)
        involved = set(around.files)
        for index, function in enumerate(await code.functions(await self._functions("listeners"))):
            if place := await code.place(function):
                found.listeners[index] = await self._shown(place[0])
                involved.add(place[0].source)
        for name in case.wants.tags:
            found.tags[name] = await asyncio.to_thread(written.element_in, await self._own_files(), name)
        if ran:
            await self._open_closures()
            self._callbacks.add(await self._named())
        await self._callbacks.note_results()
        await asyncio.gather(*map(self._callbacks.ask, await code.items(await self._functions("callbacks"))))
        self._callbacks.add(await self._handed(ran))
        for callback, written_at in await self._callbacks.own(ran):
            # Another widget's library hears the drag on the window, and runs that widget's callbacks.
            is_anothers = callback.loose and written_at.source in around.foreign
            if is_anothers and not handed.is_of_a_target(callback.name):
                continue
            found.callbacks.append(callback)
            involved.add(written_at.source)
        if case.wants.settings:
            await self._read_settings(case, found, around, involved)
            if texts := [item.text for item in await self._of_libraries(ran)]:
                names = {item.name for item in [*found.declared, *found.options]}
                words, files = written.words_in(" ".join(texts)), await self._own_files()
                found.read = sorted(names & words)
                for call in (call for call in found.calls if not call.tag):
                    call.unchangeable = library_calls.unchangeable(call, files[call.file], words)
        return found

    async def _read_makers(self, handle: int, found: AppCode) -> Surroundings:
        code = await self._open()
        made = await self._window.run(protocol.makers(handle), self._frame)
        if not made.components and await reach_preload(self._frame):
            made = await self._window.run(protocol.makers(handle), self._frame)
        if not made.components:
            return Surroundings()
        definitions = await self._functions("components") if made.given else None
        definitions = definitions or await code.devtools.reference("componentFunctions", 0, isolated=True)
        located = await code.locate(made.components, definitions)
        return makers.add_to(found, made, located, await code.site(made.site), await code.own_files())

    async def _read_settings(
        self, case: Case, found: AppCode, around: Surroundings, involved: set[str]
    ) -> None:
        code = await self._open()
        files = await self._own_files()
        declared = await asyncio.to_thread(written.declared_in, files, involved, around.foreign)
        for item in declared:
            item.foreign |= bool(around.used) and item.tag == found.component and item.tag_at != around.used
        if case.is_unheard:
            # An option takes listeners away only from a library. The app's own would go by a prop.
            has_library = any(map(library_calls.imported, files.values()))
            declared = [item for item in declared if item.tag or has_library]
            declared = [item for item in declared if written.may_take_listeners_away(item)]
        listening = {place[3:] for place in found.listeners.values() if place.startswith("in ")}
        found.calls, found.options = await asyncio.to_thread(
            library_calls.around, case.trace, files, involved, listening
        )
        for call in found.calls:
            call.foreign = call.file in around.foreign - involved
        await asyncio.to_thread(rendered.add_to, found, files)
        # Where nothing listens, only a call that selects the element is worth a search of the heap.
        is_searched = not case.is_unheard or any(call.selects for call in found.calls)
        options = sorted({item.name for item in found.options if is_searched})
        names = sorted({item.name for item in declared})
        if names or options or found.usages or found.library:
            names += written.OFF_BY_DEFAULT
            # A prop is read from its component, and only an option has to be searched for.
            if options or not (case.is_unheard and all(item.tag for item in declared)):
                await self._open_closures()
                await self._lend_heap()
            selectors = written.selectors([*(item for item in declared if item.near), *found.options])
            asked = protocol.settings(names, selectors, options)
            in_force = await self._window.run(asked, self._frame)
            found.settings, found.held = in_force.settings, in_force.held
            # A library has functions of its own under the same names, and only its place tells the app's.
            functions = await code.functions(await self._functions("options"))
            for name, function in zip(in_force.functions, functions, strict=True):
                if (place := await code.place(function)) and not await code.library_of(place[0]):
                    found.held.append(Setting(name=name, value=short(place[0]), side="handle"))
        found.declared = written.relevant(declared, found.settings)
