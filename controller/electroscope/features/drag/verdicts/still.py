"""Verdicts on a handle that something listens to, and that never moved."""

from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.motion import EXACT, Motion


def _is_heard(case: Case) -> bool:
    return case.engaged or bool(case.heard(case.press, "down") and case.heard(case.moves[-1], "move"))


def _library(case: Case) -> str | None:
    """Such as " (in swiper)", if the nearest listener for the press is a library's."""
    return next(
        (case.where(one) for one in case.heard(case.press, "down")[:1] if case.is_a_librarys(one)), None
    )


def one_way(case: Case, motion: Motion) -> Finding | None:
    """It moves, but only across the drag's own direction."""
    is_straight = Motion(case.trace, motion.element, case.cross_axis).reach < 3
    if case.carried or case.trace.canvas or case.trace.native or not (is_straight and _is_heard(case)):
        return None
    still, evidence = f"{case.title}{case.owner} did not move", {"movesAlong": case.cross_axis}
    if case.handle.axis == case.cross_axis:
        summary = f"{still}: it is set up to move along {case.cross_axis}."
        return Finding("no_handler", summary, {**evidence}) if _library(case) else None
    # Unless the app marks the handle as dragged, a move across may begin something else: a selection, say.
    case.wants.across = case.handle.axis is None and case.handle.touched
    summary = f"{still}: it follows the pointer only along {case.cross_axis}."
    return Finding("no_handler", summary, {**evidence}) if case.follows_across else None


def declined(case: Case, motion: Motion) -> Finding | None:
    """A library has the press, and does nothing that shows, whichever way the pointer goes."""
    trace = case.trace
    if any(block.silenced for block in trace.blocks):
        return None
    if case.carried or case.left_a_trace or trace.native or case.handle.tag in ("canvas", "video"):
        return None
    case.wants.reversal = _is_heard(case)
    probed = trace.during("reverse")
    if any(abs(motion.handle_at(step) or 0) > EXACT for step in probed) or (_is_heard(case) and not probed):
        return None
    if not (library := _library(case)) or case.inspection.written:
        return None
    heard = f"the listener{library} had the press, and moved nothing"
    return Finding("no_handler", f"{case.title}{case.owner} did not move: {heard}.")
