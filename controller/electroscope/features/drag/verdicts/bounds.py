"""Finds the prop, option or constant of the app's that equals the place where a script stopped the handle."""

import math
import re
from typing import NamedTuple

from electroscope.features.drag.verdicts import written
from electroscope.features.drag.verdicts.authored import Setting
from electroscope.features.drag.verdicts.case import Case
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import EXACT, MAX_THRESHOLD, THIN, Motion
from electroscope.features.drag.verdicts.settings import Passed, numbers_in, passed

_OTHER_AXIS = {"x": re.compile(r"height|rows|(min|max)[hy]$"), "y": re.compile(r"width|cols|(min|max)[wx]$")}
_NO_PLACE = re.compile(r"zoom|scale|length|count|time|delay|duration")
_SIZE = re.compile(r"width|height|size")
_MOST_CELLS = 24


class Measure(NamedTuple):
    """One way to put the stop in a number."""

    value: float
    slack: float
    bound: str
    pane: int | None = None
    share: bool = False
    per_px: float = 1
    carried: bool = False
    """Whether it is of an item that only changed its place."""

    def equals(self, number: float) -> bool:
        """A small number, or a rough share, is met by chance too often."""
        return number > MAX_THRESHOLD and not self.share and abs(number - self.value) <= self.slack


def stops(case: Case, motion: Motion, limits: Limits) -> list[Measure]:
    trace, axis, ahead = case.trace, motion.axis, "max" if motion.sign > 0 else "min"
    own = trace.box(motion.element, limits.at)
    if own is None:
        return []
    boxes = [
        (item.box, trace.box(n, limits.at)) for n, item in enumerate(trace.elements) if n != motion.element
    ]
    around = [now for old, now in boxes if now and old == now and now.gap(own.middle) <= THIN]
    announced = case.inspection.range
    if announced and announced.slider:
        values = [announced.now, *(abs(announced.now - other) for other in announced.others)]
        track = min(
            (box.size(axis) for box in around if box.size(axis) > 2 * own.size(axis)), default=math.inf
        )
        per_px = ((announced.max or 0) - (announced.min or 0)) / track
        return [Measure(value, 0.01, bound, per_px=per_px) for value in values for bound in ("min", "max")]
    # Libraries count the handle, or half of it, into a pane's size.
    gutter = own.size(axis) if own.size(axis) <= THIN else 0
    found = []
    for pane, bound in limits.panes.items():
        size = limits.size(pane)
        found += [Measure(size + gutter * part, EXACT, bound, pane) for part in (0, 0.5, 1)]
        for whole in {box.size(axis) for box in around if box.size(axis) > size + THIN}:
            share, slack = size / whole, (gutter + EXACT) / whole
            found += [
                Measure(share * unit, slack * unit, bound, pane, True, unit / whole) for unit in (1, 100)
            ]
        # What jumps by its padding is that much larger than the size that the script counts with.
        if motion.shape == "jumps":
            found.append(Measure(size - abs(motion.offset), EXACT, bound, pane))
    if not case.is_splitter or not limits.panes:
        found.append(Measure(motion.sign * limits.travelled, EXACT, ahead))
    for start in {0, *(box.edges(axis)[0] for box in around)}:
        found += [Measure(edge - start, EXACT, ahead) for edge in (*own.edges(axis), own.middle.on(axis))]
    if case.is_splitter:
        behind = "min" if ahead == "max" else "max"
        ends = {box.edges(axis)[1] for box in around}
        found += [Measure(end - edge, EXACT, behind) for end in ends for edge in own.edges(axis)]
    # A panel that is carried by its title bar is bounded by its own edges, also as margins of the window.
    for old, now in boxes:
        if old and now and now.holds(own.middle) and limits.travelled and old[2:] == now[2:] and old != now:
            near, far = now.edges(axis)
            found += [Measure(at, EXACT, ahead) for at in (near, far, trace.viewport.on(axis) - far)]
    is_resized = case.is_splitter or any(limits.is_resized(n) for n in (motion.element, *limits.panes))
    return [measure._replace(carried=not is_resized) for measure in found]


def _pushes(name: str, bound: str) -> bool:
    """Whether a name is not that of the opposite bound. `Math.min` is what sets a maximum."""
    opposite = bound if name.startswith("math.") else {"max": "min", "min": "max"}[bound]
    return opposite not in name or ("min" in name and "max" in name)


def _fit(item: Passed, measures: list[Measure], stride: float) -> Measure | None:
    value, name = item.setting.value, item.setting.name
    is_size = _SIZE.search(f"{name} {value}")
    for measure in measures:
        if is_size and measure.carried:
            continue
        if not _pushes(name, measure.bound) or (measure.share and "px" in str(value)):
            continue
        for number in filter(None, numbers_in(value)):
            left = (number - measure.value) * (1 if measure.bound == "max" else -1)
            if -measure.slack <= left <= measure.slack + stride * measure.per_px:
                return measure
    return None


def bound_reached(case: Case, motion: Motion, limits: Limits) -> tuple[Passed, int | None] | None:
    """The setting whose number the handle stands at, and the pane that it is the size of."""
    code, measures = case.settings, stops(case, motion, limits)
    in_force = passed(code, written.BOUND, "handle", "pane", "shared", "target", "other")
    if (announced := case.inspection.range) and announced.others:
        in_force += passed(code, written.BETWEEN_THUMBS, "handle", "shared")
        for item in passed(code, written.PASSING_THUMBS, "handle", "shared"):
            forbids = item.setting.value is bool(written.OFF_WHEN_TRUE.search(item.setting.name))
            if forbids and announced.now in announced.others:
                return item, None
    # A number that lives on only in a closure is known from the text, if no other line could be meant.
    in_text = [
        Passed(Setting(name=item.name, value=item.value, side="other"), item)
        for item in code.declared
        if item.near and item.constant and written.BOUND.search(item.name)
    ]
    # An app that ignores sizes out of range stops up to one move short of its limit.
    is_at_a_step = motion.is_at_a_step(limits.travelled) or (announced and announced.slider)
    stride = motion.stride if is_at_a_step and limits.travelled else 0
    for candidates, slack in ((in_force, 0.0), (in_text, 0), (in_force, stride)):
        fitting = [
            (item, measure.pane)
            for item in candidates
            if _is_about(item, motion) and (measure := _fit(item, measures, slack))
        ]
        if fitting and (candidates is in_force or len(fitting) == 1):
            # A bare name, as in a list of parameters, says less than the line that gives it a number.
            return min(fitting, key=lambda pair: not pair[0].declared.value)
    return None


def _is_about(item: Passed, motion: Motion) -> bool:
    return not (_OTHER_AXIS[motion.axis].search(item.setting.name) or _NO_PLACE.search(item.setting.name))


def other_bounds(case: Case, motion: Motion, limits: Limits) -> list[Passed]:
    """The bounds in force that are in no unit of the page's: a container, a modifier, a count of cells."""
    pushed = set(limits.panes.values()) if case.is_splitter else set()
    found: dict[str, Passed] = {}
    for item in passed(case.settings, written.BOUND, "handle", "pane", "shared"):
        name, value = item.setting.name, item.setting.value
        is_count = isinstance(value, int) and 0 < value <= _MOST_CELLS and item.setting.side == "handle"
        is_place = value is not False and not re.search("min|max", name)
        is_pushed = any(_pushes(name, bound) for bound in pushed or ["max", "min"])
        if _SIZE.search(name) and not (case.is_splitter or limits.is_resized(motion.element)):
            continue
        if _is_about(item, motion) and (is_count or is_place) and is_pushed:
            found.setdefault(item.declared.location + name * is_count, item)
    ahead = [
        item for item in found.values() if _pushes(item.setting.name, "max" if motion.sign > 0 else "min")
    ]
    return ahead or list(found.values())
