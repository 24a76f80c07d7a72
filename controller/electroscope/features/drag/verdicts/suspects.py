"""Points to a setting known only from the app's text, as when a minified library keeps its options."""

import re

from electroscope.features.drag.verdicts import handover, written
from electroscope.features.drag.verdicts.authored import Setting
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.settings import Passed, numbers_in, passed

_OTHERWISE = {"suspect", "movesAlong"}


def _in_text(case: Case, names: re.Pattern[str], *values: str) -> list[Passed]:
    """Not one that the drag's own elements were seen to hold with another value."""
    code = case.settings
    seen = {item.name for item in code.settings if item.side in ("handle", "target", "shared")}
    return [
        Passed(Setting(name=item.name, value=item.value, side="written"), item)
        for item in code.declared
        if item.near and item.constant and names.search(item.name) and item.name not in seen
        if item.value in values or not values
    ]


def _switches(case: Case, subjects: str) -> list[Passed]:
    off = _in_text(case, written.OFF_WHEN_TRUE, "true") + _in_text(case, written.OFF_WHEN_FALSE, "false")
    off += [
        Passed(Setting(name=item.name, side="written"), item)
        for item in case.settings.declared
        if item.near and item.call and item.value != "false" and item.name.startswith("disable")
    ]
    return [item for item in off if re.fullmatch(subjects, item.subject(case.motion))]


def _of_a_dead_handle(case: Case, finding: Finding) -> list[Passed]:
    if axis := finding.evidence.get("movesAlong"):
        return _in_text(case, written.AXIS, str(axis))
    found = [
        item for item in passed(case.settings, written.NOT_FROM, "written") if item.setting.selects is True
    ] + [item for item in passed(case.settings, written.ONLY_FROM, "written") if item.setting.exists is False]
    if case.motion and not case.trace.during("across"):
        found += _in_text(case, written.AXIS, {"x": "y", "y": "x"}[case.motion.axis])
    # A library that has touched the page on the way is not switched off.
    if finding.verdict == "no_handler" or not case.trace.changed:
        carrying = "resiz|" * case.is_at_an_edge + "all|drag|grab|mov|sort|reorder"
        found += _switches(case, "all|resiz" if case.is_splitter else carrying)
    return found


def _lone_kinds(case: Case) -> list[Passed]:
    """A kind that a target accepts and nothing has, or a group that is another than the other list's."""
    code = case.settings
    groups = {item.value for item in code.declared if item.name.startswith("group") and item.constant}
    is_split = len(groups) > 1 and case.trace.other_list
    found = {
        item.declared.location: item
        for item in passed(code, written.KIND, "target", "handle", "shared")
        if item.declared.alone and (item.setting.name.startswith("accept") or is_split)
    }
    return list(found.values())


def left_off(case: Case, finding: Finding) -> Finding | None:
    """The last resort: a switch that is off around a dead handle, and that the app never touches."""
    if finding.verdict != "no_handler" or finding.is_explained or finding.evidence.keys() & _OTHERWISE:
        return None
    if case.trace.disabled or any(callback.calls for callback in case.code.callbacks):
        return None
    own = [item for item in case.settings.settings if item.side in ("handle", "shared")]
    names = [name for name in written.OFF_BY_DEFAULT if (name == "resizable") == case.is_splitter]
    off = [name for name in names if {item.value is False for item in own if item.name == name} == {True}]
    if len(off) != 1:
        return None
    evidence: dict[str, object] = {"suspect": {"name": off[0], "value": False}}
    return finding.adding(
        f"`{off[0]}` is `false` there unless the app turns it on, which may be why", evidence
    )


def suspect(case: Case, finding: Finding) -> Finding | None:
    """With no cause proven, the one line of the handle's file that would explain it is still worth a look."""
    trace, limit = case.trace, finding.evidence.get("limit")
    if finding.evidence.keys() & {"setting", "callback"} or not case.press.events or trace.disabled:
        return None
    if finding.verdict in ("drop_rejected", "snapped_back") and not case.is_splitter:
        found = [] if trace.native and trace.native.dropped else _switches(case, "drop|put|connect|sort")
        if not found and len(lone := _lone_kinds(case)) == 1:
            why = f"{lone[0]} is spelt nowhere else in the app, which may be why"
            return finding.adding(why, {"suspect": lone[0].evidence})
    elif finding.verdict in ("unknown", "no_handler") and not case.carried:
        found = [] if any(shot.shift for shot in trace.paintings) else _of_a_dead_handle(case, finding)
    elif finding.verdict == "covered" and trace.inert and "disabled" in finding.summary:
        found = _switches(case, "all")  # A library's rule for what is disabled keeps the pointer away.
    elif isinstance(limit, dict) and "inside" in limit:
        found = [item for item in _in_text(case, written.BOUND) if not numbers_in(item.declared.value)]
    else:
        return None
    if len(found) != 1 or (
        not found[0].declared.call and handover.is_elsewhere(case.code, found[0].declared.location)
    ):
        return None
    evidence: dict[str, object] = {"suspect": found[0].evidence}
    return finding.adding(f"{found[0]} may be why, but could not be tied to it", evidence)
