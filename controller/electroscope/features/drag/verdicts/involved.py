"""Adds to a finding the parts of the app's own code that the drag involved."""

from electroscope.features.drag.verdicts.authored import Callback
from electroscope.features.drag.verdicts.case import OF_THE_APP, Case, Finding

_ANSWERS = ("true", "false", "null")
_NO_ANSWERS = (None, "undefined", "object", "function")
_MOST_CALLBACKS = 3
_MOST_LISTENERS = 6


def _told(callback: Callback) -> str:
    # V8 counts each `await` as a further call, so only one is exact.
    times = " once" * (callback.calls == 1)
    result = "" if callback.returned in _NO_ANSWERS else f" and returned `{callback.returned}`"
    return f"`{callback.name}` ({callback.location}) ran{times}{result}"


def _ran(case: Case) -> list[Callback]:
    ran = [callback for callback in case.code.callbacks if callback.calls]
    return sorted(ran, key=lambda callback: callback.returned not in _ANSWERS)


def callbacks(case: Case, finding: Finding) -> Finding | None:
    if finding.verdict not in OF_THE_APP or finding.is_explained or not (ran := _ran(case)):
        return None
    return finding.adding(f"the app's {', '.join(map(_told, ran[:_MOST_CALLBACKS]))}")


def sources(case: Case, finding: Finding) -> Finding | None:
    """Where the listeners and callbacks are, and whose JSX or template the handle is."""
    if finding.verdict in ("ok", "missed"):
        return None
    code, ran = case.code, _ran(case)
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
        "listeners": listeners[:_MOST_LISTENERS] or None,
    }
    if code.component and code.location and f"({code.location})" not in finding.summary:
        finding.summary += f" See `{code.component}` ({code.location})."
    return finding
