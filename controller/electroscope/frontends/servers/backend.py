"""The dispatcher behind a server's front ends. It is loaded once the server has introduced itself."""

import asyncio
import gc
import importlib
from typing import TYPE_CHECKING

from electroscope.core.errors import ToolError

if TYPE_CHECKING:
    from electroscope.dispatch.dispatcher import Dispatcher


def collect_from_now() -> None:
    """Imports make no garbage worth the search for it, so the collector is off while they run."""
    gc.freeze()
    # A flood makes objects by the hundred thousand, and hardly a cycle among them.
    gc.set_threshold(20_000)
    gc.enable()


class Backend:
    def __init__(self) -> None:
        self._loading: asyncio.Task[Dispatcher] | None = None

    def load(self) -> "asyncio.Task[Dispatcher]":
        self._loading = self._loading or asyncio.create_task(_load())
        return self._loading

    async def dispatcher(self) -> "Dispatcher":
        try:
            return await asyncio.shield(self.load())
        except ImportError as error:
            message = f"The server cannot import what it needs: {error}"
            hint = "Reinstall electroscope in a new environment, and start the server again."
            raise ToolError("ERROR", "broken_install", message, hint) from error

    async def close(self) -> None:
        if self._loading:
            await (await self._loading).close()


async def _load() -> "Dispatcher":
    """Imports run in a thread, while the loop answers the host and starts what the first app needs."""
    gc.disable()
    await asyncio.to_thread(importlib.import_module, "electroscope.electron.ground")
    from electroscope.electron.ground import Grounds

    grounds = Grounds()
    grounds.keeps_ready = True
    grounds.prepare()
    await asyncio.to_thread(importlib.import_module, "electroscope.features")
    from electroscope.core.records import Record
    from electroscope.dispatch.dispatcher import Dispatcher
    from electroscope.features import FEATURES, TOOLS

    # pydantic would build each on first use, which is in the middle of a start.
    for model in (TOOLS["start_app"].args, TOOLS["start_app"].result, *Record.__subclasses__()):
        model.model_rebuild()
    collect_from_now()
    return Dispatcher(FEATURES, grounds)
