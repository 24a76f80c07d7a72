"""Reviews a finding in the light of the app's own lines: it gets its cause, and may get another verdict."""

from electroscope.core.geometry import Rect
from electroscope.features.drag.verdicts import bounds, causes
from electroscope.features.drag.verdicts.case import AXES, HIT_MARGIN, Case, Finding, px
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import EXACT, Motion


def dead_handle(case: Case, finding: Finding) -> Finding | None:
    # Where a library declines the press, the browser drags the link or the image instead.
    is_hijacked = finding.evidence.get("nativeDrag") in ("link", "image", "selection")
    if is_hijacked and (cause := causes.first(causes.DECLINED, case)):
        return Finding("no_handler", f"{case.title}{case.owner} did not move: {cause[0]}.", cause[1])
    is_off = finding.verdict in ("unknown", "no_handler") or (
        finding.verdict == "covered" and case.trace.inert
    )
    is_off = is_off or (finding.verdict == "cancelled" and "source" in finding.evidence and not case.carried)
    if case.trace.disabled or not (is_off and case.press.events) or case.moved(case.subject) or case.carried:
        return None
    if "movesAlong" in finding.evidence:
        cause = causes.wrong_axis(case) or causes.axis_switched_off(case)
        return cause and finding.adding(*cause)
    if any(painting.shift for painting in case.trace.paintings) or not (
        cause := causes.first(causes.DEAD, case)
    ):
        return None
    if finding.verdict == "covered":
        return finding.adding(*cause)
    return Finding("no_handler", f"{case.title}{case.owner} did not move: {cause[0]}.", cause[1])


def carried_along(case: Case, finding: Finding) -> Finding | None:
    """An item that is switched off leaves the press to its surface, which pans with all the items on it."""
    motion = case.motion
    if finding.verdict != "ok" or motion is None or motion.shape != "follows" or case.is_splitter:
        return None
    kind = case.handle.name.partition(".")[2]
    likes = [n for n, item in enumerate(case.trace.elements) if kind and item.name.partition(".")[2] == kind]
    moved = [n for n in likes if abs(Motion(case.trace, n, motion.axis).held - motion.held) <= EXACT]
    if len(moved) < 2 or not (cause := causes.switch(case, "handle", names="drag|grab|mov")):
        return None
    summary = f"{case.title} only moved with everything around it: {cause[0]}."
    return Finding("no_handler", summary, cause[1])


def panned_instead(case: Case, finding: Finding) -> Finding | None:
    """The app moved only a layer, and not the item on it that was pressed."""
    trace, press, last = case.trace, case.press.point, case.moves[-1]
    if finding.verdict != "ok" or case.is_splitter or case.subject not in last.boxes:
        return None
    boxes = {n: item.box for n, item in enumerate(trace.elements) if item.box and item.box.holds(press)}
    frames = [box for n, box in boxes.items() if n not in last.boxes and min(box[2:]) >= causes.SURFACE_PX]
    movers = [n for n in boxes if trace.elements[n].touched and n in last.boxes]
    layers = [n for n in movers if trace.elements[n].tag == "g" or boxes[n] in frames]
    is_movable = case.handle.grip == "item" and trace.cursor == "move" and movers == layers
    layer = next((n for n in layers if is_movable or _has_likes_on(case, boxes, boxes[n])), None)
    if layer is None or layer == case.subject:
        return None
    moved = f"{case.title} only moved with everything around it: the drag panned {case.name(layer)}"
    return Finding("no_handler", f"{moved}.")


def _has_likes_on(case: Case, pressed: dict[int, Rect], layer: Rect) -> bool:
    """Whether one like what was pressed lies apart from it, and moved untouched. Slides lie side by side."""
    elements, last = case.trace.elements, case.moves[-1]
    kinds = {elements[n].name: box for n, box in pressed.items() if "." in elements[n].name}
    return any(
        abs(own.middle.on(axis) - item.box.middle.on(axis)) > 1.5 * max(own.size(axis), item.box.size(axis))
        for n, item in enumerate(elements)
        if item.box and layer.holds(item.box.middle) and n in last.boxes and not item.touched
        if (own := kinds.get(item.name))
        for axis in AXES
    )


def refused_drop(case: Case, finding: Finding) -> Finding | None:
    was_carried = case.carried or (case.trace.canvas and causes.refusal(case, causes.OF_THE_DROP))
    came_to_nothing = finding.verdict == "unknown" and was_carried and not case.trace.added
    is_back = case.motion is None or abs(case.motion.released or 0) < 2
    if not (finding.verdict in ("drop_rejected", "snapped_back") or (came_to_nothing and is_back)):
        return None
    if case.release is None or not (cause := causes.first(causes.REFUSED, case)):
        return None
    if finding.verdict == "snapped_back":
        return finding.adding(*cause)
    target = finding.evidence.get("dropTarget") or case.trace.target
    dropped = "the drop" if target == case.handle.name else f"the drop of {case.title}"
    summary = f"`{target}` did not take {dropped}: {cause[0]}."
    return Finding("drop_rejected", summary, finding.evidence | cause[1])


def left_on_the_way(case: Case, finding: Finding) -> Finding | None:
    """A list that sorts an item as it passes keeps it there when the place of the release refuses it."""
    trace, release = case.trace, case.release
    if finding.verdict != "ok" or release is None or case.subject is None or not trace.rearranged:
        return None
    box = trace.box(case.subject, release)
    if trace.zone_changed or box is None or box.gap(release.point) <= HIT_MARGIN:
        return None
    if not ((cause := causes.first(causes.BY_THE_TARGET, case)) or trace.other_list):
        return None
    refused = f"`{trace.other_list or trace.target}` did not take the drop of {case.title}"
    finding = Finding("drop_rejected", f"{refused}, although on the way {trace.rearranged}.")
    return finding.adding(*cause) if cause else finding


def stop_after_drift(case: Case, finding: Finding) -> Finding | None:
    """A handle that strayed may also have come to a limit, and then both are told."""
    motion = case.motion
    if finding.verdict != "drift" or motion is None or not motion.on_the_way:
        return None
    if motion.stop >= len(motion.samples) - 2 or motion.held <= EXACT:
        return None
    reached = bounds.bound_reached(case, motion, Limits(case, motion, case.moves[-1]))
    if reached is None or "jump" not in finding.evidence:
        return finding.adding(f"it went no further than {px(motion.held)} px")
    summary = f"{case.progress}, at the limit that {reached[0]} sets. Before that, {finding.summary}"
    limit = {"limit": reached[0].evidence, "setting": reached[0].evidence}
    return Finding("clamped", summary, finding.evidence | limit)


def limit(case: Case, finding: Finding) -> Finding | None:
    """A script's limit, by the setting that it comes from."""
    motion, found = case.motion, finding.evidence.get("limit")
    fell_short = motion and motion.shape == "stalls" and motion.was_seen_to_stop
    if motion is None or "setting" in finding.evidence:
        return None
    at_release = case.release and abs((motion.released or 0) - motion.held) > motion.tolerance
    # An elastic limit gives way while the button is held, and takes the handle back on release.
    is_deferred = case.follower is not None or (case.is_splitter and motion.shape == "still")
    shown = motion.asked if is_deferred else motion.held
    sprang = at_release and EXACT < (motion.released or 0) < shown - EXACT and not case.trace.rearranged
    suspected = {
        "clamped": True,
        "unknown": fell_short or sprang,
        "ok": sprang and not case.trace.zone_changed,
    }
    if not suspected.get(finding.verdict):
        return None
    limits = Limits(case, motion, case.release if case.release and at_release else case.moves[-1])
    found = found if isinstance(found, dict) else {}
    is_css = "property" in found and not found.get("byScript")
    if is_css and (found.get("location") or "prop `" in finding.summary):
        return None
    reached = bounds.bound_reached(case, motion, limits)
    if reached is None and finding.verdict == "ok":
        return None
    if reached is None:
        is_explained = "property" in found or finding.verdict != "clamped"
        given = [] if is_explained else bounds.other_bounds(case, motion, limits)
        if len(given) == 1:
            return finding.adding(
                *causes.cause_of(given[0], f"the one bound that the app gives it is {given[0]}")
            )
        return finding.adding(f"the app bounds it by {given[0]} and {given[1]}") if len(given) == 2 else None
    item, pane = reached
    if (
        is_css
        and f"`{item.declared.spelt}: {item.declared.value}` ({item.declared.location})" in finding.summary
    ):
        return None
    if found.keys() & {"property", "max", "min", "inside"}:
        return finding.adding(*causes.cause_of(item, f"the app sets {item}"))
    where = f"{case.title} is" if pane is None else f"{case.name(pane)} reached {px(limits.size(pane))} px,"
    named = limits.finding(f"{where} at the limit that {item} sets", found or dict(item.evidence))
    named.evidence["setting"] = item.evidence
    return named
