"""Verdicts from what a drag has left behind, where the handle itself tells nothing."""

import math

from electroscope.core.geometry import Point
from electroscope.features.drag.verdicts.case import AXES, HIT_MARGIN, Case, Finding, Verdict, px
from electroscope.features.drag.verdicts.motion import EXACT, MAX_THRESHOLD, THIN


def _is_home(case: Case) -> bool:
    return (
        case.release is not None
        and not case.is_splitter
        and case.motion is not None
        and (abs(case.motion.released or 0) <= EXACT)
    )


def made(case: Case) -> Finding | None:
    """The handle is where it began, and something new lies at the drag's end: an edge, a shape or a copy."""
    trace, ghost = case.trace, case.follower
    if not (_is_home(case) and trace.added and (case.carried or case.engaged)) or case.release is None:
        return None
    if ghost is not None and (left := trace.box(ghost, case.release)):
        earlier = trace.box(ghost, case.moves[len(case.moves) // 2])
        if earlier and earlier[2:] == left[2:]:
            return None  # It is what followed the pointer, and may be a ghost that was left behind.
    return Finding("ok", f"The drag from {case.title} added `{trace.added[0]}`.", {"added": trace.added})


def came_to_nothing(case: Case) -> Finding | None:
    """A line from a port, or a copy of the item, followed and is gone. A selection box is neither."""
    trace, ghost, own = case.trace, case.follower, case.handle.box
    if not _is_home(case) or case.release is None or ghost is None or own is None or case.moved(case.subject):
        return None
    held = trace.box(ghost, case.moves[-1])
    if not held or trace.elements[ghost].box or trace.box(ghost, case.release) or case.left_a_trace:
        return None
    is_copy = case.copy is not None
    if not (is_copy or max(own[2:]) <= 2 * THIN):
        return None
    summary = f"{case.name(ghost)} followed the pointer from {case.title}"
    summary += f", and the release on `{trace.target}`"
    return Finding("snapped_back" if is_copy else "drop_rejected", f"{summary} added and moved nothing.")


def previewed(case: Case) -> Finding | None:
    """Something new showed where the item would go, in jumps of its own, and the release undid it."""
    trace, last, own = case.trace, case.moves[-1], case.handle.box
    if not (_is_home(case) and case.engaged and case.release and own) or own.holds(last.point):
        return None
    if case.moved(case.subject) or case.left_a_trace:
        return None
    passing = {
        index: box
        for index, tracked in enumerate(trace.elements)
        if not tracked.box and not trace.box(index, case.release) and (box := trace.box(index, last))
    }
    went = [n for n in passing if len({trace.box(n, step) for step in case.moves} - {None}) > 1]
    if not went or min(box.gap(last.point) for box in passing.values()) > THIN:
        return None
    summary = f"{case.name(went[0])} showed where {case.title} would go, and the release on `{trace.target}`"
    return Finding("snapped_back", f"{summary} added and moved nothing.")


def swept(case: Case) -> Finding | None:
    """A box was drawn from the press to the pointer, as for a selection, and has changed something."""
    trace, ghost = case.trace, case.follower
    if (
        not _is_home(case)
        or ghost is None
        or (trace.elements[ghost].box and not trace.elements[ghost].was_folded)
    ):
        return None
    box, ends = trace.box(ghost, case.moves[-1]), (case.press.point, case.moves[-1].point)
    if not box or min(box[2:]) <= THIN or case.copy is not None or case.handle.grip:
        return None
    # A band on a chart has the plot's whole height.
    spanned = [axis for axis in AXES if abs(ends[0].on(axis) - ends[1].on(axis)) > EXACT]
    if any(abs(min(end.on(axis) for end in ends) - box.edges(axis)[0]) > HIT_MARGIN for axis in spanned):
        return None
    result = _sweeps_result(case, ghost)
    return Finding("ok", f"The drag drew {case.name(ghost)}, and {result}.") if result else None


def _sweeps_result(case: Case, ghost: int) -> str | None:
    trace = case.trace
    if case.hovering and "canvas" in trace.unseen_work:
        return "a canvas was redrawn"
    # What it sweeps lies inside the surface that was pressed.
    idle = [case.handle.name, *(trace.elements[index].name for index in [ghost, *case.hovering])]
    others = (name for name in trace.changed if name not in idle)
    changed = (None if case.hovering else trace.outcome) or next(others, None)
    return changed and f"`{changed}` changed"


def selected_text(case: Case) -> Finding | None:
    trace = case.trace
    is_new = trace.selected_text and not trace.selection.startswith(trace.selected_text)
    if not (trace.in_text and is_new) or case.handle.grip or case.moved(case.subject) or case.carried:
        return None
    return Finding("ok", f"The drag selected text in {case.title}.", {"selected": trace.selected_text})


def painted(case: Case) -> Finding | None:
    """`paintings` are of the last rest but one, of the end while held, and of after the release."""
    if len(case.trace.paintings) < 3 or case.moved(case.subject):
        return None
    early, held, kept = case.trace.paintings
    press, end = case.press.point, case.moves[-1].point
    asked = Point(end.x - press.x, end.y - press.y)
    if not (held.changed or kept.changed):
        did_else = case.trace.outcome or {*case.trace.unseen_work} - {"canvas"} or early.changed
        verdict: Verdict = "unknown" if did_else else "no_handler"
        return Finding(verdict, f"No pixel of {case.title} changed: nothing at {press} took the drag.")
    if held.shift and not kept.shift and not (kept.changed and kept.changed.gap(end) <= HIT_MARGIN):
        moved = f"What is drawn at {press} on {case.title} moved by {held.shift} px"
        return Finding("snapped_back", f"{moved}, and went back on release.")
    if kept.shift and kept.changed and kept.changed.gap(press) <= math.hypot(*asked):
        evidence: dict[str, object] = {"shift": kept.shift._asdict()}
        moved = f"What is drawn at {press} on {case.title} moved by {kept.shift} px"
        off = [abs(a - b) for a, b in zip(held.shift or kept.shift, asked, strict=True)]
        if max(off) <= MAX_THRESHOLD + EXACT:
            return Finding("ok", f"{moved}.", evidence)
        # An elastic limit gives way a little while the button is held, and takes that back on release.
        sprang = held.shift and math.hypot(*kept.shift) + THIN < math.hypot(*held.shift) < math.hypot(*asked)
        if sprang or (early.shift and math.dist(early.shift, kept.shift) <= EXACT):
            return Finding("clamped", f"{moved} of the pointer's {asked}, and stopped there.", evidence)
        return Finding("unknown", f"{moved}, while the pointer moved by {asked}.", evidence)
    begun = next((step.point for step in case.moves if step.settled), end)
    if held.still and kept.still and math.dist(press, begun) <= HIT_MARGIN < math.dist(begun, end):
        redrawn = f"{case.title} was redrawn as the drag began, and no pixel changed after that"
        return Finding("no_handler", f"{redrawn}: nothing at {press} followed the pointer.")
    box = kept.changed
    if box and early.changed != box and max(box.gap(press), box.gap(end)) <= HIT_MARGIN:
        drawn = f"{px(box.width)} by {px(box.height)} px of {case.title}"
        return Finding(
            "ok", f"The drag redrew {drawn}, from the press to the release.", {"changed": box._asdict()}
        )
    return Finding(
        "unknown", f"Pixels of {case.title} changed, but not as if something had followed the pointer."
    )
