"""What calls came to, for the report. The journal has only that an action was sent."""

from collections import deque
from typing import Any, NamedTuple

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionObserver
from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.intake import now
from electroscope.core.cap import shrink
from electroscope.core.model import Model
from electroscope.core.records import ActionRecord
from electroscope.features.export.looking import only_looked

_KEPT = 1000
_ARGUMENT_BYTES = 4000


class Note(NamedTuple):
    """A call that is no action, but changed something or explained something."""

    t: float
    cursor: int
    tool: str
    args: dict[str, Any]
    masked_args: dict[str, Any]
    explanation: Model | None


class Notebook(ActionObserver):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.results: deque[tuple[int, ActionResult]] = deque(maxlen=_KEPT)
        """Each with its action's `seq`."""
        self.notes: deque[Note] = deque(maxlen=_KEPT)

    def after_action(self, record: ActionRecord, result: ActionResult | None) -> None:
        if result:
            self.results.append((record.seq, result))

    def call_succeeded(self, call: Call, result: Model) -> None:
        if call.is_action:
            return
        fields = type(result).model_fields
        # What is read from the journal is in the report anyway.
        explains = "cursor" not in fields and any(
            getattr(result, name, None) for name in ("summary", "findings")
        )
        changes = call.traits.replayed_as in ("step", "switch", "restart") and not call.traits.read_only
        if explains or (changes and not only_looked(call.args)):
            args = call.args.model_dump(mode="json", exclude_unset=True) | call.masked
            # The steps that it ran have records of their own, with their secrets hidden.
            args.pop("steps", None)
            # Masked before it is cut: the door would not know half of a secret.
            plain, masked = (shrink(one, _ARGUMENT_BYTES) for one in (args, call.session.door.value(args)))
            self.notes.append(
                Note(now(), self.app.journal.cursor, call.tool, plain, masked, result if explains else None)
            )
