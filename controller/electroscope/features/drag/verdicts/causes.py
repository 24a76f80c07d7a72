"""Finds the setting that the app passed, or the callback that refused, behind a dead or refused drag."""

import math
import re
from collections.abc import Callable

from electroscope.features.drag.verdicts import handover, written
from electroscope.features.drag.verdicts.authored import Callback
from electroscope.features.drag.verdicts.case import Case, px
from electroscope.features.drag.verdicts.settings import Passed, numbers_in, passed

Cause = tuple[str, dict[str, object]]
_NO = ("false", "null", "0")
_DENIES = re.compile(r"^invalid|[dD]isable|[lL]ocked|[cC]ancel|[iI]gnore|[pP]revent")
OF_THE_DROP = re.compile(r"drop|put|accept|connect|valid|sort|^onmove|^check|confirm", re.IGNORECASE)
_OF_THE_PRESS = re.compile(r"drag|start|move|resiz|pull|^invalid", re.IGNORECASE)
_OF_A_SIZE = ("onChange", "onResizeStop", "onResizeEnd", "onResize")
_OF_A_PLACE = ("onChange", "onDragStop", "onDragEnd", "onStop", "onDrag")
_CHANGED_BY = {"position": _OF_A_PLACE, "size": _OF_A_SIZE, "sizes": _OF_A_SIZE}
_ASKS_FOR_A_VALUE = re.compile(r"on(Values?|Nodes|Sizes?)?Change$")
_VALUES = ("value", "values", "modelValue", "position")
SURFACE_PX = 200
_MOST_NAMED = 3


def cause_of(item: Passed, text: str) -> Cause:
    return text, {"setting": item.evidence}


def _refuses(callback: Callback) -> bool:
    if _DENIES.search(callback.name):
        return callback.returned == "true"
    if callback.asks:
        return callback.returned in (*_NO, "undefined")
    # By custom, a handler of a start or a move cancels it with `false`.
    return callback.returned == "false" and callback.calls > 0 and not callback.name.endswith(("Drop", "End"))


def refusal(case: Case, names: re.Pattern[str]) -> Cause | None:
    for callback in case.code.callbacks:
        # One that was tracked only after the press has no calls, and can still be asked.
        if _refuses(callback) and names.search(callback.name) and (callback.calls or names is _OF_THE_PRESS):
            text = f"the app's `{callback.name}` ({callback.location}) returns `{callback.returned}`"
            return text, {"callback": callback.name}
    return None


def _is_a_librarys(case: Case, item: Passed) -> bool:
    """A word such as `pinned` or `locked` may as well be the app's own data, which no library looks at."""
    code = case.settings
    is_option = any(
        option.name == "disabled" and option.location == item.declared.location and call.holds(option)
        for option in code.options
        for call in code.calls
    )
    read = None if is_option and item.setting.name == "disabled" else code.read
    return bool(item.declared.tag) or item.subject(None) != "all" or read is None or item.setting.name in read


def _names_axis(item: Passed, axis: str) -> bool:
    """As `lockX`, `disableXAxis` and `disabled-x` do."""
    return bool(re.search(rf"{axis.upper()}(?![a-z])|[-_]{axis}\b", item.declared.spelt))


def _is_on(value: object) -> bool:
    """A list says which of several handles."""
    return value is True or (isinstance(value, list) and any(value))


def _switches(case: Case, *sides: str, names: str) -> list[Passed]:
    off = [one for one in passed(case.settings, written.OFF_WHEN_TRUE, *sides) if _is_on(one.setting.value)]
    off += [
        item for item in passed(case.settings, written.OFF_WHEN_FALSE, *sides) if item.setting.value is False
    ]
    across = {"x": "y", "y": "x"}[case.motion.axis] if case.motion else None
    return [
        item
        for item in off
        if re.fullmatch(names, item.subject(case.motion)) and not (across and _names_axis(item, across))
    ]


def _sets(switches: list[Passed]) -> Cause | None:
    """Where several would each explain it, nothing tells which one does."""
    distinct = list({item.setting.name: item for item in reversed(switches)}.values())[::-1][:_MOST_NAMED]
    return cause_of(distinct[0], f"the app sets {' and '.join(map(str, distinct))}") if distinct else None


def switch(case: Case, *sides: str, names: str) -> Cause | None:
    return _sets([item for item in _switches(case, *sides, names=names) if _is_a_librarys(case, item)])


def _switched_off(case: Case) -> Cause | None:
    if case.is_splitter:
        return switch(case, "handle", "shared", "pane", names="all|resiz|drag|mov")
    is_surface = case.handle.box is not None and min(case.handle.box[2:]) >= SURFACE_PX
    names = "pan|" * is_surface + "resiz|" * case.is_at_an_edge + "all|drag|grab|mov|sort|reorder|edit"
    return switch(case, "handle", "shared", names=names)


def axis_switched_off(case: Case) -> Cause | None:
    switches = _switches(case, "handle", "shared", names="all|drag|mov|pan")
    return _sets([item for item in switches if case.motion and _names_axis(item, case.motion.axis)])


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
                return cause_of(item, f"{item} {why}")
    return None


def _sent_back(case: Case) -> Cause | None:
    items = passed(case.settings, written.GOES_BACK, "handle", "shared")
    # With a value such as "invalid", it only says what follows a refusal.
    sent = [item for item in items if item.setting.value is True]
    return cause_of(sent[0], f"the app sets {sent[0]}") if sent and not case.trace.native else None


def _wrong_grip(case: Case) -> Cause | None:
    for item in passed(case.settings, written.ONLY_FROM, "handle", "shared"):
        is_selector = "class" in item.setting.name or re.match(r"[.#\[>]|\w+[.#\[]", str(item.setting.value))
        if item.setting.selects is False and is_selector:
            fault = "does not match what was pressed" if item.setting.exists else "matches no element"
            return cause_of(item, f"{item} {fault}")
    for item in passed(case.settings, written.NOT_FROM, "handle", "shared"):
        if item.setting.selects:
            return cause_of(item, f"{item} matches what was pressed")
    return None


def wrong_axis(case: Case) -> Cause | None:
    across = case.motion and {"x": "y", "y": "x"}[case.motion.axis]
    items = [
        item
        for item in passed(case.settings, written.AXIS, "handle", "shared")
        if item.setting.value == across
    ]
    return cause_of(items[0], f"{items[0]} lets it move only along {across}") if items else None


def _unchangeable(taker: str, location: str | None, value: str, missing: str) -> Cause:
    place = f" ({location})" if location else ""
    text = f"`{taker}`{place} is given `{value}` but no `{missing}`, so nothing can change it"
    return text, {"setting": {"name": value, "missing": missing, "location": location}}


def _uncontrolled(case: Case) -> Cause | None:
    """A component is given its value, and not the callback by which it would ask for another."""
    untouched = "position" if case.is_splitter else "size"
    in_force = [item.spelt for item in handover.in_force(case.settings)] if case.code.usages else []
    for usage in case.code.usages:
        told = [name for name in usage.passed if re.match(r"on(?!.*Start$)[A-Z]", name)]
        # A prop may be given to a child, which the component reads as its configuration.
        configured = [n for n in in_force if n not in usage.passed and f"default{n.title()}" in usage.accepts]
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
    if _DENIES.search(asked[0].name):
        text = (
            f"a library asks the app's `{asked[0].name}` ({asked[0].location}) on the way, and moves nothing"
        )
    for usage in (usage for usage in case.code.usages if asked[0].name in usage.passed and usage.location):
        values = (*_VALUES, "sizes", "size") if _ASKS_FOR_A_VALUE.match(asked[0].name) else ()
        if value := next((name for name in usage.passed if name in values), None):
            text += f", while `{usage.name}` ({usage.location}) takes its `{value}` from the app"
            break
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
            return cause_of(item, f"{item} matches no element")
    # The nearest of each name: a library may keep all of its lists within reach of any.
    ours = list({item.setting.name: item for item in reversed(ours)}.values())[::-1]
    ours = [item for item in ours if not item.setting.name.startswith("accept")]
    theirs = [item for item in theirs if item.setting.name.startswith("accept")] or theirs
    if not ours or any(_kinds(a) & _kinds(b) for a in ours for b in theirs):
        return None
    for a in ours:
        for b in theirs:
            is_pair = a.setting.name == b.setting.name or b.setting.name.startswith("accept")
            # The two ends of a connection differ in `type` on purpose.
            if is_pair and not {*_kinds(a), *_kinds(b)} <= {"source", "target", "input", "output", "default"}:
                return cause_of(b, f"the source has {a}, and the target {b}")
    return None


DECLINED: tuple[Callable[[Case], Cause | None], ...] = (
    _switched_off,
    _wrong_grip,
    lambda case: refusal(case, _OF_THE_PRESS),
)
DEAD: tuple[Callable[[Case], Cause | None], ...] = (
    *DECLINED,
    wrong_axis,
    _out_of_reach,
    _uncontrolled,
    _uncontrolled_hook,
    _ignored,
)
"""Why a handle never moved."""
BY_THE_TARGET: tuple[Callable[[Case], Cause | None], ...] = (
    lambda case: refusal(case, OF_THE_DROP),
    lambda case: None if case.is_splitter else switch(case, "target", names="all|drop|put|connect"),
    lambda case: None if case.is_splitter else _other_kind(case),
)
REFUSED: tuple[Callable[[Case], Cause | None], ...] = (
    *BY_THE_TARGET,
    lambda case: (
        None if case.is_splitter else switch(case, "handle", "shared", names="drop|pull|sort|connect")
    ),
    _uncontrolled_item,
    _sent_back,
    _out_of_reach,
)
"""Why what was carried was not taken."""


def first(causes: tuple[Callable[[Case], Cause | None], ...], case: Case) -> Cause | None:
    return next((cause for find in causes if (cause := find(case))), None)
