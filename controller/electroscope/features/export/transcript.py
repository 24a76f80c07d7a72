"""The calls that another run would have to make to get where this one is, and what was read on the way."""

from dataclasses import dataclass
from typing import Any

from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.durable import durable_selector
from electroscope.app.element import Element
from electroscope.app.state import Part
from electroscope.core.model import Model
from electroscope.core.pythonic import parameters

_BYTES = 2_000_000
_CHECKED_CHARACTERS = 500

_WAITS = ("wait", "wait_for", "wait_for_selector")
_CHECKED_FIELDS = {
    "exists": "exists",
    "get_attribute": "value",
    "get_computed_style": "styles",
    "get_text": "text",
    "get_value": "value",
}
_LEFT_OUT = ("start_app", "attach_app", "stop_app", "batch", "export", "screenshot", "cleanup_screenshots")
_SELECTOR_OF_REF = {"ref": "selector", "to_ref": "to_selector"}


@dataclass
class Step:
    tool: str
    arguments: dict[str, Any]
    """By their Python names, with selectors in place of refs where there are any."""
    check: tuple[str, Any] | None = None
    """For a read: the result's field, and its value."""
    changed: bool = False
    window_id: int | None = None
    """The window that it named or switched to."""


class Transcript(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.steps: list[Step] = []
        self.lost = 0
        """Calls that came after it was full."""
        self._room = _BYTES

    def add(self, step: Step) -> None:
        self._room -= len(repr(step))
        if self._room < 0:
            self.lost += 1
        else:
            self.steps.append(step)


class Take:
    """One call on its way into the transcript. Made before the tool runs, so that it sees the elements."""

    def __init__(self, call: Call, *, read_only: bool) -> None:
        self._call = call
        repeated = not read_only or call.tool in _WAITS or call.tool in _CHECKED_FIELDS
        self._wanted = repeated and call.tool not in _LEFT_OUT
        self._window_id: int | None = None
        self._selectors: dict[int, str | None] = {}
        if self._wanted:
            call.on_element = self._name

    def keep(self, result: Model) -> None:
        """The call succeeded."""
        call = self._call
        if not self._wanted or not call.session.app:
            return
        names = parameters(type(call.args))
        given = call.args.model_dump(mode="json", exclude_unset=True)
        step = Step(call.tool, {names[key]: value for key, value in given.items()})
        for ref, selector in _SELECTOR_OF_REF.items():
            if durable := self._selectors.get(step.arguments.get(ref, 0)):
                rest = {key: value for key, value in step.arguments.items() if key != ref}
                step.arguments = {selector: durable, **rest}
        if self._window_id is not None:
            step.arguments["window_id"] = self._window_id
        switched = getattr(result, "window_id", None) if call.tool == "switch_window" else None
        step.window_id = switched or step.arguments.get("window_id")
        if field := _CHECKED_FIELDS.get(call.tool):
            step.check = (field, getattr(result, field))
            if len(repr(step.check)) > _CHECKED_CHARACTERS:
                return
        step.changed = getattr(getattr(result, "effects", None), "changed", False)
        call.app.part(Transcript).add(step)

    async def _name(self, element: Element) -> None:
        if element.ref is None:
            return
        # A ref knows its window, and a selector does not.
        if element.window is not self._call.app.windows.current():
            self._window_id = element.window.id
        self._selectors[element.ref] = await durable_selector(element)
