"""Verdicts on the controls that the browser itself drags."""

from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.motion import THIN, Motion
from electroscope.features.drag.verdicts.trace import Range


def native_control(case: Case) -> Finding | None:
    if case.trace.value:
        before, after = case.trace.value
        return Finding("ok", f"The value of {case.title} went from {before} to {after}.")
    if case.trace.disabled and not case.moved(case.subject):
        return Finding("no_handler", f"{case.title}{case.owner} is `disabled`.")
    if case.trace.range_input and case.motion and not case.moved(case.subject):
        return _unchanged_range(case, case.motion, case.trace.range_input)
    if case.scrolled and not case.trace.selected and not case.is_splitter and not case.moved(case.subject):
        return Finding("ok", f"The drag scrolled {case.title} by {case.scrolled} px.")
    return None


def _unchanged_range(case: Case, motion: Motion, values: Range) -> Finding:
    box, stayed = case.handle.box, f"The value of {case.title} stayed at {values.now:g}"
    if box and motion.axis == "x" and box.width > box.height:
        bound = "max" if (motion.sign > 0) == (case.inspection.direction == "ltr") else "min"
        to_go = motion.sign * (box.edges("x")[motion.sign > 0] - case.moves[-1].x)
        if to_go <= THIN and values.now == getattr(values, bound):
            return Finding("clamped", f"{stayed}, which is its `{bound}`.", {"limit": {bound: values.now}})
    return Finding(
        "unknown", f"{stayed}, as when the app sets it back, or its `step` is longer than the drag."
    )
