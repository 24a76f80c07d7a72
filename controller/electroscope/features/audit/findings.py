"""Faults, one for each place, and their folding into ranked findings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from electroscope.core.model import Model

Kind = Literal["accessibility", "security"]
Severity = Literal["critical", "serious", "moderate", "minor"]

_RANKS = get_args(Severity)
_PLACES = 40


class Place(Model):
    window_id: int | None = None
    """Absent for a fault of the whole app."""
    element: str | None = None
    """A selector."""
    frame: str | None = None
    """The address of the iframe that the element is in."""
    detail: str | None = None
    html: str | None = None


@dataclass(frozen=True)
class Fault:
    kind: Kind
    rule: str
    severity: Severity
    text: str
    place: Place = field(default_factory=Place)


class Finding(Model):
    rule: str
    severity: Severity
    text: str
    count: int
    """In how many places. The next four are the worst of them."""
    window_id: int | None = None
    element: str | None = None
    frame: str | None = None
    detail: str | None = None
    windows: list[int] | None = None
    """All of them, if there are several."""
    places: list[Place] | None = None
    """For the `rule` that was asked for."""


def fold(faults: Iterable[Fault], *, in_full: bool) -> list[Finding]:
    """Worst first. Of two as severe, security comes first, and then the one in more places."""
    by_rule: dict[str, list[Fault]] = {}
    for fault in sorted(faults, key=lambda fault: _RANKS.index(fault.severity)):
        by_rule.setdefault(fault.rule, []).append(fault)
    ranked = sorted(
        by_rule.values(),
        key=lambda same: (_RANKS.index(same[0].severity), same[0].kind != "security", -len(same)),
    )
    return [_finding(same, in_full) for same in ranked]


def _finding(same: list[Fault], in_full: bool) -> Finding:
    worst, place = same[0], same[0].place
    windows = sorted({fault.place.window_id for fault in same if fault.place.window_id is not None})
    return Finding(
        rule=worst.rule,
        severity=worst.severity,
        text=worst.text,
        count=len(same),
        window_id=place.window_id,
        element=place.element,
        frame=place.frame,
        # axe's advice is long, and waits to be asked for.
        detail=place.detail if worst.kind == "security" else None,
        windows=windows if len(windows) > 1 else None,
        places=[fault.place for fault in same[:_PLACES]] if in_full else None,
    )


def summary_of(findings: list[Finding], windows: int) -> str:
    where = f"{windows} window{'s' * (windows != 1)}"
    if not findings:
        return f"Nothing was found in {where}."
    counts = {rank: sum(finding.severity == rank for finding in findings) for rank in _RANKS}
    tally = ", ".join(f"{count} {rank}" for rank, count in counts.items() if count)
    return f"Found in {where}: {tally}. The worst is {findings[0].rule}."
