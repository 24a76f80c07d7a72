"""Gives a drag its verdict. A judge answers only with what the trace proves; else it is `unknown`."""

from collections.abc import Callable

from electroscope.features.drag.verdicts import (
    controls,
    errors,
    explained,
    handover,
    involved,
    lost_moves,
    movement,
    native,
    outcome,
    press,
    release,
    still,
    suspects,
    unproven,
)
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.motion import Motion, Shape

Judge = Callable[[Case], Finding | None]

STILL: tuple[Shape, ...] = ("still",)
SHORT: tuple[Shape, ...] = ("still", "stalls")
SOUND: tuple[Shape, ...] = ("follows", "grid", "snaps")
ASTRAY: tuple[Shape, ...] = ("inverted", "jumps", "scaled")
ANY: tuple[Shape, ...] = (*SHORT, *SOUND, *ASTRAY, "unclear")


def _when(
    shapes: tuple[Shape, ...], judge: Callable[[Case, Motion], Finding | None], reach: float = 0
) -> Judge:
    """A judge of a handle whose movement has one of these shapes, once the pointer went that far."""

    def judged(case: Case) -> Finding | None:
        motion = case.motion
        return judge(case, motion) if motion and motion.shape in shapes and motion.reach >= reach else None

    return judged


JUDGES: tuple[Judge, ...] = (
    # Did the press arrive?
    press.outside,
    press.app_region,
    press.covered,
    errors.thrown_by_a_handler,
    # What is left, now that all has settled?
    native.native_drag,
    release.dropped,
    controls.native_control,
    release.preview_stuck,
    outcome.made,
    outcome.painted,
    _when(ANY, release.moved_on_release),
    outcome.came_to_nothing,
    outcome.swept,
    outcome.previewed,
    outcome.selected_text,
    _when(ANY, movement.vanished),
    _when(("unclear",), movement.stated_after_waypoints),
    # It moved: as the pointer did?
    _when((*SOUND, *ASTRAY), release.stuck),
    _when((*SOUND, *ASTRAY), movement.just_short),
    _when(SOUND, movement.followed),
    _when(ASTRAY, movement.strayed),
    # It stayed: did something else move, or take the press?
    _when(STILL, lambda case, _: movement.stood_in_for(case)),
    _when(STILL, movement.panned),
    _when(STILL, lambda case, _: press.missed(case)),
    _when(STILL, lambda case, _: press.intercepted(case)),
    # It fell short: were the moves lost, or is it at a limit?
    _when(STILL, movement.at_limit_from_the_start, 3),
    _when(SHORT, lost_moves.remounted, 3),
    _when(SHORT, lost_moves.swallowed, 3),
    _when(SHORT, lost_moves.stopped, 3),
    _when(SHORT, lost_moves.lost_pointer, 3),
    _when(STILL, still.one_way),
    _when(STILL, movement.unhandled, 3),
    _when(SHORT, movement.stated, 3),
    _when(STILL, movement.scrubbed, 3),
    _when(SHORT, lost_moves.abandoned, 3),
    _when(SHORT, movement.unstated, 3),
    _when(STILL, lambda case, _: press.no_handler(case), 3),
    _when(STILL, still.declined, 3),
)
"""The first that answers gives the finding."""


def _stuck_at_limit(case: Case, finding: Finding) -> Finding | None:
    """Only a handle at a limit is probed: one that was cut off would follow, and be left elsewhere."""
    return _when(("stalls",), release.stuck)(case) if finding.verdict == "clamped" else None


REVIEWERS: tuple[Callable[[Case, Finding], Finding | None], ...] = (
    _stuck_at_limit,
    errors.thrown_meanwhile,
    explained.stop_after_drift,
    explained.limit,
    explained.dead_handle,
    explained.carried_along,
    explained.panned_instead,
    explained.refused_drop,
    explained.left_on_the_way,
    suspects.suspect,
    involved.callbacks,
    handover.fitted,
    suspects.left_off,
    handover.handed_over,
    involved.sources,
)
"""Each in turn may replace the finding by one that says more."""


def diagnose(case: Case) -> Finding:
    """Also works on a drag whose button is still held, to learn what `case.wants` before the release."""
    finding = next((found for judge in JUDGES if (found := judge(case))), None) or unproven.unknown(case)
    for review in REVIEWERS:
        finding = review(case, finding) or finding
    finding.evidence = _common_evidence(case) | finding.evidence
    return finding


def _common_evidence(case: Case) -> dict[str, object]:
    trace, motion = case.trace, case.motion
    evidence: dict[str, object] = {
        "handle": case.handle.name,
        "component": case.component,
        "pressed": None if trace.pressed is None else trace.elements[trace.pressed].name,
        "movesSent": len(case.moves),
        "movesReceived": sum(bool(step.events) for step in case.moves),
        "captured": any(step.captured for step in case.moves),
        "commits": (case.release or case.moves[-1]).commits,
    }
    if motion:
        evidence |= {
            "axis": motion.axis,
            "pointerMoved": round(motion.sign * motion.asked, 1) + 0,
            "handleMoved": round(motion.sign * motion.held, 1) + 0,
            "handleMovedAfterRelease": None
            if motion.released is None
            else round(motion.sign * motion.released, 1) + 0,
        }
    return evidence
