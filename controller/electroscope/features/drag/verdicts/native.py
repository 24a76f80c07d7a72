"""Verdicts on a drag that the browser took over: HTML5 drag and drop, or a hijacked gesture."""

from electroscope.features.drag.verdicts.case import Case, Finding, px
from electroscope.features.drag.verdicts.trace import NativeDrag


def native_drag(case: Case) -> Finding | None:
    native = case.trace.native
    if native is None or native.prevented:
        cancel = next((step for step in case.moves if "pointercancel" in step.events), None)
        if cancel is None:
            return None
        return Finding("cancelled", f"The browser sent `pointercancel` to {case.title} at {cancel.point}.")
    motion = case.motion
    if (
        motion
        and (case.is_splitter or not (native.dropped or case.trace.rearranged))
        and motion.released is not None
        and abs(motion.released - motion.asked) <= motion.tolerance < motion.asked
    ):
        return Finding("ok", f"{case.title} followed an HTML5 drag for {px(motion.released)} px.")
    if hijacked := _hijacked(case, native):
        return hijacked
    source = f"`{native.source}`"
    if native.dropped:
        return _dropped(case, native.dropped, source)
    if case.trace.rearranged:
        return Finding("ok", f"{source} was dragged and {case.trace.rearranged}, though no `drop` was fired.")
    if case.moved(case.subject) and case.is_splitter:
        return Finding("unknown", f"{case.title} moves by an HTML5 drag, but did not end at the pointer.")
    if native.over is None and any("dragend" in step.events for step in case.moves):
        return Finding(
            "cancelled",
            f"The browser ended the HTML5 drag of {source} as it began, as it does when a `dragstart` "
            "handler moves or hides the element under the pointer.",
        )
    return _rejected(case, native, source)


def _hijacked(case: Case, native: NativeDrag) -> Finding | None:
    """A native drag that began where the app had started a gesture of its own."""
    own_press = any(listener.element is not None for listener in case.heard(case.press, "down"))
    gesture = case.engaged or case.is_splitter
    if native.what == "draggable":
        # Libraries of sortable lists listen for the pointer as well, and mean the native drag.
        captured = any(step.captured for step in case.moves) and not native.dropped
        if not (captured or (case.is_splitter and (own_press or case.engaged))):
            return None
    elif (native.dropped and not gesture) or (native.what != "selection" and not (gesture or own_press)):
        return None
    elif not (case.engaged or case.heard(case.press, "down")) and case.trace.listeners_known:
        nothing = f"Nothing listens for a press on {case.title}"
        return Finding("no_handler", f"{nothing}, and the browser dragged the {native.what} there instead.")
    what, cure = {
        "selection": ("the selected text", "set `user-select: none`"),
        "draggable": (f"`{native.source}`, which is `draggable`", "remove that attribute"),
        "image": (f"the image `{native.source}`", 'give it `draggable="false"`'),
        "link": (f"the link `{native.source}`", 'give it `draggable="false"`'),
    }[native.what]
    return Finding(
        "cancelled",
        f"The browser cancelled the drag of {case.title} (`pointercancel`) to start a native drag of {what}; "
        f"call `preventDefault()` on the press, or {cure}.",
        {"nativeDrag": native.what, "source": native.source, "selection": case.trace.selection or None},
    )


def _dropped(case: Case, target: str, source: str) -> Finding:
    trace = case.trace
    evidence: dict[str, object] = {"dropTarget": target}
    summary = f"{source} was dropped on `{target}`"
    if trace.rearranged:
        return Finding("ok", f"{summary}, and {trace.rearranged}.", evidence)
    if trace.added:
        return Finding(
            "ok", f"{summary}, and `{trace.added[0]}` was added.", evidence | {"added": trace.added}
        )
    takers = case.heard(case.release, "drop") if case.release else []
    if trace.zone_changed or (takers and trace.outcome):
        return Finding("ok", f"{summary}, and `{trace.zone_changed or trace.outcome}` changed.", evidence)
    handler = (
        f"its `drop` handler{case.where(takers[0])} ran" if takers else "nothing there listens for `drop`"
    )
    if takers and trace.unseen_work:
        return Finding("ok", f"{summary}: {handler}, and `{trace.unseen_work[0]}` followed.", evidence)
    return Finding(
        "drop_rejected", f"{summary}, and is where it was: {handler}, and nothing changed.", evidence
    )


def _rejected(case: Case, native: NativeDrag, source: str) -> Finding:
    over, last = native.over, case.moves[-1]
    if last.frame and not last.events:
        return Finding(
            "unknown", f"The HTML5 drag of {source} ended over `{last.frame}`, which was not traced."
        )
    if over is None:
        return Finding("drop_rejected", f"The HTML5 drag of {source} ended at {last.point}, over no target.")
    listeners = case.heard(last, "over")
    if over.accepted and over.drop_effect == "none":
        why = 'a `dragover` handler leaves `dropEffect` at "none", or at one that the drag does not allow'
    elif over.accepted:
        why = (
            f'its `dragover` handler sets a `dropEffect` ("{over.drop_effect}") that the drag does not allow '
            f'(`effectAllowed` is "{over.effect_allowed}")'
        )
    elif listeners:
        first = listeners[0]
        why = (
            f"the `{first.type}` handler{case.where(first)} on `{first.on}` does not call `preventDefault()`"
        )
    else:
        why = "nothing there calls `preventDefault()` on `dragover`"
    return Finding(
        "drop_rejected",
        f"`{over.target}` did not take the drop of {source}: {why}.",
        {"dropTarget": over.target, "dragOver": over.model_dump(by_alias=True)},
    )
