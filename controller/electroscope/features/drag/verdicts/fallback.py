"""Decides whether a failed drag may be tried again through React, as no user could."""

from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.limits import Limits
from electroscope.features.drag.verdicts.motion import Motion


def candidate(case: Case, finding: Finding) -> Motion | None:
    """The handle that the press was meant for, if the attempt left everything where it was."""
    trace = case.trace
    if (
        finding.verdict in ("ok", "clamped", "handler_error")
        or case.motion is None
        or case.moved(case.subject)
    ):
        return None
    if trace.rearranged or trace.zone_changed or trace.value or (trace.native and trace.native.dropped):
        return None
    meant = case.subject
    if finding.verdict in ("missed", "covered") and trace.aimed is None:
        detects_a_handle = trace.detect is not None and trace.elements[trace.detect].grip
        meant = trace.detect if detects_a_handle else trace.nearby
    return None if meant is None else Motion(trace, meant, case.motion.axis)


def is_safe(case: Case, motion: Motion) -> bool:
    """Not if the attempt changed state that does not show, nor at a limit, where the fallback would do so."""
    if case.inspection.written or any(n.before not in (None, n.value) for n in case.inspection.numbers):
        return False
    return Limits(case, motion, case.moves[-1]).declared() is None
