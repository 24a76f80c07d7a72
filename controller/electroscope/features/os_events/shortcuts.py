"""The app's global shortcuts, which no key that is sent to a page can reach."""

from electroscope.actions.effects import ActionResult
from electroscope.app.app import App
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.core.model import Model
from electroscope.features.input.chords import signature
from electroscope.features.os_events.protocol import ShortcutsChanged


class Shortcuts(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._of: tuple[object, ShortcutsChanged] | None = None
        app.intake.on(ShortcutsChanged, lambda event: setattr(self, "_of", (app.process, event)))

    @property
    def known(self) -> ShortcutsChanged:
        if self._of and self._of[0] is self.app.process:
            return self._of[1]
        return ShortcutsChanged(t=0, registered=[], refused=[])

    def call_succeeded(self, call: Call, result: Model) -> None:
        key = getattr(call.args, "key", None) if call.traits.input == "keys" else None
        effects = result.effects if isinstance(result, ActionResult) else None
        if key and effects and (shortcut := among(self.known["registered"], key)):
            hint = f"{shortcut} is a global shortcut, which a key in a page does not fire. Use os_event."
            effects.hint = join_hints(effects.hint, hint)


def among(accelerators: list[str], chord: str) -> str | None:
    """The one that is these keys, however either is written."""
    return next((one for one in accelerators if _keys(one) == _keys(chord)), None)


def _keys(chord: str) -> object:
    try:
        return signature(chord.replace(" ", ""))
    except ToolError:
        return chord.lower()
