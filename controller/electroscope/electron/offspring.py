"""The processes that an app has started. A detached one is in no group of ours, and outlives it."""

import asyncio
import contextlib

import psutil

from electroscope.core.model import Model

_GRACE_SECONDS = 0.5


class Survivor(Model):
    pid: int
    name: str
    ended: bool
    """True if the app was killed, and so could not end it itself. An app that quits may mean to leave it."""

    def note(self) -> str:
        fate = "was ended with it" if self.ended else "still runs"
        return f"{self.name} (pid {self.pid}), which the last run started, {fate}."


class Offspring:
    def __init__(self, pid: int | None) -> None:
        """Takes note of them now: once the app has gone, nothing says that they were its."""
        self._processes: list[psutil.Process] = []
        with contextlib.suppress(psutil.Error):
            self._processes = psutil.Process(pid).children(recursive=True) if pid else []

    async def survivors(self, *, end: bool) -> list[Survivor]:
        left = await self._outliving()
        for process in left if end else ():
            with contextlib.suppress(psutil.Error):
                process.kill()
        still = await self._outliving() if end else left
        return [Survivor(pid=one.pid, name=name, ended=one not in still) for one, name in left.items()]

    async def _outliving(self) -> dict[psutil.Process, str]:
        """With their names. Those that are on their way out get a moment."""
        deadline = asyncio.get_running_loop().time() + _GRACE_SECONDS
        while True:
            left = {}
            for process in self._processes:
                with contextlib.suppress(psutil.Error):
                    if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                        left[process] = process.name()
            if not left or asyncio.get_running_loop().time() > deadline:
                return left
            await asyncio.sleep(0.01)
