"""Where to take the pointer to learn more, and how to bring it back and leave the app as the drag did."""

from electroscope.core.geometry import Point
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.motion import EXACT
from electroscope.features.input.path import LEAD_IN

REVERSAL_PX = (8, 24)
ACROSS_PX = 24
AFTER_RELEASE_PX = 12
THROTTLE_S = 0.1


def skipped_last_move(case: Case, finding: Finding) -> bool:
    """Whether to send the last move again: a throttle with no trailing call drops one that comes too soon."""
    motion = case.motion
    if finding.verdict != "unknown" or motion is None or case.trace.native:
        return False
    return EXACT < motion.held < motion.asked - EXACT and motion.is_at_a_step(motion.held)


def is_in_doubt(case: Case, finding: Finding) -> bool:
    """Whether a held drag looks as if a callback of the app's may be refusing it."""
    native = case.trace.native
    if native and not native.prevented:
        return not (native.over and native.over.accepted and native.over.drop_effect != "none")
    is_dead = finding.verdict in ("unknown", "no_handler", "cancelled")
    return is_dead and not (case.trace.canvas or case.is_unheard)


def is_held_by_a_script(finding: Finding) -> bool:
    limit = finding.evidence.get("limit")
    return finding.verdict == "clamped" and isinstance(limit, dict) and "property" not in limit


def next_reversal(case: Case) -> Point | None:
    """Where to take the held pointer next, to see whether a stalled handle still answers.

    A handle that adds up movements answers at once; one that is put at the pointer, only behind itself.
    """
    motion, tried = case.motion, case.trace.during("reverse")
    if motion is None or (tried and abs((motion.handle_at(tried[-1]) or 0) - motion.held) > EXACT):
        return None
    backs = [REVERSAL_PX[0], *(motion.asked - motion.held + extra for extra in REVERSAL_PX)]
    if len(tried) >= len(backs):
        return None
    return case.moves[-1].point.shifted(motion.axis, -motion.sign * round(backs[len(tried)]))


def next_across(case: Case) -> Point | None:
    """Where to take the held pointer next, to see whether a still handle moves on the other axis."""
    tried, end = case.trace.during("across"), case.moves[-1].point
    if tried and tried[-1].point == end:
        return None
    if case.follows_across or len(tried) == 2:
        return end
    return end.shifted(case.cross_axis, -ACROSS_PX if tried else ACROSS_PX)


def after_release(case: Case) -> Point | None:
    """Where to move the released pointer: back the way it came, to behind a handle that a limit holds."""
    motion = case.motion
    if motion is None:
        return None
    behind = max(0, motion.asked - motion.held) if motion.shape == "stalls" else 0
    # A handle that listens for itself hears only the moves that stay on it.
    step = LEAD_IN[0] if case.hears_own_moves and motion.shape == "follows" else AFTER_RELEASE_PX
    back = round(behind + max(step, motion.grid or 0))
    return case.moves[-1].point.shifted(motion.axis, -motion.sign * back)


def way_back(case: Case) -> list[Point]:
    """From the last probe to the drag's end, through the point at which the handle stopped.

    An app that ignores sizes out of range gets its last good size back only from that same point.
    """
    motion, end = case.motion, case.moves[-1].point
    if motion is None or not motion.samples:
        return [end]
    stop = case.press if motion.shape == "still" else motion.samples[motion.stop].step
    is_ahead = motion.pointer_at(stop) > motion.pointer_at(case.trace.steps[-1])
    return [stop.point, end] if is_ahead and stop.point != end else [end]
