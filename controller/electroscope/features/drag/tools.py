"""Dragging, with a diagnosis."""

import io
from typing import Any

from playwright.async_api import Error
from pydantic import Field

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.protocol import drawn_box
from electroscope.app.window import Window, navigated_away
from electroscope.core import model
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.geometry import Point
from electroscope.core.model import Box, Model
from electroscope.dispatch.arguments import ElementArgs, Milliseconds
from electroscope.dispatch.tool import tool
from electroscope.features.drag import protocol
from electroscope.features.drag.aiming import Place, place_at, place_of
from electroscope.features.drag.gesture import Gesture, RecordedDrag
from electroscope.features.drag.verdicts.case import Case, Finding, Verdict
from electroscope.features.drag.verdicts.report import steps_of
from electroscope.features.input.path import plan
from electroscope.features.input.pointer import Modifier

_STEP_MS = 100
_RESTS_MS = 10_000
_FARTHEST_PX = 100_000


class DragArgs(ElementArgs):
    start: model.Point | None = Field(None, alias="from")
    to: model.Point | None = None
    to_selector: str | None = None
    to_ref: int | None = None
    dx: float | None = None
    dy: float | None = None
    via: list[model.Point] | None = Field(None, max_length=100)
    steps: int = Field(15, ge=1, le=1000)
    hold_ms: Milliseconds | None = None
    """Default: the app's own delay."""
    modifiers: list[Modifier] | None = None
    detect_selector: str | None = None
    """Measured before and after."""
    fiber_fallback: bool = True
    """With detectSelector: if nothing changed, call the React handler."""
    trace: bool = False
    """Return every step."""
    picture: bool = False
    """Draw the paths on a screenshot."""

    def deadline_ms(self) -> float:
        if "timeout_ms" in self.model_fields_set:
            return self.timeout_ms
        return self.timeout_ms + _RESTS_MS + (self.hold_ms or 0) + self.steps * _STEP_MS


class Diagnosis(Model):
    verdict: Verdict
    summary: str
    evidence: dict[str, Any]


def _unjudged(why: str) -> Diagnosis:
    return Diagnosis(verdict="unknown", summary=f"{why} before the drag was judged.", evidence={})


class Detect(Model):
    before: Box | None
    after: Box | None
    moved: bool


class Dragged(ActionResult):
    diagnosis: Diagnosis = _unjudged("A dialog opened, or the window closed,")
    start: model.Point | None = Field(None, alias="from")
    to: model.Point | None = None
    steps: int | None = None
    strategy: str = "pointer-capture"
    """Or `react-fiber`, when the fallback ran."""
    captured_tag: str | None = None
    held_ms: float | None = None
    detect: Detect | None = None
    picture: str | None = None
    trace: list[dict[str, Any]] | None = None


@tool(core=True)
async def drag(call: ActionCall, args: DragArgs) -> Dragged:
    """Drag a splitter or item with the real pointer, from `from`, selector or ref to `to`, toSelector,
    toRef or dx/dy. `diagnosis` says if it worked, or which CSS rule, element or React state is at fault."""
    _check(args)
    window = await call.window()
    start, end = await _ends(call, args, window)
    corners = [start.point, *(Point(stop.x, stop.y) for stop in args.via or []), end]
    if any(abs(value) > _FARTHEST_PX for corner in corners for value in corner):
        raise bad_argument(f"A point is over {_FARTHEST_PX} px from the window.", "Give CSS pixels.")
    detect = await call.element(args.detect_selector) if args.detect_selector else None
    before = (await detect.find(protocol.detect()))[1] if detect else None
    if detect and before is None and not await detect.all.count():
        raise detect.missing()
    gesture = Gesture(start, plan(corners, args.steps), args.hold_ms, args.modifiers or ())
    async with RecordedDrag(call, window, gesture) as recorded:
        try:
            case, finding = await recorded.perform()
        except (ToolError, Error) as error:
            if not (navigated_away(error) or getattr(error, "reason", "") == "navigated"):
                raise
            return Dragged(diagnosis=_unjudged("The page navigated"))
        picture = await _picture(call, window, case, finding) if args.picture else None
        after = await _measure(detect)
        strategy = "pointer-capture"
        falls_back = detect and args.fiber_fallback and not _moved(before, after)
        if falls_back and (called := await recorded.through_react(case, finding)):
            strategy, after = "react-fiber", await _measure(detect)
            _tell_of_fallback(finding, called, _moved(before, after))
    pressed = case.trace.pressed
    return Dragged(
        diagnosis=Diagnosis(
            verdict=finding.verdict,
            summary=finding.summary,
            evidence={key: value for key, value in finding.evidence.items() if value is not None},
        ),
        start=model.Point(**start.point._asdict()),
        to=model.Point(**end._asdict()),
        steps=args.steps,
        strategy=strategy,
        captured_tag=None if pressed is None else case.trace.elements[pressed].tag.upper(),
        held_ms=recorded.held_ms or None,
        detect=detect and Detect(before=before, after=after, moved=_moved(before, after)),
        picture=picture,
        trace=steps_of(case.trace) if args.trace else None,
    )


def _check(args: DragArgs) -> None:
    offset = args.dx if args.dx is not None else args.dy
    if [args.start, args.selector, args.ref].count(None) != 2:
        raise bad_argument("drag needs one start: from, selector or ref.", "Give exactly one of them.")
    if [args.to, args.to_selector, args.to_ref, offset].count(None) != 3:
        raise bad_argument(
            "drag needs one end: to, toSelector, toRef, or dx and dy.", "Give exactly one of them."
        )


async def _ends(call: Call, args: DragArgs, window: Window) -> tuple[Place, Point]:
    async def locate(selector: str | None, ref: int | None, *, scroll: bool) -> Place:
        element = await call.element(selector, ref)
        return await place_of(element, scroll=scroll, wait_ms=min(call.remaining_ms, args.timeout_ms or 1))

    if args.start:
        start = await place_at(window, Point(args.start.x, args.start.y))
    else:
        start = await locate(args.selector, args.ref, scroll=True)
    if args.to:
        return start, Point(args.to.x, args.to.y)
    if args.to_selector is None and args.to_ref is None:
        return start, Point(start.point.x + (args.dx or 0), start.point.y + (args.dy or 0))
    end = await locate(args.to_selector, args.to_ref, scroll=False)
    if end.element and end.element.window is not window:
        raise bad_argument("toRef is in another window than the start.", "Drag within one window.")
    if not end.in_view and start.element:
        end = await locate(args.to_selector, args.to_ref, scroll=True)
        start = await locate(args.selector, args.ref, scroll=False)
    if not (end.in_view and start.in_view):
        hint = "Enlarge the window with window_set, or drag in several goes."
        raise ToolError("ERROR", "off_screen", "The drag's start and end are not in view together.", hint)
    return start, end.point


async def _measure(element: Element | None) -> Box | None:
    return (await element.find(drawn_box()))[1] if element else None


def _moved(before: Box | None, after: Box | None) -> bool:
    if before is None or after is None:
        return before is not after
    return any(abs(old - new) > 0.5 for (_, old), (_, new) in zip(before, after, strict=True))


def _tell_of_fallback(finding: Finding, called: protocol.HandlerCall, moved: bool) -> None:
    outcome = (
        f"threw `{called.error}`"
        if called.error
        else "moved it"
        if moved
        else "did not move it either and may have changed its state"
    )
    finding.summary = (
        f"{finding.summary.removesuffix('.')}; the fiber fallback then called `{called.handler}` of "
        f"`{called.element}` directly, which {outcome}, but a user could not have done that."
    )
    finding.evidence["fallback"] = called.to_json()


async def _picture(call: Call, window: Window, case: Case, finding: Finding) -> str | None:
    # Pillow is slow to import, and most sessions draw nothing.
    from electroscope.features.drag.picture import draw
    from electroscope.features.screenshots.pictures import capture

    png = io.BytesIO()
    draw(await capture(call.app, window), case, finding).save(png, "PNG", compress_level=3)
    path = call.app.workspace.save_screenshot(png.getvalue())
    return str(path) if path else None
