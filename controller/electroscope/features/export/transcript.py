"""The calls that another run would have to make to get where this one is, and what was seen on the way."""

from dataclasses import dataclass, field
from typing import Any

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.state import FeatureState
from electroscope.app.traits import Replay
from electroscope.core.model import Model
from electroscope.core.pythonic import parameters
from electroscope.core.records import IpcRecord, Record, RequestRecord
from electroscope.features.export.looking import only_looked

CHECKED_CHARACTERS = 500

_BYTES = 2_000_000
_SELECTOR_OF_REF = {"ref": "selector", "to_ref": "to_selector"}


@dataclass
class Step:
    tool: str
    replay: Replay
    arguments: dict[str, Any]
    """By their Python names, with selectors in place of refs where there are any."""
    check: tuple[str, Any] | None = None
    """For a read: the result's field, and its value."""
    outcome: tuple[str, Any] | None = None
    """The same for a call that cannot be repeated until it holds."""
    followed_by: list[Record] = field(default_factory=list)
    """An action's requests and IPC calls. Their answers are filled in as they come."""
    secrets: tuple[str, ...] = ()
    """The arguments that went into a password field."""
    changed: bool = False
    window_id: int | None = None
    """The window that it named or switched to."""
    sets_scene: bool = False
    """It does not work the app, but changes the world around it."""
    cursor: int = 0
    """The journal's, at the start of an action or the end of another call."""
    handed_out: int = -1
    """The highest cursor that the caller had been given by then."""
    spent_after: int | None = None
    """The number of steps after which nothing that it put in force held any more."""

    def follows(self, since: int) -> bool:
        return self.cursor > since or self.handed_out >= since


class Transcript(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.steps: list[Step] = []
        self.lost = 0
        """Calls that came after it was full."""
        self._room = _BYTES
        self._handed_out = -1
        self._cursor = app.journal.cursor
        self._lines: dict[FeatureState, list[str]] = {}
        self._in_force: dict[FeatureState, list[Step]] = {}

    def call_succeeded(self, call: Call, result: Model) -> None:
        if step := self._step(call, result):
            self._room -= len(repr(step))
            if self._room < 0:
                self.lost += 1
            else:
                self.steps.append(step)
        self._follow_scene(call, step if step and step.sets_scene else None)
        self._handed_out = max(self._handed_out, getattr(result, "cursor", -1))
        self._cursor = self.app.journal.cursor

    def _step(self, call: Call, result: Model) -> Step | None:
        replay = call.traits.replayed_as
        explains = "summary" in type(result).model_fields and not (call.is_action or call.traits.expects)
        if replay == "never" or (replay == "step" and (explains or only_looked(call.args))):
            return None
        names = parameters(type(call.args))
        given = call.args.model_dump(mode="json", exclude_unset=True)
        step = Step(call.tool, replay, {names[key]: value for key, value in given.items()})
        step.secrets, step.handed_out = tuple(call.masked), self._handed_out
        step.cursor = self.app.journal.cursor
        _replace_refs(step, call)
        step.window_id = vars(result)["window_id"] if replay == "switch" else step.arguments.get("window_id")
        if isinstance(call, ActionCall) and isinstance(result, ActionResult):
            self._note_effects(step, call, result)
        elif name := call.traits.expects:
            step.check = (name, getattr(result, name))
            return step if len(repr(step.check)) <= CHECKED_CHARACTERS else None
        elif replay == "step" and "js" not in given:
            if "value" in type(result).model_fields and self._has_called_main():
                step.outcome = ("value", vars(result)["value"])
            else:
                step.sets_scene = True
        return step

    def _note_effects(self, step: Step, call: ActionCall, result: ActionResult) -> None:
        if not (call.record and (effects := result.effects)):
            return
        step.cursor, step.changed = call.record.seq, effects.changed
        step.sets_scene = call.traits.answers_dialog and getattr(result, "installed", False)
        if verdict := getattr(getattr(result, "diagnosis", None), "verdict", None):
            step.outcome = ("diagnosis.verdict", verdict)
        requests = [row.id for row in effects.requests or ()]
        channels = [row.channel for row in effects.ipc or () if row.kind in ("invoke", "sendSync")]
        for record in (
            self.app.journal.read(["network", "ipc"], call.record.seq) if requests or channels else ()
        ):
            if isinstance(record, RequestRecord) and record.id in requests:
                step.followed_by.append(record)
            elif (
                isinstance(record, IpcRecord) and record.channel in channels and record.direction == "to_main"
            ):
                channels.remove(record.channel)
                step.followed_by.append(record)

    def _has_called_main(self) -> bool:
        self.app.intake.commit()
        return any(getattr(one, "injected", None) for one in self.app.journal.read(["ipc"], self._cursor))

    def _follow_scene(self, call: Call, step: Step | None) -> None:
        """Once a feature has nothing in force, the calls that set and cleared its rules are spent."""
        for state in self.app.states.values():
            lines = state.in_force()
            if step and _feature_of(state) == _feature_of(call.args) and lines != self._lines.get(state, []):
                self._in_force.setdefault(state, []).append(step)
            self._lines[state] = lines
            for spent in () if lines else self._in_force.pop(state, ()):
                spent.spent_after = len(self.steps)


def _feature_of(thing: object) -> str:
    return type(thing).__module__.rpartition(".")[0]


def _replace_refs(step: Step, call: Call) -> None:
    for ref, selector in _SELECTOR_OF_REF.items():
        if durable := call.durables.get(step.arguments.get(ref, 0)):
            if durable.selector:
                del step.arguments[ref]
                step.arguments = {selector: durable.selector, **step.arguments}
            if durable.window_id is not None:
                step.arguments["window_id"] = durable.window_id
