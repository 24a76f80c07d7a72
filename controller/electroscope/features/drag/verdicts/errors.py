"""Verdicts on a drag in which the page threw."""

from electroscope.features.drag.verdicts.case import Case, Finding, px
from electroscope.features.drag.verdicts.trace import PageError


def thrown_by_a_handler(case: Case) -> Finding | None:
    return _handler_error(case, [error for error in case.trace.errors if error.during])


def thrown_meanwhile(case: Case, finding: Finding) -> Finding | None:
    """An error that cannot be tied to a handler is the cause only of a drag that came to nothing."""
    if not case.trace.errors or finding.verdict == "handler_error":
        return None
    is_dead = finding.verdict == "unknown" or (
        finding.verdict == "no_handler" and "listener" in finding.evidence
    )
    if is_dead:
        return _handler_error(case, case.trace.errors)
    late = case.trace.errors[case.moves[-1].errors :]
    if late and finding.verdict in ("snapped_back", "drop_rejected"):
        return _handler_error(case, late, "Code that ran after the release")
    error = case.trace.errors[0]
    place = f" ({error.location})" if error.location else ""
    aside = f"meanwhile the page threw `{error.message}`{place}, which may be unrelated"
    return finding.adding(aside, {"error": error.message, "location": error.location} | finding.evidence)


def _handler_error(
    case: Case, errors: list[PageError], who: str = "Code that ran during the drag"
) -> Finding | None:
    if not errors:
        return None
    error = errors[0]
    if error.during:
        who = (
            f"Work that a `{error.during}` handler scheduled" if error.late else f"A `{error.during}` handler"
        )
    place = f" ({error.location})" if error.location else ""
    outcome = ""
    if case.motion and not case.trace.native:
        outcome = f"; {case.title} moved {px(case.motion.held)} of {px(case.motion.asked)} px"
    return Finding(
        "handler_error",
        f"{who} threw `{error.message}`{place}{outcome}.",
        {"error": error.message, "location": error.location, "event": error.during},
    )
