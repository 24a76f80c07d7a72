"""Picks those of a library's options that fit what was measured, whatever their names."""

import re

from electroscope.features.drag.verdicts import bounds, written
from electroscope.features.drag.verdicts.authored import AppCode, Option
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import Motion
from electroscope.features.drag.verdicts.settings import numbers_in

Fit = tuple[list[Option], str]
"""The options, and how they fit."""
_TURNED = re.compile(r"(rtl|revers|invert)\w*=true|=(rtl|\S*revers)")
OF_DRAGGING = re.compile(
    r"drag|drop|resiz|mov|sort|reorder|pan(?!e)|handle|grip|touch|mouse|pointer|input|readonly"
)
_OF_WHAT_HAPPENS = re.compile(r"^on|(ing|ed|class|style|start|end|stop)$")
_DATE = re.compile(r"\d{4}-\d\d")
_DIRECTIONS = {"x": "horizontal", "y": "vertical"}


def is_number(option: Option) -> bool:
    return option.constant and bool(numbers_in(option.value)) and not _DATE.match(option.value)


def _a_stop(case: Case, motion: Motion, limit: object, given: list[Option]) -> Fit:
    if isinstance(limit, dict) and "inside" in limit:
        tokens = re.findall(r"[#.][\w-]+", str(limit["inside"]))
        return [option for option in given if option.value in tokens], "which selects that element"
    stops = bounds.stops(case, motion, Limits(case, motion, case.moves[-1]))
    return [
        option
        for option in filter(is_number, given)
        if any(stop.equals(number) for stop in stops for number in numbers_in(option.value))
    ], "which is where it stopped"


def _a_rate(motion: Motion, given: list[Option]) -> Fit:
    numbers = [(option, numbers_in(option.value)[0]) for option in filter(is_number, given)]
    if motion.shape == "inverted":
        turned = [one for one in given if _TURNED.search(f"{one.name}={one.value}")]
        return turned + [option for option, number in numbers if number < 0], "which would turn it round"
    ratio = motion.ratio if motion.is_steady and motion.ratio else 1
    rates = {round(rate, 2) for rate in (ratio, 1 - ratio, 1 / ratio)} - {0, 1}
    return [option for option, number in numbers if number in rates], "which fits that rate"


def _may_switch_off(code: AppCode, option: Option) -> bool:
    """A truth value, or a selector of what was pressed, unless its name says that it lets the drag be."""
    values = set(re.findall(r"\w+", option.value))
    if values and values <= {"true", "false"}:
        lets = written.OFF_WHEN_TRUE if values == {"false"} else written.OFF_WHEN_FALSE
        return len(values) > 1 or not lets.search(option.name)
    held = [item for item in code.held if (item.name, item.value) == (option.name, option.value)]
    return any(item.selects for item in held) and not written.ONLY_FROM.search(option.name)


def _a_dead_handle(case: Case, axis: str | None, given: list[Option], held: list[Option]) -> Fit:
    ways = (axis, _DIRECTIONS[axis]) if axis else ()
    if named := [one for one in given if one.value in ways or (axis and one.name in _DIRECTIONS)]:
        return [one for one in named if not is_number(one)], "which fits that"
    switches = [option for option in given if _may_switch_off(case.code, option)]
    if len(used := [option for option in switches if option.name in (case.code.read or ())]) == 1:
        return used, "the one switch or selector that the library's handlers use, which may be why"
    others = [option for option in given if not is_number(option)]
    is_alone = others == switches and all("false" in one.value and one in held for one in others)
    return switches if axis or is_alone else [], "its only switch, which may be why"


def _about_dragging(code: AppCode, given: list[Option]) -> list[Option]:
    """Those named after dragging that neither turn it on, nor select the handle, nor only hear of it.

    One that is false also counts in another call of the library that has the listeners.
    """
    listening = [call for call in code.calls if call.listens]
    off = [one for one in code.options if one.value == "false" and any(c.holds(one) for c in listening)]
    matching = {item.value for item in code.settings if item.selects}
    found = {
        option.name: option
        for option in (*off, *given)
        if OF_DRAGGING.search(option.name) and not _OF_WHAT_HAPPENS.search(option.name)
        if option.value not in matching and not is_number(option)
        if option.value != ("false" if written.OFF_WHEN_TRUE.search(option.name) else "true")
    }
    return list(found.values())


def _selects_nothing(code: AppCode, held: list[Option]) -> list[Option]:
    """Of any call of the library, since a list and its target are each set up by their own."""
    empty = {
        (item.name, item.value) for item in code.settings if item.exists is False and item.side == "written"
    }
    return [
        option
        for option in code.options
        if (option.name, option.value) in empty and option.name in (code.read or ())
        if option in held or not code.held
        if not written.NOT_FROM.search(option.name) and any(call.holds(option) for call in code.calls)
    ]


def options(case: Case, finding: Finding, given: list[Option], held: list[Option]) -> Fit:
    """`held` are those that the drag's own objects were seen to hold."""
    motion, evidence = case.motion, finding.evidence
    if motion and finding.verdict == "clamped":
        return _a_stop(case, motion, evidence.get("limit"), given)
    if motion and "ratio" in evidence:
        return _a_rate(motion, given)
    # A library that has got as far as to ask the app was not switched off.
    if any(callback.calls for callback in case.code.callbacks) and "movesAlong" not in evidence:
        return [], ""
    if astray := _selects_nothing(case.code, held):
        return astray, "which matches no element, and may be why"
    has_drawn = any(painting.changed and not painting.still for painting in case.trace.paintings)
    is_dead = finding.verdict == "no_handler" or (finding.verdict == "unknown" and not case.carried)
    if is_dead and not has_drawn:
        fit = _a_dead_handle(case, case.cross_axis if "movesAlong" in evidence else None, given, held)
        if fit[0] or "movesAlong" in evidence or finding.verdict == "unknown":
            return fit
        return _about_dragging(case.code, given), "its one option about dragging, which may be why"
    return [], ""
