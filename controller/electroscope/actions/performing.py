"""Runs an action: on the record, and with its effects."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import Any

from electroscope.actions.effects import ActionResult, Effects
from electroscope.actions.tracker import EffectTracker
from electroscope.app.call import Call
from electroscope.app.deadline import guarded
from electroscope.app.element import Aiming, Element
from electroscope.app.intake import now
from electroscope.app.modal import await_unblocked, blocker_of
from electroscope.app.protocol import aim_at
from electroscope.app.state import FeatureState
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.records import ActionRecord

_ENDINGS = ("dialog_open", "window_closed", "app_exited", "app_restarted")
_JUDGING_SECONDS = 10
_USER_INPUT = ("press", "hover", "keys", "scroll")


class ActionObserver(FeatureState):
    """A feature's state that hears of each action, whether it succeeds or not."""

    async def before_action(self) -> None:
        """The action waits for this, and its own time begins afterwards."""

    def after_action(self, record: ActionRecord, result: ActionResult | None) -> None: ...


class ActionCall(Call):
    """The call of a tool whose result is an `ActionResult`. The dispatcher holds the input lock for it."""

    is_action = True
    so_far: ActionResult | None = None
    """The result if a dialog, a closed window or an exit cuts the action short now."""
    judge: Callable[[], Awaitable[None]] | None = None
    """Completes the result once that has its `effects`, also for an action that was cut short."""
    tracker: EffectTracker | None = None
    target: str | None = None
    """What the action hit. `element` fills it in, and it ends up in the result and the record."""
    matches: int | None = None
    record: ActionRecord | None = None
    aiming: Aiming | None = None
    _just_free: Window | None = None

    async def track(self) -> None:
        """Put the action on the record. What the app does from here on may be its effect."""
        self.tracker = EffectTracker(self)
        self.record = ActionRecord(t=now(), tool=self.tool, args=self._recorded_args())
        self.app.intake.add(self.record)
        await asyncio.gather(self.tracker.begin(), self._look_ahead())

    @property
    def _acts_as_user(self) -> bool:
        return self.traits.input in _USER_INPUT or hasattr(self.args, "selector")

    async def _look_ahead(self) -> None:
        """In the same round trip, ask main what `window` is about to ask of the current window."""
        if self._acts_as_user and not self.used_window and (window := self.app.windows.current()):
            with contextlib.suppress(ToolError):
                self._just_free = None if await blocker_of(self.app, window) else window

    async def window(self, window_id: int | None = None, *, usable: bool = True) -> Window:
        # The answer is too old after any wait: for a reload, or for a script to end.
        known, self._just_free = self._just_free, None
        is_fresh = known is not None and not (known.crashed or known.overdue)
        window = await super().window(window_id, usable=usable)
        if usable and self._acts_as_user and not (is_fresh and window is known):
            # Typing has a deadline that grows with its text.
            ms = min(self.remaining_ms, getattr(self.args, "timeout_ms", self.remaining_ms))
            await await_unblocked(self.app, window, ms / 1000)
        return window

    async def element(
        self, selector: str | None = None, ref: int | None = None, *, must_live: bool = True
    ) -> Element:
        element = await super().element(selector, ref, must_live=must_live)
        # Not a second element, such as the end of a drag.
        own = (getattr(self.args, "selector", selector), None), (None, getattr(self.args, "ref", ref))
        if (selector, ref) in (*own, (None, None)):
            await self._aim(element)
        return element

    async def _aim(self, element: Element) -> None:
        if self.tracker:
            await self.tracker.catch_up()
        if found := await element.aim(self.aiming or aim_at):
            self.target = found.name
            self.matches = found.matches if found.matches != 1 else None

    async def awaited_element(self, selector: str | None = None) -> Element:
        element = await super().awaited_element(selector)
        if not element.target:
            await self._aim(element)
        if self.tracker:
            await self.tracker.catch_up()
        return element

    async def settle_early(self) -> Effects:
        """Wait for what the action has set off so far. Work that outlasts this is not waited for again."""
        assert self.tracker
        await self.tracker.settle()
        effects = self.tracker.effects()
        self.tracker.waits = not effects.pending
        return effects

    async def perform(self, act: Callable[[], Awaitable[ActionResult]], result_type: Any) -> ActionResult:
        states = self.session.app.states.values() if self.session.app else ()
        observers = [state for state in states if isinstance(state, ActionObserver)]
        began, result = time.monotonic(), None
        for observer in observers:
            await observer.before_action()
        self.deadline += time.monotonic() - began
        try:
            result = await self._with_effects(act, result_type)
            if self.judge:
                await asyncio.wait_for(self.judge(), _JUDGING_SECONDS)
            return result
        except TimeoutError:
            error = f"{self.tool} was sent, but the display or the app does not say what came of it."
            raise ToolError(
                "TIMEOUT", "timeout", error, "Look at the window before you call again."
            ) from None
        finally:
            if record := self.record:
                record.args = self._recorded_args()
                record.selector = next((one.selector for one in self.durables.values() if one.selector), None)
                record.window_id = self.used_window.id if self.used_window else None
                record.duration_ms = round(now() - record.t, 1)
                for observer in observers:
                    observer.after_action(record, result)

    async def _with_effects(
        self, act: Callable[[], Awaitable[ActionResult]], result_type: Any
    ) -> ActionResult:
        async def work() -> None:
            if not self.traits.tracks_late:
                await self.track()
            self.so_far = await act()
            if self.tracker:
                await self.tracker.settle()

        try:
            try:
                await guarded(self, work())
            except ToolError as error:
                # A click that was still waiting for its element has not caused what cut it short.
                if not (self.tracker and self.tracker.acted and self._is_ending(error)):
                    if self.record:
                        self.record.error = error.error
                    raise
                await self.tracker.wind_up(error)
            result: ActionResult = self.so_far or result_type.model_construct()
            result.target, result.matches = result.target or self.target, self.matches
            if self.tracker and self.record:
                self.record.target = result.target
                effects = self.tracker.effects()
                effects.changed |= bool(result.effects and result.effects.changed)
                result.effects, self.record.changed = effects, effects.changed
            return result
        finally:
            if self.tracker:
                self.tracker.end()

    def _recorded_args(self) -> dict[str, Any]:
        """Subscribers get the record before the tool knows whether its text is a password."""
        return self.args.model_dump(mode="json", exclude_unset=True) | self.masked

    def _is_ending(self, error: ToolError) -> bool:
        """Whether the action was cut short by something that an app does on purpose."""
        return error.reason in _ENDINGS and self.interrupted.done() and not error.details.get("signal")
