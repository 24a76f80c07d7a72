"""Gives a drag its verdict. A judge answers only with what the trace proves; else it is `unknown`."""

from electroscope.features.drag.verdicts import native, press, release
from electroscope.features.drag.verdicts.case import Case, Finding, px
from electroscope.features.drag.verdicts.motion import THIN, Motion
from electroscope.features.drag.verdicts.movement import movement
from electroscope.features.drag.verdicts.trace import PageError, Range


def diagnose(case: Case) -> Finding:
    """Also works on a drag whose button is still held, to learn what `case.wants` before the release."""
    finding = (
        press.outside(case)
        or press.app_region(case)
        or press.covered(case)
        or _handler_error(case, [error for error in case.trace.errors if error.during])
        or native.native_drag(case)
        or release.dropped(case)
        or _native_control(case)
        or (case.motion and movement(case, case.motion))
        or _unknown(case)
    )
    # An error that cannot be tied to a handler is blamed only when nothing else explains a dead one.
    if finding.verdict == "unknown" or (finding.verdict == "no_handler" and "listener" in finding.evidence):
        finding = _handler_error(case, case.trace.errors) or finding
    elif finding.verdict == "ok" and case.trace.errors:
        error = case.trace.errors[0]
        place = f" ({error.location})" if error.location else ""
        aside = f"meanwhile the page threw `{error.message}`{place}, which may be unrelated"
        finding.summary = f"{finding.summary.removesuffix('.')}; {aside}."
        finding.evidence |= {"error": error.message, "location": error.location}
    finding.evidence = _common_evidence(case) | finding.evidence
    return finding


def _common_evidence(case: Case) -> dict[str, object]:
    trace, motion = case.trace, case.motion
    evidence: dict[str, object] = {
        "handle": case.handle.name,
        "component": case.handle.component,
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


def _handler_error(case: Case, errors: list[PageError]) -> Finding | None:
    if not errors:
        return None
    error = errors[0]
    who = "Code that ran during the drag"
    if error.during:
        who = (
            f"Work that a `{error.during}` handler scheduled" if error.late else f"A `{error.during}` handler"
        )
    place = f" ({error.location})" if error.location else ""
    outcome = ""
    if case.motion and not case.trace.native:
        outcome = f"; {case.title} moved {px(case.motion.held)} of {px(case.motion.asked)} px"
    return Finding(
        "handler_error",
        f"{who} threw `{error.message}`{place}{outcome}.",
        {"error": error.message, "location": error.location, "event": error.during},
    )


def _native_control(case: Case) -> Finding | None:
    if case.trace.value:
        before, after = case.trace.value
        return Finding("ok", f"The value of {case.title} went from {before} to {after}.")
    if case.trace.disabled and not case.moved(case.subject):
        return Finding("no_handler", f"{case.title}{case.owner} is `disabled`.")
    if case.trace.range_input and case.motion and not case.moved(case.subject):
        return _unchanged_range(case, case.motion, case.trace.range_input)
    if case.scrolled and not case.trace.selected and not case.is_splitter and not case.moved(case.subject):
        return Finding("ok", f"The drag scrolled {case.title} by {case.scrolled} px.")
    return None


def _unchanged_range(case: Case, motion: Motion, values: Range) -> Finding:
    box, stayed = case.handle.box, f"The value of {case.title} stayed at {values.now:g}"
    if box and motion.axis == "x" and box.width > box.height:
        bound = "max" if (motion.sign > 0) == (case.inspection.direction == "ltr") else "min"
        to_go = motion.sign * (box.edges("x")[motion.sign > 0] - case.moves[-1].x)
        if to_go <= THIN and values.now == getattr(values, bound):
            return Finding("clamped", f"{stayed}, which is its `{bound}`.", {"limit": {bound: values.now}})
    return Finding(
        "unknown", f"{stayed}, as when the app sets it back, or its `step` is longer than the drag."
    )


def _why_still(case: Case) -> str:
    """What is known of a handle that got its press and did not move, as the end of a sentence."""
    trace = case.trace
    wanted = [item for item in trace.listeners if item.event in ("mousedown", "mousemove")]
    if wanted and case.press.events == ["pointerdown"]:
        block = case.prevention("pointerdown")
        cause = f"{case.culprit(block)}, which" if block else "`preventDefault()` on `pointerdown`"
        return f"; {cause} keeps `{wanted[-1].event}` from firing"
    if trace.native and trace.native.prevented and trace.native.what == "draggable":
        return "; a handler prevented its `dragstart`"
    if style := next((style for style in case.inspection.written if style.inert), None):
        written = f"`{style.property}: {style.value}` on {case.name(style.element)}"
        return f"; the app set {written}, which does nothing with `position: static`"
    heard = sorted(case.heard(case.moves[-1], "move"), key=lambda listener: not listener.added)
    if heard and not trace.changed and case.handle.tag not in ("canvas", "video"):
        rendered = (
            ", nor made React render"
            if case.handle.component and case.moves[-1].commits == case.press.commits
            else ""
        )
        return f"; the `{heard[0].type}` listener on `{heard[0].on}` changed nothing in the page{rendered}"
    return ""


def _unknown(case: Case) -> Finding:
    trace, motion = case.trace, case.motion
    if not case.press.events:
        summary = f"The page did not receive the press at {case.press.point}, on {case.name(trace.pressed)}"
        if case.press.frame:
            summary += "; to drag inside a webview, pass its windowId"
    elif motion and case.handle.axis and motion.reach < 3:
        summary = f"{case.title} moves along {motion.axis}, and the pointer hardly moved along {motion.axis}"
    elif motion and motion.shape != "still" and abs(motion.held) < 1:
        summary = f"{case.title}{case.owner} moved, and was put back at its start while the button was held"
    elif motion and motion.shape != "still":
        summary = f"{case.title} moved {px(motion.held)} of {px(motion.asked)} px, for no cause that shows"
    else:
        received = sum(bool(step.events) for step in case.moves)
        summary = f"{case.title} did not move, although the page received the press and {received} moves"
        summary += _why_still(case)
    if trace.changed:
        summary += f"; `{trace.changed[0]}` changed"
    return Finding("unknown", f"{summary}.", {"changed": trace.changed})
