"""Verdicts on how the handle moved, once the press is known to have arrived."""

from electroscope.features.drag.verdicts import drift, lost_moves, press
from electroscope.features.drag.verdicts.case import Case, Finding, px
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import EXACT, MAX_THRESHOLD, MIN_TOLERANCE, THIN, Motion

WAYS = {("x", 1): "right", ("x", -1): "left", ("y", 1): "down", ("y", -1): "up"}


def stated_after_waypoints(case: Case, motion: Motion) -> Finding | None:
    """Such a path proves nothing, but a limit that the page states still does."""
    is_short = case.moves[-1].settled and 0 <= motion.held < motion.asked
    return Limits(case, motion, case.moves[-1]).declared() if is_short else None


def vanished(case: Case, motion: Motion) -> Finding | None:
    gone = [step for step in case.moves if case.trace.box(motion.element, step) is None]
    if case.handle.box is None or not gone or gone[-1] is not case.moves[-1]:
        return None
    hidden = f"{case.title} was removed or hidden at {gone[0].point}"
    if not (case.release and (left := case.trace.box(motion.element, case.release))):
        return Finding("unknown", f"{hidden}, and not replaced.")
    if left != case.handle.box:
        return Finding("unknown", f"{hidden}, and is at {left.middle} after the release.")
    back = f"{hidden}, and is back where it began after the release on `{case.trace.target}`"
    if case.left_a_trace:
        return Finding("unknown", f"{back}; the page has changed, so the drop may have been taken.")
    return Finding("snapped_back", f"{back}.")


def just_short(case: Case, motion: Motion) -> Finding | None:
    """A limit in the last few pixels, or after an uneven run, counts only if the page states it."""
    halted = (
        motion.shape in ("scaled", "jumps")
        and motion.held < motion.asked
        and motion.stop < len(motion.samples) - 2
    )
    if (
        not (halted or motion.shape == "follows")
        or motion.held >= motion.asked + min(motion.offset, 0) - EXACT
    ):
        return None
    limits = Limits(case, motion, case.moves[-1])
    return limits.css() or limits.prop()


def followed(case: Case, motion: Motion) -> Finding | None:
    summary = f"{case.title} followed the pointer for {px(motion.held)} px"
    if abs(motion.held - motion.asked) > EXACT:
        summary = f"{case.title} moved {px(motion.held)} px with the pointer's {px(motion.asked)}"
    if motion.shape == "grid":
        summary += f", in steps of {px(motion.grid or 0)} px"
    elif motion.shape == "snaps":
        summary += ", snapping to a stop"
    if any(motion.element in step.replaced for step in case.moves):
        summary += ", although its node was replaced on the way"
    return Finding("ok", f"{summary}.")


def strayed(case: Case, motion: Motion) -> Finding | None:
    if case.scrolled:
        return None  # Scrolling moves the handle too, and the two cannot be told apart.
    if not (case.engaged or case.is_splitter or case.handle.grip or case.heard(case.press, "down")):
        return None
    if case.follower is not None and not case.is_splitter and case.trace.elements[case.follower].box is None:
        return None  # An overlay is being carried, and the item itself only makes room.
    if motion.shape == "inverted":
        rtl = case.inspection.direction == "rtl" and motion.axis == "x"
        why = (
            "the handler ignores that the layout is right-to-left"
            if rtl
            else "the sign is wrong in the handler, or in what it is given"
        )
        went = f"The pointer went {px(motion.asked)} px {WAYS[motion.axis, motion.sign]}"
        summary = f"{went}, but {case.title}{case.owner} went {WAYS[motion.axis, -motion.sign]}: {why}."
        return Finding("inverted", summary, {"ratio": round(motion.ratio, 2)})
    if motion.shape == "jumps" and motion.offset < 0 and abs(motion.samples[0].handle) <= EXACT:
        return Finding(
            "drift",
            f"{case.title} stood for the pointer's first {px(-motion.offset)} px, and then kept that far "
            "behind, as when an earlier drag has run the app's size on past a CSS limit.",
            {"deadZone": round(-motion.offset, 1)},
        )
    if motion.shape == "jumps" and (len(motion.on_the_way) > 1 or motion.samples[0].pointer <= MAX_THRESHOLD):
        jump = motion.offset or motion.samples[motion.stop].error
        return Finding(
            "drift",
            f"{case.title}{case.owner} jumped {px(abs(jump))} px {'ahead of' if jump > 0 else 'behind'} "
            f"the pointer as the drag began: {drift.why_jump(case, motion, jump)}.",
            {"jump": round(motion.sign * jump, 1)},
        )
    moved = (
        f"{case.title}{case.owner} moved {px(motion.held)} px while the pointer moved {px(motion.asked)} px"
    )
    if (rate := drift.why_rate(case, motion)) is None:
        return Finding("unknown", f"{moved}, at an uneven rate, for no cause that shows.")
    scale = {"scale": round(case.inspection.scale, 3)} if drift.is_by_a_scale(case, motion) else {}
    return Finding("drift", f"{moved}: {rate}.", {"ratio": round(motion.ratio, 2), **scale})


def _hears_moves(case: Case) -> bool:
    return any(case.heard(step, "move") for step in case.moves) or not case.trace.listeners_known


def _unheard(case: Case, motion: Motion) -> Finding | None:
    return press.no_handler(case) if motion.shape == "still" else None


def unhandled(case: Case, motion: Motion) -> Finding | None:
    """Not where a listener farther up may serve a splitter by delegation: only a probe can tell that."""
    may_delegate = _hears_moves(case) and case.heard(case.press, "down") and case.is_splitter
    return None if may_delegate else _unheard(case, motion)


def at_limit_from_the_start(case: Case, motion: Motion) -> Finding | None:
    """Such a handle stands still, and the pointer is bound to leave it. That is no loss of the moves."""
    return stated(case, motion) if case.heard(case.moves[0], "move") else None


def stated(case: Case, motion: Motion) -> Finding | None:
    is_sized = case.is_splitter or motion.shape != "still" or (case.engaged and case.handle.grip is None)
    return (
        Limits(case, motion, case.moves[-1]).declared() if is_sized and not _unheard(case, motion) else None
    )


def unstated(case: Case, motion: Motion) -> Finding | None:
    """No rule or prop explains why the handle stands, so only its behaviour can prove a limit."""
    limits = Limits(case, motion, case.moves[-1])
    still, overrun = motion.shape == "still", limits.overrun()
    if case.copy is not None or not (still or motion.was_seen_to_stop):
        return None
    if limits.answers_reversal() or (not still and (overrun or limits.is_between_steps())):
        return limits.declared() or limits.computed()
    if overrun:
        unused = f"{case.title} did not move{overrun}: the layout does not use that size."
        return limits.overridden() or Finding("unknown", unused)
    case.wants.reversal = _hears_moves(case) and (case.is_splitter or not still)
    back = [motion.handle_at(step) or 0 for step in case.trace.during("reverse")]
    if len(back) == 1 and back[0] < -EXACT and EXACT < motion.held <= 1.5 * motion.stride:
        return strayed(case, motion)  # It leapt to behind its start when the pointer came back a little.
    if back and abs(back[-1] - motion.held) <= EXACT:
        return lost_moves.remounted(case, motion, unresponsive=True) or lost_moves.ended_on_leave(
            case, motion
        )
    return None


def panned(case: Case, motion: Motion) -> Finding | None:
    """The pressed surface stayed, and what it holds went the pointer's whole way."""
    takes_press = case.engaged or case.handle.grip or case.heard(case.press, "down")
    if case.is_splitter or not takes_press or motion.asked < 2 * MAX_THRESHOLD:
        return None
    for index, tracked in enumerate(case.trace.elements):
        inner = Motion(case.trace, index, motion.axis)
        # A crosshair follows the pointer too, and is thin and long.
        size = sorted(tracked.box[2:]) if tracked.box and tracked.in_handle else None
        is_content = size and (size[0] > THIN or size[1] < 3 * size[0])
        if is_content and inner.shape == "follows":
            moved = f"The drag panned {case.name(index)} inside {case.title} by {px(inner.held)} px"
            if inner.released is not None and abs(inner.released) <= EXACT:
                return Finding("snapped_back", f"{moved}, and it went back on release.")
            after = case.trace.during("after")
            case.wants.after_release = not after
            if after and abs((inner.handle_at(after[0]) or 0) - (inner.released or 0)) > MIN_TOLERANCE:
                follows = f"{case.name(index)} follows the pointer with no button held too"
                return Finding("unknown", f"{follows}, as a tooltip does, or a pan that is stuck.")
            return Finding("ok", f"{moved}.")
    return None


def scrubbed(case: Case, motion: Motion) -> Finding | None:
    """A knob or a label sets a value and is not meant to move, so the app writes no size or place."""
    readout = case.trace.readout
    limits = Limits(case, motion, case.moves[-1])
    if not readout or limits.overrun() or any("rotate" not in style.value for style in limits.written):
        return None
    return Finding("ok", f"The value of {case.title} went from {readout[0]} to {readout[1]}.")


def stood_in_for(case: Case) -> Finding | None:
    """The pressed element stayed, and what it controls followed."""
    heard = any(listener.element is not None for listener in case.heard(case.press, "down"))
    if case.follower is None or not (case.engaged or heard or case.handle.grip):
        return None
    follower = case.name(case.follower)
    # It may be a crosshair, which needs no button.
    case.wants.after_release |= case.trace.elements[case.follower].in_handle and not case.engaged
    if case.trace.elements[case.follower].box is None:
        return Finding("unknown", f"{follower} appeared and followed the pointer, while {case.title} stayed.")
    is_back = case.release and case.follower not in case.release.boxes
    if is_back and not case.left_a_trace:
        return Finding("snapped_back", f"{follower} followed the pointer, and went back on release.")
    return Finding("ok", f"{follower} followed the pointer, while {case.title} itself stayed.")
