"""The calls that another run would have to make to get where this one is, and what was read on the way."""

from dataclasses import dataclass
from typing import Any

from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.state import FeatureState
from electroscope.app.traits import Replay
from electroscope.core.model import Model
from electroscope.core.pythonic import parameters

_BYTES = 2_000_000
_CHECKED_CHARACTERS = 500

_SELECTOR_OF_REF = {"ref": "selector", "to_ref": "to_selector"}


@dataclass
class Step:
    tool: str
    replay: Replay
    arguments: dict[str, Any]
    """By their Python names, with selectors in place of refs where there are any."""
    check: tuple[str, Any] | None = None
    """For a read: the result's field, and its value."""
    secrets: tuple[str, ...] = ()
    """The arguments that went into a password field."""
    changed: bool = False
    window_id: int | None = None
    """The window that it named or switched to."""


class Transcript(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.steps: list[Step] = []
        self.lost = 0
        """Calls that came after it was full."""
        self._room = _BYTES

    def call_succeeded(self, call: Call, result: Model) -> None:
        if (replay := call.traits.replayed_as) == "never":
            return
        names = parameters(type(call.args))
        given = call.args.model_dump(mode="json", exclude_unset=True)
        step = Step(
            call.tool, replay, {names[key]: value for key, value in given.items()}, secrets=tuple(call.masked)
        )
        for ref, selector in _SELECTOR_OF_REF.items():
            if durable := call.durables.get(step.arguments.get(ref, 0)):
                if durable.selector:
                    del step.arguments[ref]
                    step.arguments = {selector: durable.selector, **step.arguments}
                if durable.window_id is not None:
                    step.arguments["window_id"] = durable.window_id
        step.window_id = vars(result)["window_id"] if replay == "switch" else step.arguments.get("window_id")
        if field := call.traits.expects:
            step.check = (field, getattr(result, field))
            if len(repr(step.check)) > _CHECKED_CHARACTERS:
                return
        step.changed = getattr(getattr(result, "effects", None), "changed", False)
        self._room -= len(repr(step))
        if self._room < 0:
            self.lost += 1
        else:
            self.steps.append(step)
