"""Verdicts on what happened at and after the release."""

from electroscope.features.drag.verdicts.case import HIT_MARGIN, Case, Finding, px
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import EXACT, MAX_SNAP, MIN_TOLERANCE, Motion
from electroscope.features.drag.verdicts.trace import Step


def stuck(case: Case, motion: Motion) -> Finding | None:
    release, after = case.release, case.trace.during("after")
    if release is None or motion.released is None or motion.shape == "still":
        return None
    if not after:
        began = any(step.listening for step in [case.press, *case.moves])
        standing = [listener for listener in case.heard(case.moves[-1], "move") if not listener.added]
        # An app that took away the only listeners that heard the moves cannot be following.
        case.wants.after_release = bool(release.listening or standing or not began)
        return None
    went = (motion.handle_at(after[0]) or 0) - motion.released
    probed = motion.asked - motion.pointer_at(after[0])
    if abs(went) < min(MIN_TOLERANCE, 0.75 * probed) or not release.settled:
        return None
    if abs((motion.handle_at(after[-1]) or 0) - motion.released) >= abs(went) and motion.shape == "follows":
        return None  # It did not come back with the pointer, so something else is moving it.
    if not release.events and release.frame:
        why = f"`{release.frame}` took the release"
    elif stopped := _stopped_release(case, release):
        why = stopped
    elif (block := case.prevention("pointerdown")) and {item.event for item in case.heard(release, "up")} == {
        "mouseup"
    }:
        why = f"the app waits for `mouseup`, which never fires because {case.culprit(block)}"
    elif not case.heard(release, "up") and case.trace.listeners_known:
        why = f"nothing listens for the release on `{release.target}`, where the pointer was"
    elif release.listening:
        listener = case.trace.listeners[release.listening[0]]
        why = f"the `{listener.type}` listener{case.where(listener)} that the press added"
        why += f" to `{listener.on}` was never removed"
    else:
        why = "the release did not end the drag"
    return Finding(
        "stuck",
        f"{case.title}{case.owner} went on following the pointer after the release, "
        f"by {px(abs(went))} px: {why}.",
        {"movedAfterRelease": round(abs(went), 1)},
    )


def preview_stuck(case: Case) -> Finding | None:
    """The item stayed, and what stood in for it is still being carried, as the release was kept from it."""
    ghost, release = case.follower, case.release
    if ghost is None or release is None or case.moved(case.subject) or not case.trace.box(ghost, release):
        return None
    why = _stopped_release(case, release)
    case.wants.after_release |= why is not None
    if why is None or case.roamed(ghost) < MIN_TOLERANCE:
        return None
    return Finding(
        "stuck",
        f"{case.name(ghost)} stood in for {case.title}{case.owner}, and went on following the pointer "
        f"after the release: {why}.",
    )


def _stopped_release(case: Case, release: Step) -> str | None:
    for block in case.blocks(release):
        for listener in (case.trace.listeners[n] for n in block.silenced):
            # A handle that stops its own release has heard it, and a standing listener may be anyone's.
            if listener.added or block.by != case.handle.name:
                return f"{case.culprit(block)}, so the release does not reach the listener on `{listener.on}`"
    return None


def dropped(case: Case) -> Finding | None:
    """An item that was carried and taken somewhere, wherever it came to lie."""
    trace, motion = case.trace, case.motion
    if case.is_splitter or case.release is None or not trace.rearranged:
        return None
    # Raising a window to the front reorders the DOM too, and says nothing of how it moved.
    stayed = motion and motion.released is not None and abs(motion.released - motion.held) <= EXACT
    smooth = motion and len({round(sample.handle) for sample in motion.samples}) >= 0.8 * len(case.moves)
    if (
        motion
        and stayed
        and smooth
        and case.follower is None
        and motion.shape in ("inverted", "scaled", "jumps")
    ):
        return None
    return Finding("ok", f"{case.title} was dropped, and {trace.rearranged}.")


def moved_on_release(case: Case, motion: Motion) -> Finding | None:
    """Judges a handle that is not where it was held, or one that a ghost stood in for."""
    trace, release = case.trace, case.release
    ghost = case.follower if motion.shape != "follows" else None
    if release is None or (
        ghost is not None and trace.box(ghost, release) == trace.box(ghost, case.moves[-1])
    ):
        ghost = None
    landed = motion.released
    if case.trace.during("return") and landed == motion.handle_at(case.trace.during("return")[-1]):
        return None
    if release is None or (
        ghost is None and landed is not None and abs(landed - motion.held) <= motion.tolerance
    ):
        return None
    if not case.is_splitter and trace.zone_changed:
        return Finding("ok", f"{case.title} was dropped on `{trace.zone_changed}`, which changed.")
    if landed is None:
        if motion.shape == "follows" and not case.is_splitter:
            return Finding(
                "ok", f"{case.title} followed the pointer, and was taken from its place on release."
            )
        return None
    if abs(landed) <= EXACT:
        return _went_back(case, motion, ghost)
    if abs(landed - motion.asked) <= motion.tolerance:
        return Finding("ok", f"{case.title} moved {px(landed)} px when the button was released.")
    followed = ghost is not None or motion.shape in ("follows", "grid")
    if case.is_splitter and 0 < landed < motion.asked and (limit := Limits(case, motion, release).declared()):
        return limit
    if case.is_splitter and 0 < landed < motion.asked and (guide := _stopped_guide(case, motion, landed)):
        return Limits(case, motion, release).finding(f"the script takes {guide} no further", {})
    snap = max(MAX_SNAP / 2, motion.asked / 3)
    if followed and landed > 0 and (not case.is_splitter or abs(landed - motion.asked) <= snap):
        return Finding("ok", f"{case.title} settled at {px(landed)} px of the pointer's {px(motion.asked)}.")
    if case.is_splitter and motion.shape == "still" and abs(landed + motion.asked) <= motion.tolerance:
        return Finding(
            "inverted", f"{case.title} moved {px(-landed)} px the wrong way when the button was released."
        )
    if motion.shape in ("scaled", "jumps", "inverted") and ghost is None and motion.is_steady:
        return None  # It went wrong before it was released.
    moved = f"{case.title}{case.owner} moved {px(motion.held)} of {px(motion.asked)} px"
    guess = ", as at a limit or a snap point that the release applies" if followed and landed > 0 else ""
    return Finding("unknown", f"{moved}, then to {px(landed)} on release{guess}.")


def _stopped_guide(case: Case, motion: Motion, landed: float) -> str | None:
    """A line that stood in for the handle, and that stood where the handle then went for the last moves."""
    trace, start = case.trace, case.press.point.on(motion.axis)
    for index, tracked in enumerate(trace.elements):
        boxes = [trace.box(index, step) for step in case.moves]
        last = None if tracked.box else boxes[-1]
        if last and len({*boxes} - {None}) > 2 and boxes[-3:] == [last] * 3:
            went = motion.sign * (last.middle.on(motion.axis) - start)
            if abs(went - landed) <= HIT_MARGIN and motion.asked - landed > MAX_SNAP:
                return case.name(index)
    return None


def _went_back(case: Case, motion: Motion, ghost: int | None) -> Finding | None:
    if ghost is None and motion.shape not in ("follows", "grid", "stalls"):
        return None
    if ghost is not None and not (case.handle.grip or case.is_splitter or ghost == case.copy):
        return None  # A selection rectangle or a tooltip also follows, and then goes.
    if case.is_splitter and case.release and (limit := Limits(case, motion, case.release).declared()):
        return limit
    followed = f"{case.name(motion.element if ghost is None else ghost)} followed the pointer"
    distance = px(motion.held if ghost is None else motion.asked)
    if not case.is_splitter and case.trace.outcome and not _made_room(case):
        return Finding(
            "unknown",
            f"{followed} for {distance} px and went back on release, but `{case.trace.outcome}` changed, "
            "so the drop may have been taken.",
        )
    back = "went back" if ghost is None else f"{case.title} was where it began"
    lost = "the new size was not kept" if case.is_splitter else "nothing took the drop"
    owner = f" by `{case.component}` or its parents" if case.component and case.is_splitter else ""
    return Finding("snapped_back", f"{followed} for {distance} px, and {back} on release: {lost}{owner}.")


def _made_room(case: Case) -> bool:
    """Whether other items of a list stepped aside, and are now back too."""
    held, release = case.moves[-1], case.release
    return release is not None and any(
        tracked.grip == "item" and index in held.boxes and index not in release.boxes
        for index, tracked in enumerate(case.trace.elements)
        if index != case.subject and tracked.box
    )
