"""Verdicts on a handle that stopped because the moves no longer reached its handler."""

from collections.abc import Callable
from itertools import takewhile

from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.motion import EXACT, MAX_THRESHOLD, Motion
from electroscope.features.drag.verdicts.trace import Step


def _cut_at(case: Case, motion: Motion, is_cut: Callable[[Step], bool]) -> Step | None:
    """The step from which every move was cut off, provided that the handle stopped there and not before."""
    count = len(list(takewhile(is_cut, reversed(case.moves))))
    if count == 0:
        return None
    before = case.moves[:-count]
    reached = motion.pointer_at(before[-1]) if before else 0
    if motion.shape == "still":
        fits = abs(reached) <= MAX_THRESHOLD + 2 * EXACT
    else:
        fits = abs(motion.held - reached - motion.offset) <= (
            EXACT if motion.on_the_way else motion.tolerance
        )
    return case.moves[-count] if fits else None


def swallowed(case: Case, motion: Motion) -> Finding | None:
    cut = _cut_at(case, motion, lambda step: not step.events and step.frame is not None)
    if cut is None or not (case.engaged or case.heard(case.press, "down") or not case.trace.listeners_known):
        return None
    frame = case.tag(str(cut.frame))
    return Finding(
        "swallowed",
        f"{case.progress}: from {cut.point} on, {frame} took the moves meant for {case.title}; call "
        "`setPointerCapture` on the press, or give the frame `pointer-events: none` during the drag.",
        {"frame": cut.frame, "at": cut.point._asdict()},
    )


def stopped(case: Case, motion: Motion) -> Finding | None:
    """An element under the pointer kept the moves from every listener that the drag may rely on."""
    last, listeners = case.moves[-1], case.trace.listeners
    added = {n for n in last.heard if listeners[n].kind == "move" and listeners[n].added}
    for block in case.blocks(last):
        # Only a handle that followed until then shows that a standing listener is the one that moves it.
        needed = added or (set(block.silenced) if motion.shape != "still" else set())
        if not needed or not needed <= set(block.silenced) or block.by == case.handle.name:
            continue
        # A captured pointer may serve a listener on the handle, unless the handle never moved.
        if last.captured and motion.shape != "still":
            continue
        if cut := _cut_at(case, motion, lambda step: any(other.silenced for other in case.blocks(step))):
            listener = listeners[min(needed)]
            cure = "listen in the capture phase, or call `setPointerCapture`"
            cure = "let them pass" if last.captured else cure
            return Finding(
                "swallowed",
                f"{case.progress}: from {cut.point} on, {case.culprit(block)}, so the moves do not reach the "
                f"listener on `{listener.on}`; {cure}.",
                {"stoppedBy": block.by, "location": block.location, "at": cut.point._asdict()},
            )
    return None


def remounted(case: Case, motion: Motion, *, unresponsive: bool = False) -> Finding | None:
    steps = [case.press, *case.moves]
    first = next((n for n, step in enumerate(steps) if motion.element in step.replaced), None)
    # A new node that listens for itself keeps up until the pointer, no longer captured, leaves it.
    if first is None or (motion.shape != "still" and motion.stop > first + 1 and not case.hears_own_moves):
        return None
    if abs(motion.held) > EXACT and not motion.was_let_go:
        return None
    # A listener on the document outlives the node, and may be driving the new one into a limit.
    outliving = [item for item in case.heard(case.moves[-1], "move") if item.element is None]
    if not unresponsive and any(item.added or not case.hears_own_moves for item in outliving):
        return None
    owner = case.owner
    hint = "; look for a changing `key`, or a component defined inside another" if owner else ""
    if remount := case.code.remount:
        place = f" ({remount.location})" if remount.location else ""
        how = "was given another `key`" if remount.by == "key" else "is defined anew by each render"
        hint = f", because `{remount.name}`{place} {how}"
    return Finding(
        "remounted",
        f"{case.progress}: {case.title}{owner} was replaced by a new node at {steps[first].point}, and the "
        f"drag was lost with the old one{hint}.",
        {"at": steps[first].point._asdict()},
    )


def lost_pointer(case: Case, motion: Motion) -> Finding | None:
    trace = case.trace
    if any(listener.added for listener in case.heard(case.moves[-1], "move")):
        return None
    pressed = {listener.element for listener in case.heard(case.press, "down")}
    for index, listener in enumerate(trace.listeners):
        if listener.kind != "move" or listener.element is None:
            continue
        cut = _cut_at(case, motion, lambda step, index=index: index not in step.heard)  # type: ignore[misc]
        if cut is None or case.moves[-1].captured:
            continue
        on_the_way = [step for step in case.moves if index in step.heard]
        if motion.shape == "still":
            # Nothing shows that this listener moves the handle, so it must be the one that took the press.
            if not (listener.added or listener.element in pressed) or case.is_a_librarys(listener):
                continue
        elif not on_the_way:
            continue
        how = (
            "lost pointer capture and"
            if any(step.captured for step in case.moves)
            else "was not captured and"
        )
        return Finding(
            "lost_pointer",
            f"{case.progress}: the pointer {how} left `{listener.on}` at {cut.point}, the only element that "
            f"listens for the moves (`{listener.type}`){case.where(listener)}; call "
            "`setPointerCapture`, or listen on `window`.",
            {"listener": listener.on, "event": listener.type, "at": cut.point._asdict()},
        )
    return None


def ended_on_leave(case: Case, motion: Motion) -> Finding | None:
    """For a drag that is known to have ended early: it did so just as the pointer left an element."""
    leaves = [listener for listener in case.heard(case.moves[0], "leave") if listener.element is not None]
    left = next((item for item in leaves if item not in case.heard(case.moves[-1], "leave")), None)
    if left is None or motion.shape == "still":
        return None
    if not _cut_at(case, motion, lambda step: left not in case.heard(step, "leave")):
        return None
    return Finding(
        "lost_pointer",
        f"{case.progress}: the pointer was not captured and left `{left.on}`, whose `{left.type}` "
        f"handler{case.where(left)} ended the drag.",
        {"listener": left.on, "event": left.type},
    )


def abandoned(case: Case, motion: Motion) -> Finding | None:
    """The app removed its own move listener while the button was held."""
    had = [case.trace.listeners[n] for step in [case.press, *case.moves] for n in step.listening]
    if not had or case.moves[-1].listening or case.moves[-1].captured:
        return None
    if motion.shape != "still" and not motion.was_let_go:
        return None
    if finding := ended_on_leave(case, motion):
        return finding
    return Finding(
        "unknown",
        f"{case.progress}: the app removed its `{had[0].type}` listener{case.where(had[0])} "
        f"from `{had[0].on}` while the button was still held, as an effect's clean-up does.",
    )
