"""Performs a drag while the page records it, and gathers whatever more the verdict asks for."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, TypeVar

from playwright.async_api import Error

from electroscope.actions.performing import ActionCall
from electroscope.app.protocol import page_info
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.geometry import Point
from electroscope.core.wire import PageRequest
from electroscope.features.drag import origins, protocol
from electroscope.features.drag.aiming import Place
from electroscope.features.drag.app_code import AppCodeReader
from electroscope.features.drag.protocol import HandlerCall, Patience, Sent
from electroscope.features.drag.verdicts import fallback, probes
from electroscope.features.drag.verdicts.authored import AppCode
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.diagnose import diagnose
from electroscope.features.drag.verdicts.motion import Motion
from electroscope.features.drag.verdicts.trace import Inspection, Phase, Trace, Trial
from electroscope.features.input.path import stages
from electroscope.features.input.pointer import CLEAN_UP_S, Modifier, Pointer, grab

if TYPE_CHECKING:
    from electroscope.features.drag.canvas import CanvasShots

_R = TypeVar("_R")
_ROUNDS = 6
"""An answer can raise a further question: a rule a trial, and a trial a custom property."""
_CODE_SECONDS = 8
_LISTENER = re.compile(r"on(pointer|mouse|touch)", re.IGNORECASE)


@dataclass
class Gesture:
    start: Place
    path: list[Point]
    hold_ms: float | None = None
    """None holds for as long as a timer that the press starts."""
    modifiers: Sequence[Modifier] = ()


class RecordedDrag:
    """A context in which to `perform` once. On the way out, the page stops recording."""

    def __init__(self, call: ActionCall, window: Window, gesture: Gesture) -> None:
        self._call = call
        self._app = call.app
        self._window = window
        self._gesture = gesture
        self._start = gesture.start
        self._viewport: Point | None = None
        self._inspection: Inspection | None = None
        self._gathered: dict[str, Any] = {"rules": {}, "trials": []}
        """The fields of a trace that the page does not record by itself."""
        self._reader = AppCodeReader(call.app, window, gesture.start.frame)
        self._canvas: CanvasShots | None = None
        self._hurries = False
        """Whether moves go without waiting for frames: to a splitter that needs none, or to no listener."""
        self.held_ms: float = 0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        async def end() -> None:
            with suppress(ToolError, Error):
                await asyncio.gather(self._hurry(False), self._run(protocol.end()), self._reader.close())

        await asyncio.wait([self._app.intake.spawn(end())], timeout=CLEAN_UP_S)

    async def _run(self, request: PageRequest[_R]) -> _R:
        return await self._window.run(request, self._start.frame)

    async def _hurry(self, hurries: bool) -> None:
        if hurries != self._hurries and self._app.has_agent:
            self._hurries = hurries
            with suppress(ToolError):
                await self._app.main(protocol.hurry_mouse(self._window.id if hurries else None))

    async def _begin(self, pointer: Pointer) -> None:
        start = self._start
        await asyncio.gather(pointer.move(start.point), origins.lend_listeners(self._window, start.frame))
        if start.frame.parent_frame:
            viewport = (await self._window.run(page_info())).viewport
            self._viewport = Point(viewport.width, viewport.height)
        begin = protocol.begin(start.local(start.point), start.local(self._gesture.path[-1]))
        begun = await (start.element.run(begin) if start.element else self._run(begin))
        await self._hurry(begun.splitter or begun.unheard)
        # A splitter with nothing but listeners is looked into only once it fails, which keeps it quick.
        if not begun.unheard and (not begun.splitter or await self._has_callbacks()):
            await self._reader.watch_callbacks()
            await self._reader.count_calls()
        if begun.canvas and not begun.unheard:
            # Pillow is slow to import, and few drags are on a canvas.
            from electroscope.features.drag.canvas import CanvasShots

            self._canvas = CanvasShots(self._app, self._window, start.point)
            await self._look(start.point)

    async def _has_callbacks(self) -> bool:
        return any(not _LISTENER.match(item.name) for item in await self._run(protocol.callbacks()))

    async def _look(self, pointer: Point) -> None:
        if self._canvas:
            await self._canvas.look(pointer)

    async def perform(self) -> tuple[Case, Finding]:
        gesture = self._gesture
        async with grab(self._app, self._window, "left", gesture.modifiers) as pointer:
            await self._begin(pointer)
            await pointer.press()
            step = self._sent("down", self._start.point)
            self.held_ms = await self._run(protocol.pressed(step, hold=gesture.hold_ms is None))
            if gesture.hold_ms:
                self.held_ms = gesture.hold_ms
                await asyncio.sleep(gesture.hold_ms / 1000)
            await self._look(self._start.point)
            *early, final = stages(gesture.path)
            if not early:
                await self._look(self._start.point)
            for stage in early:
                steps = await self._move(pointer, "move", stage)
                await self._hurry(await self._run(protocol.rest(steps)) and self._hurries)
                if stage is early[0]:
                    await self._look(stage[-1])
            await self._look(early[-1][-1] if early else self._start.point)
            held = await self._examine(await self._trace(await self._move(pointer, "move", final)))
            await self._look(final[-1])
            if probes.skipped_last_move(*self._case(held.trace)):
                await asyncio.sleep(probes.THROTTLE_S)
                held = await self._examine(await self._trace(await self._move(pointer, "move", final[-1:])))
            if held.wants.reversal:
                await self._reader.count_calls()
                await self._probe_limit(pointer, held)
            if held.wants.across:
                await self._probe_across(pointer, held)
            if held.trace.native and not held.trace.native.prevented:
                await pointer.await_native_drag()
            await self._hear_callbacks(pointer, held.trace)
            await pointer.release()
            # A size may be saved, and taken back, by way of IPC or a request.
            effects = await self._call.settle_early()
            outside = ("ipc", "requests", "files", "windows", "dialog")
            self._gathered["unseen_work"] = [kind for kind in outside if getattr(effects, kind)] + [
                kind for kind in effects.page or [] if kind in ("storage", "clipboard", "value", "canvas")
            ]
            trace = await self._trace([self._sent("up", gesture.path[-1])])
            if (motion := Case(trace).motion) and abs((motion.released or 0) - motion.held) > 1:
                self._inspection = None  # It was of the page as it was while held.
            if self._canvas and trace.pressed is not None and (box := trace.elements[trace.pressed].box):
                await self._look(final[-1])
                self._gathered["paintings"] = await self._canvas.paintings(box)
            case = await self._examine(trace)
            if case.wants.after_release:
                trace = await self._probe_release(pointer, case)
        return await self._conclude(trace)

    async def through_react(self, case: Case, finding: Finding) -> HandlerCall | None:
        """Drives the handle by its React handler. None if that is not called for, or it has none."""
        motion, local = fallback.candidate(case, finding), self._start.local
        if motion is None:
            return None
        await self._inspect(motion)
        if not fallback.is_safe(self._case(case.trace)[0], motion):
            return None
        path = [local(point) for point in self._gesture.path]
        return await self._run(protocol.through_react(motion.element, local(self._start.point), path))

    def _sent(self, phase: Phase, point: Point) -> Sent:
        x, y = self._start.local(point)
        return Sent(phase=phase, x=x, y=y)

    async def _move(self, pointer: Pointer, phase: Phase, points: list[Point]) -> list[Sent]:
        for count, point in enumerate(points, 1):
            # A handler that adds each move to the last render's size loses one that outruns the render.
            if self._hurries and count < len(points):
                answer = self._run(protocol.keeps_up(*self._start.local(point)))
                await self._hurry((await asyncio.gather(pointer.move(point), answer))[1])
            else:
                await pointer.move(point)
                if count < len(points):
                    await self._run(protocol.rendered())
        return [self._sent(phase, point) for point in points]

    async def _trace(self, steps: list[Sent], patience: Patience = "full") -> Trace:
        trace = await self._run(protocol.trace(steps, patience))
        if self._viewport:
            trace.viewport = self._viewport
            trace.place(self._start.viewport.place)
        return trace

    def _case(self, trace: Trace) -> tuple[Case, Finding]:
        case = Case(trace.model_copy(update={"inspection": self._inspection, **self._gathered}))
        return case, diagnose(case)

    async def _inspect(self, motion: Motion) -> None:
        self._inspection = await self._run(protocol.inspect(motion.element, motion.axis))

    async def _examine(self, trace: Trace) -> Case:
        case, _ = self._case(trace)
        if case.wants.inspection and case.motion:
            await self._inspect(case.motion)
            case, _ = self._case(trace)
        return case

    async def _hear_callbacks(self, pointer: Pointer, trace: Trace) -> None:
        """Asks the app's callbacks while the item is carried, since the release clears what they read."""
        case, finding = self._case(trace)
        is_in_doubt = probes.is_in_doubt(case, finding)
        if (is_in_doubt or probes.is_held_by_a_script(finding)) and await self._reader.count_calls():
            await self._move_again(pointer)
        if is_in_doubt:
            async with self._while_there_is_time():
                if await self._reader.watch_callbacks(thoroughly=True):
                    await self._move_again(pointer)
        await self._reader.note_results()

    async def _move_again(self, pointer: Pointer) -> None:
        await pointer.move(self._gesture.path[-1])
        await self._run(protocol.painted())

    @asynccontextmanager
    async def _while_there_is_time(self) -> AsyncIterator[None]:
        """The verdict stands without the app's lines, as when a huge source map takes too long."""
        with suppress(TimeoutError, Error):
            async with asyncio.timeout(min(_CODE_SECONDS, self._call.remaining_ms / 2000)):
                yield

    async def _probe_limit(self, pointer: Pointer, case: Case) -> None:
        while point := probes.next_reversal(case):
            case = Case(await self._trace(await self._move(pointer, "reverse", [point]), "brief"))
        for point in probes.way_back(case):
            await self._run(protocol.rest(await self._move(pointer, "return", [point])))

    async def _probe_across(self, pointer: Pointer, case: Case) -> None:
        while point := probes.next_across(case):
            case = Case(await self._trace(await self._move(pointer, "across", [point]), "brief"))

    async def _probe_release(self, pointer: Pointer, case: Case) -> Trace:
        point = probes.after_release(case)
        if point is None:
            return case.trace
        trace = await self._trace(await self._move(pointer, "after", [point]), "brief")
        if trace.steps[-1].boxes == trace.steps[-2].boxes:
            await pointer.move(self._gesture.path[-1])
            return trace
        for point in probes.way_back(Case(trace)):
            trace = await self._trace(await self._move(pointer, "after", [point]), "brief")
        return trace

    async def _conclude(self, trace: Trace) -> tuple[Case, Finding]:
        for error in trace.errors:
            error.location = await origins.error_location(self._app, error.stack)
        for _ in range(_ROUNDS):
            if not await self._gather(self._case(trace)[0]):
                break
        return self._case(trace)

    async def _gather(self, case: Case) -> bool:
        """Returns whether anything was wanted."""
        wants, motion = case.wants, case.motion
        blocks = [block for block in wants.blocks if block.location is None]
        for block in blocks:
            block.location = await origins.error_location(self._app, block.stack)
        if wants.inspection and motion:
            await self._inspect(motion)
        if wants.rules:
            assert self._call.tracker
            self._call.tracker.will_read_styles()
            found = await origins.css_rules(self._app, self._start.frame, wants.rules)
            async with self._while_there_is_time():
                await self._reader.place_inline(found.values())
            self._gathered["rules"] |= {f"{n} {name}": found.get((n, name)) for n, name in wants.rules}
        for element, name, value in wants.trials if motion else ():
            assert motion
            moved = await self._run(protocol.try_value(motion.element, motion.axis, element, name, value))
            self._gathered["trials"].append(Trial(element=element, property=name, value=value, moved=moved))
        # Which settings matter depends on the rules, so the code is read last.
        if wants.code and not (wants.rules or wants.trials):
            self._gathered["code"] = AppCode(component=case.handle.component)
            async with self._while_there_is_time():
                self._gathered["code"] = await self._reader.app_code(case)
        return bool(blocks or wants.inspection or wants.rules or wants.trials or wants.code)
