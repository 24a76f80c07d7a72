"""Names the app's own line behind a finding: the setting that it passed, or the callback that refused."""

import math
import re
from collections.abc import Callable

from electroscope.features.drag.verdicts import bounds, handover, written
from electroscope.features.drag.verdicts.authored import Callback
from electroscope.features.drag.verdicts.case import HIT_MARGIN, Case, Finding, px
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import EXACT, Motion
from electroscope.features.drag.verdicts.settings import Passed, numbers_in, passed

Cause = tuple[str, dict[str, object]]
_NO = ("false", "null", "0")
_DENIES = re.compile(r"^invalid|[dD]isable|[lL]ocked|[cC]ancel|[iI]gnore|[pP]revent")
_OF_THE_DROP = re.compile(r"drop|put|accept|connect|valid|sort|^onmove", re.IGNORECASE)
_OF_THE_PRESS = re.compile(r"drag|start|move|resiz|pull|^invalid", re.IGNORECASE)
_OF_A_SIZE = ("onChange", "onResizeStop", "onResizeEnd", "onResize")
_OF_A_PLACE = ("onChange", "onDragStop", "onDragEnd", "onStop", "onDrag")
_CHANGED_BY = {"position": _OF_A_PLACE, "size": _OF_A_SIZE, "sizes": _OF_A_SIZE}
_ASKS_FOR_A_VALUE = re.compile(r"on(Values?|Nodes|Sizes?)?Change$")
_VALUES = ("value", "values", "modelValue", "position")
_SURFACE_PX = 200
_MOST_NAMED = 3


def _of(item: Passed, text: str) -> Cause:
    return text, {"setting": item.evidence}


def _refuses(callback: Callback) -> bool:
    if _DENIES.search(callback.name):
        return callback.returned == "true"
    if callback.asks:
        return callback.returned in (*_NO, "undefined")
    # By custom, a handler of a start or a move cancels it with `false`.
    return callback.returned == "false" and callback.calls > 0 and not callback.name.endswith(("Drop", "End"))


def _refusal(case: Case, names: re.Pattern[str]) -> Cause | None:
    for callback in case.code.callbacks:
        # One that was tracked only after the press has no calls, and can still be asked.
        if _refuses(callback) and names.search(callback.name) and (callback.calls or names is _OF_THE_PRESS):
            text = f"the app's `{callback.name}` ({callback.location}) returns `{callback.returned}`"
            return text, {"callback": callback.name}
    return None


def _is_a_librarys(case: Case, item: Passed) -> bool:
    """A word such as `pinned` or `locked` may as well be the app's own data, which no library looks at."""
    read = case.settings.read
    return bool(item.declared.tag) or item.subject(None) != "all" or read is None or item.setting.name in read


def _switches(case: Case, *sides: str, names: str) -> list[Passed]:
    off = [
        item for item in passed(case.settings, written.OFF_WHEN_TRUE, *sides) if item.setting.value is True
    ]
    off += [
        item for item in passed(case.settings, written.OFF_WHEN_FALSE, *sides) if item.setting.value is False
    ]
    across = case.motion and {"x": "y", "y": "x"}[case.motion.axis]
    return [
        item
        for item in off
        if re.fullmatch(names, item.subject(case.motion))
        and not item.declared.spelt.endswith(str(across).upper())
    ]


def _sets(switches: list[Passed]) -> Cause | None:
    """Where several would each explain it, nothing tells which one does."""
    distinct = list({item.setting.name: item for item in reversed(switches)}.values())[::-1][:_MOST_NAMED]
    return _of(distinct[0], f"the app sets {' and '.join(map(str, distinct))}") if distinct else None


def _switch(case: Case, *sides: str, names: str) -> Cause | None:
    return _sets([item for item in _switches(case, *sides, names=names) if _is_a_librarys(case, item)])


def _switched_off(case: Case) -> Cause | None:
    if case.is_splitter:
        return _switch(case, "handle", "shared", "pane", names="all|resiz|drag|mov")
    is_surface = case.handle.box is not None and min(case.handle.box[2:]) >= _SURFACE_PX
    names = "pan|" * is_surface + "resiz|" * case.is_at_an_edge + "all|drag|grab|mov|sort|reorder|edit"
    return _switch(case, "handle", "shared", names=names)


def _axis_switched_off(case: Case) -> Cause | None:
    switches = _switches(case, "handle", "shared", names="all|drag|mov|pan")
    axis = str(case.motion and case.motion.axis).upper()
    return _sets([item for item in switches if axis in item.declared.spelt])


def _out_of_reach(case: Case) -> Cause | None:
    """The drag was too short or too quick for what the app asks."""
    reach = math.dist(case.press.point, case.moves[-1].point)
    for names, least, why in (
        (written.THRESHOLD, reach, f"is more than the drag's {px(reach)} px"),
        (written.GRID, 2 * reach, f"has steps too long for a drag of {px(reach)} px"),
        (written.DELAY, 1000, "asks for a longer press; pass that as `holdMs`"),
    ):
        for item in passed(case.settings, names, "handle", "shared"):
            if item.declared.constant and min(numbers_in(item.setting.value), default=0) > least:
                return _of(item, f"{item} {why}")
    return None


def _sent_back(case: Case) -> Cause | None:
    items = passed(case.settings, written.GOES_BACK, "handle", "shared")
    # With a value such as "invalid", it only says what follows a refusal.
    sent = [item for item in items if item.setting.value is True]
    return _of(sent[0], f"the app sets {sent[0]}") if sent and not case.trace.native else None


def _wrong_grip(case: Case) -> Cause | None:
    for item in passed(case.settings, written.ONLY_FROM, "handle", "shared"):
        is_selector = "class" in item.setting.name or re.match(r"[.#\[>]|\w+[.#\[]", str(item.setting.value))
        if item.setting.selects is False and is_selector:
            fault = "does not match what was pressed" if item.setting.exists else "matches no element"
            return _of(item, f"{item} {fault}")
    for item in passed(case.settings, written.NOT_FROM, "handle", "shared"):
        if item.setting.selects:
            return _of(item, f"{item} matches what was pressed")
    return None


def _wrong_axis(case: Case) -> Cause | None:
    across = case.motion and {"x": "y", "y": "x"}[case.motion.axis]
    items = [
        item
        for item in passed(case.settings, written.AXIS, "handle", "shared")
        if item.setting.value == across
    ]
    return _of(items[0], f"{items[0]} lets it move only along {across}") if items else None


def _unchangeable(taker: str, location: str | None, value: str, missing: str) -> Cause:
    place = f" ({location})" if location else ""
    text = f"`{taker}`{place} is given `{value}` but no `{missing}`, so nothing can change it"
    return text, {"setting": {"name": value, "missing": missing, "location": location}}


def _uncontrolled(case: Case) -> Cause | None:
    """A component is given its value, and not the callback by which it would ask for another."""
    untouched = "position" if case.is_splitter else "size"
    for usage in case.code.usages:
        told = [name for name in usage.passed if re.match(r"on(?!.*Start$)[A-Z]", name)]
        # A prop may be given to a child, which the component reads as its configuration.
        configured = [
            item.spelt for item in handover.in_force(case.settings) if item.spelt not in usage.passed
        ]
        configured = [name for name in configured if f"default{name.title()}" in usage.accepts]
        for prop in usage.passed + configured:
            title = prop[0].upper() + prop[1:]
            is_value = f"default{title}" in usage.accepts or prop in _VALUES
            if prop == untouched and {"position", "size"} <= {*usage.passed}:
                continue
            asks = _CHANGED_BY.get(prop, (*_OF_A_SIZE, *_OF_A_PLACE))
            own = [name for name in (f"on{title}Change", f"onUpdate:{prop}") if name in usage.accepts]
            wanted = own or [name for name in asks if is_value and name in usage.accepts]
            is_handles = prop in usage.lists if any(other.lists for other in case.code.usages) else is_value
            if wanted and is_handles and not (set(wanted) & set(told) if own else told):
                return _unchangeable(usage.name, usage.location, prop, wanted[0])
    return None


def _uncontrolled_hook(case: Case) -> Cause | None:
    for call in case.settings.calls:
        for name in call.unchangeable:
            missing = f"on{name[0].upper()}{name[1:]}Change"
            return _unchangeable(call.name, call.location, name, missing)
    return None


def _uncontrolled_item(case: Case) -> Cause | None:
    """Not for a line that is drawn from an item, which changes nothing about the item."""
    is_carried = case.moved(case.subject) or case.trace.native or case.copy is not None
    return _uncontrolled(case) if is_carried else None


def _ignored(case: Case) -> Cause | None:
    """A library asks the app for another value, and goes on being given the old one."""
    asked = [item for item in case.code.callbacks if item.calls and _ASKS_FOR_A_VALUE.match(item.name)]
    if case.settings.read is not None:
        asked += [item for item in case.code.callbacks if item.calls >= len(case.moves) / 2 and not item.asks]
    # What is only stored moves nothing, while IPC may move a window.
    if not asked or case.shows_a_change or {*case.trace.unseen_work} - {"storage"}:
        return None
    text = f"the app's `{asked[0].name}` ({asked[0].location}) is called, and changes nothing that shows"
    return text, {"callback": asked[0].name}


def _kinds(item: Passed) -> set[str]:
    value = item.setting.value
    value = value.get("name") if isinstance(value, dict) else value
    return {kind for kind in (value if isinstance(value, list) else [value]) if isinstance(kind, str)}


def _other_kind(case: Case) -> Cause | None:
    """The source and the target are each given a group or type, and share none."""
    if any(item.calls and item.asks and item.returned is None for item in case.code.callbacks):
        return None  # The library left it to the app, whose answer is not known.
    ours, theirs = (
        [item for item in passed(case.settings, written.KIND, side) if _kinds(item) and item.declared.value]
        for side in ("handle", "target")
    )
    for item in ours:
        if item.setting.exists is False and str(item.setting.value).startswith((".", "#")):
            return _of(item, f"{item} matches no element")
    ours = [item for item in ours if not item.setting.name.startswith("accept")]
    theirs = [item for item in theirs if item.setting.name.startswith("accept")] or theirs
    if not ours or any(_kinds(a) & _kinds(b) for a in ours for b in theirs):
        return None
    for a in ours:
        for b in theirs:
            is_pair = a.setting.name == b.setting.name or b.setting.name.startswith("accept")
            # The two ends of a connection differ in `type` on purpose.
            if is_pair and not {*_kinds(a), *_kinds(b)} <= {"source", "target", "input", "output", "default"}:
                return _of(b, f"the source has {a}, and the target {b}")
    return None


DEAD: tuple[Callable[[Case], Cause | None], ...] = (
    _switched_off,
    _wrong_grip,
    lambda case: _refusal(case, _OF_THE_PRESS),
    _wrong_axis,
    _out_of_reach,
    _uncontrolled,
    _uncontrolled_hook,
    _ignored,
)
"""Why a handle never moved."""
_BY_THE_TARGET: tuple[Callable[[Case], Cause | None], ...] = (
    lambda case: _refusal(case, _OF_THE_DROP),
    lambda case: None if case.is_splitter else _switch(case, "target", names="all|drop|put|connect"),
    lambda case: None if case.is_splitter else _other_kind(case),
)
REFUSED: tuple[Callable[[Case], Cause | None], ...] = (
    *_BY_THE_TARGET,
    lambda case: (
        None if case.is_splitter else _switch(case, "handle", "shared", names="drop|pull|sort|connect")
    ),
    _uncontrolled_item,
    _sent_back,
    _out_of_reach,
)
"""Why what was carried was not taken."""


def _first(causes: tuple[Callable[[Case], Cause | None], ...], case: Case) -> Cause | None:
    return next((cause for find in causes if (cause := find(case))), None)


def dead_handle(case: Case, finding: Finding) -> Finding | None:
    is_off = finding.verdict in ("unknown", "no_handler") or (
        finding.verdict == "covered" and case.trace.inert
    )
    is_off = is_off or (finding.verdict == "cancelled" and "source" in finding.evidence and not case.carried)
    if case.trace.disabled or not (is_off and case.press.events) or case.moved(case.subject) or case.carried:
        return None
    if "movesAlong" in finding.evidence:
        cause = _wrong_axis(case) or _axis_switched_off(case)
        return cause and finding.adding(*cause)
    if any(painting.shift for painting in case.trace.paintings) or not (cause := _first(DEAD, case)):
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
    if len(moved) < 2 or not (cause := _switch(case, "handle", names="drag|grab|mov")):
        return None
    summary = f"{case.title} only moved with everything around it: {cause[0]}."
    return Finding("no_handler", summary, cause[1])


def panned_instead(case: Case, finding: Finding) -> Finding | None:
    """The app moved only a layer that fills its frame, and not the item on it that was pressed."""
    trace, press, last = case.trace, case.press.point, case.moves[-1]
    if finding.verdict != "ok" or case.handle.grip != "item" or case.handle.touched or trace.cursor != "move":
        return None
    boxes = {n: item.box for n, item in enumerate(trace.elements) if item.box and item.box.holds(press)}
    movers = [(n, box) for n, box in boxes.items() if trace.elements[n].touched and n in last.boxes]
    frames = [box for n, box in boxes.items() if n not in last.boxes]
    if len(movers) != 1 or not (movers[0][1] in frames and min(movers[0][1][2:]) >= _SURFACE_PX):
        return None
    moved = f"{case.title} only moved with everything around it: the drag panned {case.name(movers[0][0])}"
    return Finding("no_handler", f"{moved}.")


def refused_drop(case: Case, finding: Finding) -> Finding | None:
    came_to_nothing = finding.verdict == "unknown" and case.carried and not case.trace.added
    is_back = case.motion is None or abs(case.motion.released or 0) < 2
    if not (finding.verdict in ("drop_rejected", "snapped_back") or (came_to_nothing and is_back)):
        return None
    if case.release is None or not (cause := _first(REFUSED, case)):
        return None
    if finding.verdict == "snapped_back":
        return finding.adding(*cause)
    target = finding.evidence.get("dropTarget") or case.trace.target
    summary = f"`{target}` did not take the drop of {case.title}: {cause[0]}."
    return Finding("drop_rejected", summary, finding.evidence | cause[1])


def left_on_the_way(case: Case, finding: Finding) -> Finding | None:
    """A list that sorts an item as it passes keeps it there when the place of the release refuses it."""
    trace, release = case.trace, case.release
    if finding.verdict != "ok" or release is None or case.subject is None or not trace.rearranged:
        return None
    box = trace.box(case.subject, release)
    if trace.zone_changed or box is None or box.gap(release.point) <= HIT_MARGIN:
        return None
    if not ((cause := _first(_BY_THE_TARGET, case)) or trace.other_list):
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
    shown = motion.held if case.follower is None else motion.asked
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
            return finding.adding(*_of(given[0], f"the one bound that the app gives it is {given[0]}"))
        return finding.adding(f"the app bounds it by {given[0]} and {given[1]}") if len(given) == 2 else None
    item, pane = reached
    if found.keys() & {"property", "max", "min", "inside"}:
        return finding.adding(*_of(item, f"the app sets {item}"))
    where = f"{case.title} is" if pane is None else f"{case.name(pane)} reached {px(limits.size(pane))} px,"
    named = limits.finding(f"{where} at the limit that {item} sets", found or dict(item.evidence))
    named.evidence["setting"] = item.evidence
    return named
