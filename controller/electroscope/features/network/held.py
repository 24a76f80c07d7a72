"""Takes the bulk of large bodies out of main: once their transfers are over, or when someone asks."""

import asyncio
import contextlib
import json
from collections.abc import Iterator

from electroscope.app.app import App
from electroscope.core.errors import ToolError
from electroscope.features.network import protocol

_QUIET_MS = 500
_STEP_BYTES = 512 * 1024
_ASKED_BYTES = 4 * 1024 * 1024
_ASKED_STEPS = 12
"""Enough for all that main can hold, and an end for an app that keeps adding more."""
_ANSWER_SECONDS = 3


class HeldBodies:
    def __init__(self, app: App) -> None:
        self._app = app
        self._trickling: asyncio.Task[None] | None = None
        self._announced = self._taken = 0
        app.intake.on(protocol.BodiesHeld, self._held)

    async def take_all(self) -> None:
        """Unless main is stuck."""
        with contextlib.suppress(ToolError, TimeoutError):
            for _ in range(_ASKED_STEPS):
                if self._taken < self._announced:
                    await asyncio.wait_for(self._step(_ASKED_BYTES, 0), _ANSWER_SECONDS)

    def left_behind(self) -> Iterator[protocol.BodyPiece]:
        """What main still had when it exited."""
        file = self._app.process.held_bodies
        with contextlib.suppress(OSError, ValueError):
            lines = file.read_text(encoding="utf-8").splitlines()
            file.unlink()
            yield from map(json.loads, lines)

    def _held(self, _: protocol.BodiesHeld) -> None:
        self._announced += 1
        if not self._trickling or self._trickling.done():
            self._trickling = self._app.intake.spawn(self._trickle())

    async def _trickle(self) -> None:
        while self._taken < self._announced:
            await self._step(_STEP_BYTES, _QUIET_MS)

    async def _step(self, size: int, quiet_ms: int) -> None:
        announced = self._announced
        state = await self._app.main(protocol.take_held(size, quiet_ms))
        if state == "done":
            self._taken = max(self._taken, announced)
        elif state == "busy":
            await asyncio.sleep(quiet_ms / 1000)
