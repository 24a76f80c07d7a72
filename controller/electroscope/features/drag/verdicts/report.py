"""A trace's steps in the form that callers read: names instead of indexes, and nothing that is empty."""

from electroscope.core.geometry import Rect
from electroscope.features.drag.verdicts.trace import Step, Trace

_MAX_BOXES = 6


def steps_of(trace: Trace) -> list[dict[str, object]]:
    return [_row(trace, step, trace.steps[n - 1] if n else None) for n, step in enumerate(trace.steps)]


def _rounded(box: Rect | None) -> list[float] | None:
    return None if box is None else [round(value, 1) for value in box]


def _row(trace: Trace, step: Step, previous: Step | None) -> dict[str, object]:
    moved = [
        index
        for index, tracked in enumerate(trace.elements)
        if index != trace.handle
        and trace.box(index, step) != (trace.box(index, previous) if previous else tracked.box)
    ]
    listeners = [trace.listeners[index] for index in step.heard]
    details = {
        "target": step.target or step.frame,
        "captured": step.captured,
        "listeners": [f"{item.type} on {item.on}" for item in listeners if item.kind != "leave"],
        "handle": None if trace.handle is None else _rounded(trace.box(trace.handle, step)),
        "moved": {
            trace.elements[index].name: _rounded(trace.box(index, step)) for index in moved[:_MAX_BOXES]
        },
        "replaced": [trace.elements[index].name for index in step.replaced],
        "scroll": step.scroll._asdict() if any(step.scroll) else None,
        "commits": step.commits - (previous.commits if previous else 0),
        "errors": [error.message for error in trace.errors[previous.errors if previous else 0 : step.errors]],
    }
    sent = {"sent": step.phase, "x": step.x, "y": step.y, "received": step.events}
    return sent | {key: value for key, value in details.items() if value}
