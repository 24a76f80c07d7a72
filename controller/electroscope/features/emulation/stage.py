"""An app's scene, across its restarts."""

import asyncio
import contextlib
import json
from typing import TypeVar

from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.intake import now
from electroscope.app.protocol import PageLoading
from electroscope.app.state import FeatureState
from electroscope.core.model import Model
from electroscope.core.wire import LinkRequest
from electroscope.electron.link import Link, LinkClosed
from electroscope.features.emulation.protocol import (
    Scene,
    Staged,
    advance_timers,
    blur_pages,
    set_away,
    set_scene,
)
from electroscope.features.emulation.times import shown

_R = TypeVar("_R")
_ANSWER_SECONDS = 3
_ADVANCE_SECONDS = 8
"""Node's timers are looked up in the heap."""


class Stage(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scene = Scene()
        self.knows_all_timers = False
        """Whether the clock has been ours since the app's first line."""
        self.lock = asyncio.Lock()
        app.intake.on(PageLoading, lambda _: self._stay_away())

    def before_launch(self) -> None:
        self.app.process.stand("emulation", self.scene.to_json())

    def utility_connected(self, link: Link) -> None:
        self.app.intake.spawn(link.call(set_scene(self.scene)))

    async def connected(self) -> None:
        self.knows_all_timers = self.scene.clock_offset is not None
        if self.scene != Scene():
            await self.set(self.scene)

    def in_force(self) -> list[str]:
        # Asked after every call.
        if all(value is None for value in vars(self.scene).values()):
            return []
        settings = self.scene.to_json() | ({"clock": self.clock} if self.clock else {})
        settings.pop("clockOffset", None)
        return [f"emulate {name}: {json.dumps(value).strip(chr(34))}" for name, value in settings.items()]

    def call_succeeded(self, call: Call, result: Model) -> None:
        if call.is_action:
            self._stay_away()

    def _stay_away(self) -> None:
        """A page takes the focus when it loads, and when it gets input."""
        if self.scene.focused is False and self.app.has_agent:
            self.app.intake.spawn(self.app.main(blur_pages()))

    @property
    def clock(self) -> str | None:
        offset = self.scene.clock_offset
        return None if offset is None else shown(now() + offset, self.scene.timezone)

    async def set(self, scene: Scene) -> tuple[Staged | None, Staged | None]:
        """The answers of main and of the supervisor."""
        self.scene = scene
        self.knows_all_timers &= scene.clock_offset is not None
        self.before_launch()
        await self.app.relay(set_away(scene.focused is False))
        links = (self.app.process.main, *self.app.process.utilities.connected())
        in_main, *_ = await asyncio.gather(*(_tell(link, set_scene(scene)) for link in links))
        if in_main and in_main.real_zone:
            scene = scene.model_copy(update={"timezone": in_main.real_zone})
        return in_main, await _tell(self.app.process.relay, set_scene(scene))

    async def advance(self, ms: int) -> tuple[int, bool]:
        """How many timers have fired, and whether a process has yet to answer."""
        process = self.app.process
        links = [process.main, process.relay, *process.utilities.connected()]
        counts = await asyncio.gather(*(_tell(link, advance_timers(ms), _ADVANCE_SECONDS) for link in links))
        late = any(count is None and link.connected for count, link in zip(counts, links, strict=True))
        return sum(filter(None, counts)), late


async def _tell(link: Link, request: LinkRequest[_R], seconds: float = _ANSWER_SECONDS) -> _R | None:
    """A process that is busy gives no answer, and takes the request when it is free."""
    with contextlib.suppress(TimeoutError, LinkClosed):
        if link.connected:
            return await asyncio.wait_for(link.call(request), seconds)
    return None
