"""Performs a drag while the page records it, and gathers whatever more the verdict asks for."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self, TypeVar

from playwright.async_api import Error

from electroscope.actions.performing import ActionCall
from electroscope.app.protocol import page_info
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.geometry import Point
from electroscope.core.wire import PageRequest
from electroscope.features.drag import origins, protocol
from electroscope.features.drag.aiming import Place
from electroscope.features.drag.protocol import HandlerCall, Patience, Sent
from electroscope.features.drag.verdicts import fallback, probes
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.diagnose import diagnose
from electroscope.features.drag.verdicts.motion import Motion
from electroscope.features.drag.verdicts.trace import Inspection, Phase, Rule, Trace
from electroscope.features.input.path import stages
from electroscope.features.input.pointer import CLEAN_UP_S, Modifier, Pointer, grab

_R = TypeVar("_R")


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
        self._rules: dict[tuple[int, str], Rule] = {}
        self._hurries = False
        """Whether moves are sent without waiting for frames: only to a splitter that needs none to follow."""
        self.held_ms: float = 0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        async def end() -> None:
            with suppress(ToolError, Error):
                await asyncio.gather(self._hurry(False), self._run(protocol.end()))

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
        await self._hurry(await (start.element.run(begin) if start.element else self._run(begin)))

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
            *early, final = stages(gesture.path)
            for stage in early:
                steps = await self._move(pointer, "move", stage)
                await self._hurry(await self._run(protocol.rest(steps)) and self._hurries)
            held = await self._examine(await self._trace(await self._move(pointer, "move", final)))
            if probes.skipped_last_move(*self._case(held.trace)):
                await asyncio.sleep(probes.THROTTLE_S)
                held = await self._examine(await self._trace(await self._move(pointer, "move", final[-1:])))
            if held.wants.reversal:
                await self._probe_limit(pointer, held)
            if held.trace.native and not held.trace.native.prevented:
                await pointer.await_native_drag()
            await pointer.release()
            # A size may be saved, and taken back, by way of IPC or a request.
            await self._call.settle_early()
            trace = await self._trace([self._sent("up", gesture.path[-1])])
            if (motion := Case(trace).motion) and abs((motion.released or 0) - motion.held) > 1:
                self._inspection = None  # It was of the page as it was while held.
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
        return [self._sent(phase, point) for point in points]

    async def _trace(self, steps: list[Sent], patience: Patience = "full") -> Trace:
        trace = await self._run(protocol.trace(steps, patience))
        if self._viewport:
            trace.viewport = self._viewport
            trace.shift(self._start.origin)
        return trace

    def _case(self, trace: Trace) -> tuple[Case, Finding]:
        case = Case(trace.model_copy(update={"inspection": self._inspection, "rules": self._rules}))
        return case, diagnose(case)

    async def _inspect(self, motion: Motion) -> None:
        self._inspection = await self._run(protocol.inspect(motion.element, motion.axis))

    async def _examine(self, trace: Trace) -> Case:
        case, _ = self._case(trace)
        if case.wants.inspection and case.motion:
            await self._inspect(case.motion)
            case, _ = self._case(trace)
        return case

    async def _probe_limit(self, pointer: Pointer, case: Case) -> None:
        while point := probes.next_reversal(case):
            case = Case(await self._trace(await self._move(pointer, "reverse", [point]), "brief"))
        for point in probes.way_back(case):
            await self._run(protocol.rest(await self._move(pointer, "return", [point])))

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
        case, finding = self._case(trace)
        for block in case.wants.blocks:
            block.location = await origins.error_location(self._app, block.stack)
        if case.wants.rules:
            self._rules = await origins.css_rules(self._app, self._start.frame, case.wants.rules)
        return self._case(trace) if case.wants.rules or case.wants.blocks else (case, finding)
