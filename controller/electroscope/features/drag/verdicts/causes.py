"""Names the app's own line behind a finding: the setting that it passed, or the callback that refused."""

import re
from collections.abc import Callable

from electroscope.features.drag.verdicts import bounds, written
from electroscope.features.drag.verdicts.case import Case, Finding, px
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.settings import Passed, passed
from electroscope.features.drag.verdicts.trace import Callback, Setting

Cause = tuple[str, dict[str, object]]
_NO = ("false", "null", "0")
_DENIES = re.compile(r"^invalid|[dD]isabled|[lL]ocked|[cC]ancel|[iI]gnore|[pP]revent")
_OF_THE_DROP = re.compile(r"drop|put|accept|connect|valid|sort|^onmove", re.IGNORECASE)
_OF_THE_PRESS = re.compile(r"drag|start|move|resiz|pull|^invalid", re.IGNORECASE)
_ASKS_FOR_A_CHANGE = ("onChange", "onResizeStop", "onDragStop", "onStop", "onDrag", "onResize")
_MOST_CALLBACKS = 3


def _of(item: Passed, text: str) -> Cause:
    return text, {"setting": item.evidence}


def _refuses(callback: Callback) -> bool:
    if _DENIES.search(callback.name):
        return callback.returned == "true"
    if callback.asks:
        return callback.returned in (*_NO, "undefined")
    # By custom, a handler of a start or a move cancels it with `false`.
    return callback.returned == "false" and callback.calls > 0


def _refusal(case: Case, names: re.Pattern[str]) -> Cause | None:
    for callback in case.code.callbacks:
        # One that was tracked only after the press has no calls, and can still be asked.
        if _refuses(callback) and names.search(callback.name) and (callback.calls or names is _OF_THE_PRESS):
            text = f"the app's `{callback.name}` ({callback.location}) returns `{callback.returned}`"
            return text, {"callback": callback.name}
    return None


def _switch(case: Case, *sides: str, names: str = "") -> Cause | None:
    off = [
        item for item in passed(case.settings, written.OFF_WHEN_TRUE, *sides) if item.setting.value is True
    ]
    off += [
        item for item in passed(case.settings, written.OFF_WHEN_FALSE, *sides) if item.setting.value is False
    ]
    across = case.motion and {"x": "y", "y": "x"}[case.motion.axis]
    fitting = [
        item
        for item in off
        if re.fullmatch(names, _subject(item)) and not item.declared.spelt.endswith(str(across).upper())
    ]
    return _of(fitting[0], f"the app sets {fitting[0]}") if fitting else None


def _subject(item: Passed) -> str:
    """A switch's name from the word on that says what it switches: `nodesDraggable` is about dragging."""
    word = re.search(r"drag|resiz|mov|sort|drop|connect|reorder|edit|pan|put|pull", item.setting.name)
    general = re.fullmatch(
        r"(is)?(disabled?|enabled?|lock(ed)?|readonly|frozen|static|fixed|pinned)", item.setting.name
    )
    return word[0] if word else "all" if general else "other"


def _switched_off(case: Case) -> Cause | None:
    if case.is_splitter:
        return _switch(case, "handle", "shared", "pane", names="all|resiz|drag|mov")
    return _switch(case, "handle", "shared", names="all|drag|mov|sort|reorder|edit")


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


def _uncontrolled(case: Case) -> Cause | None:
    """A component is given its value, and not the callback by which it would ask for another."""
    for usage in case.code.usages:
        told = [name for name in usage.passed if re.match(r"on[A-Z]", name)]
        for prop in usage.passed:
            title = prop[0].upper() + prop[1:]
            is_value = f"default{title}" in usage.accepts or prop in ("value", "modelValue")
            own = [name for name in (f"on{title}Change", f"onUpdate:{prop}") if name in usage.accepts]
            wanted = own or [name for name in _ASKS_FOR_A_CHANGE if is_value and name in usage.accepts]
            is_handles = prop in usage.lists if any(other.lists for other in case.code.usages) else is_value
            if wanted and is_handles and not (set(wanted) & set(told) if own else told):
                place = f" ({usage.location})" if usage.location else ""
                text = (
                    f"`{usage.name}`{place} is given `{prop}` but no `{wanted[0]}`, so nothing can change it"
                )
                return text, {"setting": {"name": prop, "missing": wanted[0], "location": usage.location}}
    return None


def _kinds(item: Passed) -> set[str]:
    value = item.setting.value
    value = value.get("name") if isinstance(value, dict) else value
    return {kind for kind in (value if isinstance(value, list) else [value]) if isinstance(kind, str)}


def _other_kind(case: Case) -> Cause | None:
    """The source and the target are each given a group or type, and share none."""
    ours, theirs = (
        [item for item in passed(case.settings, written.KIND, side) if _kinds(item) and item.declared.value]
        for side in ("handle", "target")
    )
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
    _uncontrolled,
)
"""Why a handle never moved."""
REFUSED: tuple[Callable[[Case], Cause | None], ...] = (
    lambda case: _refusal(case, _OF_THE_DROP),
    lambda case: None if case.is_splitter else _switch(case, "target", names="all|drop|put|connect"),
    lambda case: (
        None if case.is_splitter else _switch(case, "handle", "shared", names="drop|pull|sort|connect")
    ),
    lambda case: None if case.is_splitter else _other_kind(case),
    lambda case: _uncontrolled(case) if case.moved(case.subject) or case.trace.native else None,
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
    if any(painting.shift for painting in case.trace.paintings) or not (cause := _first(DEAD, case)):
        return None
    if finding.verdict == "covered":
        return finding.adding(*cause)
    return Finding("no_handler", f"{case.title}{case.owner} did not move: {cause[0]}.", cause[1])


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


def limit(case: Case, finding: Finding) -> Finding | None:
    """A script's limit, by the setting that it comes from."""
    motion, found = case.motion, finding.evidence.get("limit")
    fell_short = motion and motion.shape == "stalls" and motion.was_seen_to_stop
    if motion is None or not (finding.verdict == "clamped" or (finding.verdict == "unknown" and fell_short)):
        return None
    at_release = case.release and abs((motion.released or 0) - motion.held) > motion.tolerance
    limits = Limits(case, motion, case.release if case.release and at_release else case.moves[-1])
    found = found if isinstance(found, dict) else {}
    is_css = "property" in found and not found.get("byScript")
    if is_css and (found.get("location") or "prop `" in finding.summary):
        return None
    reached = bounds.bound_reached(case, motion, limits)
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


def suspect(case: Case, finding: Finding) -> Finding | None:
    """With no cause proven, the one switch that the handle's own file turns off is still worth a look."""
    if finding.evidence.keys() & {"setting", "callback"} or not case.press.events or case.trace.disabled:
        return None
    if finding.verdict in ("drop_rejected", "snapped_back") and not case.is_splitter:
        subjects = "drop|put|connect|sort"
    elif finding.verdict in ("unknown", "no_handler") and not case.carried:
        subjects = "all|resiz" if case.is_splitter else "all|drag|mov|sort|reorder"
    else:
        return None
    in_text = [
        Passed(Setting(name=item.name, value=item.value == "true", side="other"), item)
        for item in case.settings.declared
        if item.near
        and (written.OFF_WHEN_TRUE if item.value == "true" else written.OFF_WHEN_FALSE).search(item.name)
        and item.value in ("true", "false")
    ]
    off = [item for item in in_text if re.fullmatch(subjects, _subject(item))]
    if len(off) != 1 or any(painting.shift for painting in case.trace.paintings):
        return None
    return finding.adding(f"{off[0]} may be why, but could not be tied to it", {"suspect": off[0].evidence})


def with_app_code(case: Case, finding: Finding) -> Finding | None:
    """Adds which of the app's callbacks ran, and whose JSX or template the handle is."""
    if finding.verdict in ("ok", "missed"):
        return None
    code = case.code
    ran = [callback for callback in code.callbacks if callback.calls]
    if (
        ran
        and finding.verdict in ("unknown", "no_handler", "snapped_back", "drop_rejected")
        and not (finding.evidence.keys() & {"callback", "setting"})
    ):
        told = ", ".join(f"`{item.name}` ({item.location})" for item in ran[:_MOST_CALLBACKS])
        finding = finding.adding(f"the app's {told} ran")
    used = {n for step in case.trace.steps for n in step.heard if n in code.listeners}
    listeners = sorted(
        (
            case.trace.listeners[n].model_dump(include={"type", "on"}) | {"location": code.listeners[n]}
            for n in used
        ),
        key=lambda listener: str(listener["location"]).startswith("in "),
    )
    finding.evidence |= {
        "componentSource": code.location,
        "callbacks": [item.model_dump(exclude={"asks"}, exclude_none=True) for item in ran] or None,
        "listeners": listeners[:6] or None,
    }
    if code.component and code.location and f"({code.location})" not in finding.summary:
        finding.summary += f" See `{code.component}` ({code.location})."
    return finding
