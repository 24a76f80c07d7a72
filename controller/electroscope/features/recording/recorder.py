"""Keeps the frame after each action, and films while `record` runs."""

import asyncio

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionObserver
from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.intake import now
from electroscope.core.model import Model
from electroscope.core.records import ActionRecord
from electroscope.features.recording.reel import Reel
from electroscope.features.recording.scenes import Scene, weight
from electroscope.features.recording.viewfinder import Viewfinder

_PAINT_SECONDS = 0.06
"""An action is over when its changes are made, which is a frame or two before they are drawn."""
_TRANSITION_SECONDS = 0.6
_FRAME_SECONDS = 2.5
_HOLD_SECONDS = 1
_STILL_BYTES = 24_000_000


class Recorder(ActionObserver):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.stills: dict[int, Scene] = {}
        """By the `seq` of the action before. The oldest give way."""
        self.reel: Reel | None = None
        self._viewfinder = Viewfinder(app)
        self._filming: asyncio.Task[None] | None = None
        self._still: asyncio.Task[None] | None = None
        self._retake: asyncio.Task[None] | None = None
        self._bytes = 0

    def in_force(self) -> list[str]:
        return ["record"] if self.reel else []

    async def start(self) -> None:
        reel = self.reel = Reel(now())
        self._filming = self.app.intake.spawn(self._film(reel))
        await self.scene()

    async def stop(self, reel: Reel) -> None:
        if self._filming:
            self._filming.cancel()
            self._filming = None
            await self.finish_still()
            await asyncio.sleep(_PAINT_SECONDS)
            await self.scene()
            reel.ended = now()

    async def scene(self, *, after_action: bool = False) -> Scene | None:
        """What the app shows now, which also goes into the film."""
        scene = await self._viewfinder.scene(_FRAME_SECONDS, fresh=True)
        if self.reel and not self.reel.ended and scene is not None:
            self.reel.add(now(), scene, after_action=after_action)
        return scene

    async def finish_still(self) -> None:
        if self._still:
            await asyncio.wait([self._still], timeout=_HOLD_SECONDS)

    async def before_action(self) -> None:
        # Only a recording is worth an action's time. Else a frame is taken where the caller leaves a pause.
        if self._filming:
            await self.finish_still()
        for task in filter(None, (self._still, self._retake)):
            task.cancel()

    def after_action(self, record: ActionRecord, result: ActionResult | None) -> None:
        if self._filming and self.reel:
            self.reel.actions.append(record)
        self._still = self.app.intake.spawn(self._keep_still(record, _PAINT_SECONDS))
        self._retake = self.app.intake.spawn(self._keep_still(record, _TRANSITION_SECONDS))

    def call_succeeded(self, call: Call, result: Model) -> None:
        if self._retake and not (call.is_action or call.traits.read_only):
            self._retake.cancel()

    async def _keep_still(self, record: ActionRecord, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if scene := await self.scene(after_action=True):
            self._bytes += weight(scene) - weight(self.stills.get(record.seq, ()))
            self.stills[record.seq] = scene
            while self._bytes > _STILL_BYTES:
                self._bytes -= weight(self.stills.pop(next(iter(self.stills))))

    async def _film(self, reel: Reel) -> None:
        while True:
            began = now()
            scene = await self._viewfinder.scene(reel.seconds_apart, fresh=False)
            if scene is not None:
                reel.add(now(), scene)
            # However slow frames are, the app has the machine to itself for as long again.
            took = (now() - began) / 1000
            await asyncio.sleep(max(reel.seconds_apart - took, took))
