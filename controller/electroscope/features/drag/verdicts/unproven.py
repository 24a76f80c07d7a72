"""Says what was seen of a drag for which no verdict is proven."""

from electroscope.features.drag.verdicts.case import Case, Finding, px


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
        listener = f"`{heard[0].type}` listener on `{heard[0].on}`"
        return f"; the {listener} changed nothing in the page{rendered}{case.where(heard[0])}"
    return ""


def unknown(case: Case) -> Finding:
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
    if case.hovering:
        summary += f"; {case.name(case.hovering[0])} follows the pointer with no button held too"
    elif trace.changed:
        summary += f"; `{trace.changed[0]}` changed"
    return Finding("unknown", f"{summary}.", {"changed": trace.changed})
