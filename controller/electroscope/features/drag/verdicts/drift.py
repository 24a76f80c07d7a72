"""Names the cause of a handle that jumps, or moves at the wrong rate."""

import re

from electroscope.core.geometry import Rect
from electroscope.features.drag.verdicts.case import HIT_MARGIN, Case, px
from electroscope.features.drag.verdicts.limits import SIZE, Limits
from electroscope.features.drag.verdicts.motion import EXACT, Motion


def _sized_panes(case: Case, motion: Motion) -> list[tuple[int, Rect, Rect, float]]:
    """Each pane that the app gave a size in pixels, with its box before and now, and that size."""
    last, found = case.moves[-1], []
    limits = Limits(case, motion, last)
    for style in limits.written:
        before, now = case.trace.elements[style.element].box, case.trace.box(style.element, last)
        is_size = style.property == SIZE[motion.axis] and re.fullmatch(r"[\d.]+px", style.value)
        if before and now and is_size and style.element in limits.panes:
            found.append((style.element, before, now, float(style.value.removesuffix("px"))))
    return found


def why_jump(case: Case, motion: Motion, jump: float) -> str:
    axis = motion.axis
    for pane, before, now, size in _sized_panes(case, motion):
        edging = now.size(axis) - size
        if edging > EXACT and abs(edging - abs(jump)) <= EXACT and abs(case.inspection.scale - 1) < 0.02:
            return (
                f"that is the padding and border of {case.name(pane)}, which its `{SIZE[axis]}` leaves out "
                "without `box-sizing: border-box`"
            )
        start = before.edges(axis)[0]
        if start > motion.tolerance and abs(size - case.moves[-1].point.on(axis)) <= EXACT:
            return (
                f"the handler takes the pointer's {axis} for the {SIZE[axis]} of {case.name(pane)}, which "
                f"starts at {axis} = {px(start)}"
            )
    for index, tracked in enumerate(case.trace.elements):
        box = tracked.box
        is_around = box and box.holds(case.press.point) and index not in case.moves[-1].boxes
        if box and is_around and abs(box.edges(axis)[0] - abs(jump)) <= EXACT:
            return f"that is the {axis} of {case.name(index)}, which the handler takes to start at 0"
    return "the handler may measure from the wrong origin, or ignore where it was grabbed"


def is_by_a_scale(case: Case, motion: Motion) -> bool:
    return abs(case.inspection.scale - 1) > 0.02 and abs(case.inspection.scale - motion.ratio) < 0.05


def _layout_cause(case: Case, motion: Motion) -> str | None:
    inspection, axis = case.inspection, motion.axis
    if is_by_a_scale(case, motion):
        why = f"the handler ignores that its container is scaled by {inspection.scale:.3g}"
        if style := case.trace.scaler:
            why += f": {case.name(style.element)} has {case.cite(style.element, style.property, style.value)}"
        return why
    for limit in inspection.limits:
        if limit.property == "flex-shrink" and motion.ratio < 1:
            cited = case.cite(limit.element, limit.property, limit.value)
            return f"{case.name(limit.element)} gives way with {cited}"
    for pane, before, now, size in _sized_panes(case, motion):
        grown = abs(now.size(axis) - before.size(axis))
        if abs(grown - motion.asked) <= EXACT and abs(now.middle.on(axis) - before.middle.on(axis)) <= EXACT:
            return f"{case.name(pane)} is centred, and changes size at both edges"
        if (
            case.trace.elements[pane].tag in ("th", "td", "col")
            and abs(now.size(axis) - size) > 2 * HIT_MARGIN
        ):
            return (
                f"the table shares out its own {SIZE[axis]}, and made {case.name(pane)} "
                f"{px(now.size(axis))} px where the app set {px(size)}"
            )
    return None


def why_rate(case: Case, motion: Motion) -> str | None:
    """How the handle's rate was wrong, and the cause if one shows.

    None for an uneven run with no cause: steps, easing and an elastic edge look the same.
    """
    ratio = f"{round(motion.ratio, 2):g} px for each of the pointer's"
    rate = ratio if motion.is_steady else "at an uneven rate"
    if cause := _layout_cause(case, motion):
        return f"{rate}, because {cause}"
    for listener in case.heard(case.moves[-1], "move"):
        if listener.added > 1 and abs(motion.ratio - listener.added) < 0.05:
            return (
                f"{rate}, and the press added {listener.added} `{listener.type}` listeners to `{listener.on}`"
            )
    if not motion.is_steady and motion.held > motion.asked and motion.ratio > 2:
        return f"{rate}, as when the whole distance is added again on every move"
    if abs(motion.held) <= 1.5 * motion.stride < motion.asked / 2:
        return "never more than one move's worth, as when a handler adds each move to a stale size"
    return rate if motion.is_steady else None
