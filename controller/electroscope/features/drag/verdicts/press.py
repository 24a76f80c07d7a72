"""Verdicts on a press that never started a drag."""

from electroscope.core.geometry import Point, Rect
from electroscope.features.drag.verdicts.case import Case, Finding, px
from electroscope.features.drag.verdicts.trace import Listener

MISS_RADIUS = 40


def outside(case: Case) -> Finding | None:
    trace, press = case.trace, case.press.point
    if 0 <= press.x < trace.viewport.x and 0 <= press.y < trace.viewport.y:
        return None
    size = f"{px(trace.viewport.x)} by {px(trace.viewport.y)} px"
    summary = f"The press at {press} is outside the window, which is {size}"
    for element in (trace.aimed, trace.nearby, trace.detect):
        if element is not None and (box := trace.elements[element].box):
            return Finding(
                "missed", f"{summary}; {case.name(element)} is at {box.middle}.", _place(case, element)
            )
    return Finding("missed", f"{summary}.")


def app_region(case: Case) -> Finding | None:
    region = case.trace.region
    if region is None:
        return None
    lies = "has" if region == case.subject else f"lies in {case.name(region)}, which has"
    return Finding(
        "app_region",
        f"A real mouse would move the window: {case.title} {lies} {case.cite(region, 'app-region', 'drag')}; "
        "give the handle `app-region: no-drag`.",
        {"region": case.trace.elements[region].name},
    )


def covered(case: Case) -> Finding | None:
    trace = case.trace
    if trace.aimed is not None:
        under = None if trace.on_handle else trace.aimed
    else:
        box = None if trace.nearby is None else trace.elements[trace.nearby].box
        took_it = case.handle.grip or case.moved(trace.handle) or case.follower is not None
        under = trace.nearby if box and box.holds(case.press.point) and not took_it else None
    if under is None or trace.pressed is None or case.moved(under) or trace.rearranged:
        return None
    if trace.inert and trace.native and trace.native.dropped:
        return None
    if trace.cursor.endswith("-resize") and case.engaged and not case.moved(trace.pressed):
        return None  # The cover is the handle's own wider hit area.
    cover = trace.elements[trace.pressed]
    evidence: dict[str, object] = {"cover": cover.name, "coverBox": cover.box and cover.box._asdict()}
    summary = f"`{cover.name}` took the press at {case.press.point}"
    if trace.inert:
        rule = case.cite(under, "pointer-events", "none")
        return Finding("covered", f"{summary}, because {case.name(under)} has {rule}.", evidence)
    own = trace.elements[under].box or Rect(0, 0, 0, 0)
    if trace.absent and min(own.width, own.height) == 0:
        flat = f"{case.name(under)} is {px(own.width)} by {px(own.height)} px, so no press can land on it"
        return Finding("missed", f"{summary}: {flat}.", _place(case, under))
    if trace.clipper is not None:
        rule = case.cite(trace.clipper, "overflow", "hidden")
        clip = f"{case.name(trace.clipper)} cuts {case.name(under)} off there with {rule}"
        return Finding("covered", f"{summary}: {clip}.", evidence)
    what = f"its `{trace.pseudo}`" if trace.pseudo else "it"
    summary = (
        f"{case.tag(cover.name)} took the press at {case.press.point}: {what} lies over {case.name(under)}"
    )
    if rule_ := case.rule(trace.pressed, "z-index"):
        summary += f" with {case.cite(trace.pressed, 'z-index', rule_.value)}"
    if trace.free_point:
        evidence["freePoint"] = trace.free_point
        summary += f", which is free at {Point(**trace.free_point)}"
    return Finding("covered", f"{summary}.", evidence)


def intercepted(case: Case) -> Finding | None:
    """Only for a press that moved nothing: an element around or inside the handle stopped it."""
    presses, reached = case.heard(case.press, "down"), case.trace.reached
    own = next((listener for listener in presses if listener.element == case.subject), None)
    if own is None or case.engaged or case.subject != case.trace.handle or not reached:
        return None
    block = case.prevention("pointerdown")
    if block and own.event not in case.press.events and block.by != case.handle.name:
        summary = f"{case.title} waits for `{own.event}`, which never fires: {case.culprit(block)}."
        return Finding("covered", summary, {"cover": block.by, "location": block.location})
    if own.event not in case.press.events or own.event in reached["window"]:
        return None
    # Listeners are listed from the pressed element outwards.
    alike = [listener for listener in presses if listener.event == own.event]
    takers = alike[: alike.index(own)] if own.event in reached["handle"] else alike[alike.index(own) + 1 :]
    if not takers:
        return None
    handler = f"`{takers[0].type}` handler{case.where(takers[0])}"
    summary = f"`{takers[0].on}` took the press: its {handler} stops it before {case.title}."
    return Finding("covered", summary, {"cover": takers[0].on})


def missed(case: Case) -> Finding | None:
    """Only for a press that moved nothing."""
    trace = case.trace
    own_listener = any(listener.element == case.subject for listener in case.heard(case.press, "down"))
    if trace.aimed is not None or case.handle.grip or case.engaged or case.is_splitter:
        return None
    if case.handle.tag == "canvas" and own_listener:
        return None
    for element, radius in ((trace.detect, float("inf")), (trace.nearby, MISS_RADIUS)):
        tracked = None if element is None else trace.elements[element]
        if element is None or tracked is None or not tracked.grip or tracked.box is None:
            continue
        gap = tracked.box.gap(case.press.point)
        if gap <= radius:
            return Finding(
                "missed",
                f"The press at {case.press.point} landed on {case.title}, {px(max(gap, 1))} px from "
                f"`{tracked.name}`, whose middle is at {tracked.box.middle}.",
                _place(case, element) | {"missedBy": round(gap, 1)},
            )
    return None


def _kept_from_a_library(case: Case, own: Listener, presses: list[Listener]) -> Finding | None:
    """The app's own handler stops the press on its way up."""
    reached = case.trace.reached
    if not reached or own.event in reached["window"] or case.is_a_librarys(own):
        return None
    farther = [one for one in presses[presses.index(own) + 1 :] if one.event == own.event]
    if not (waiting := next(filter(case.is_a_librarys, farther), None)):
        return None
    stops = f"The `{own.type}` handler{case.where(own)} on `{own.on}` calls `stopPropagation()`"
    summary = f"{stops}, so the press does not reach the listener on `{waiting.on}`{case.where(waiting)}."
    return Finding("covered", summary, {"cover": own.on})


def no_handler(case: Case) -> Finding | None:
    """Only for a press that moved nothing."""
    trace = case.trace
    if not trace.listeners_known or case.engaged or not case.press.events or trace.resize_corner:
        return None
    presses = case.heard(case.press, "down")
    if any(item.event not in case.press.events and item.element is not None for item in presses):
        return None  # The browser held back the event that a handler waits for.
    hears_moves = [listener for step in case.moves for listener in case.heard(step, "move")]
    close = [listener for listener in presses if listener.element in (case.subject, trace.pressed)]
    kept = _kept_from_a_library(case, close[0], presses) if close else None
    if kept and all(map(case.is_a_librarys, hears_moves)):
        return kept
    if close and not hears_moves:
        # An app may also compare only the press and the release.
        if trace.changed and case.release and case.heard(case.release, "up"):
            return None
        return Finding(
            "no_handler",
            f"{case.title} hears the press (`{close[0].type}`){case.where(close[0])}, "
            "but nothing listens for the moves.",
            {"listener": close[0].type},
        )
    if close:
        return None
    if trace.native and trace.native.what == "draggable" and (block := case.prevention("dragstart")):
        summary = f"The HTML5 drag of `{trace.native.source}` never began: {case.culprit(block)}."
        return Finding("cancelled", summary, {"source": trace.native.source, "location": block.location})
    summary = f"Nothing listens for a press on {case.title}{case.owner}"
    if hears_moves:
        # Listeners farther up may serve the handle by delegation, and a canvas changes unseen.
        unseen = case.handle.tag in ("canvas", "video")
        if unseen or (presses and (case.handle.touched or (trace.changed and not case.is_splitter))):
            return None
    if presses:
        summary += f", and the listener on `{presses[0].on}`{case.where(presses[0])} started no drag"
    if "dragstart" in trace.vain_listeners:
        return Finding("no_handler", f'{summary}; it listens for `dragstart`, but lacks `draggable="true"`.')
    if "touchstart" in trace.vain_listeners:
        summary += "; it listens for `touchstart`, which a mouse does not fire"
    if trace.selected and not trace.selection:
        summary += "; the drag only selected text"
    if not case.handle.grip and trace.nearby is not None and (box := trace.elements[trace.nearby].box):
        summary += f"; the nearest handle is {case.name(trace.nearby)} at {box.middle}"
    return Finding("no_handler", f"{summary}.")


def _place(case: Case, element: int) -> dict[str, object]:
    tracked = case.trace.elements[element]
    return {"handle": tracked.name, "handleBox": tracked.box and tracked.box._asdict()}
