"""The processes that an app has started. A detached one is in no group of ours, and outlives it."""

import asyncio
import contextlib

import psutil

from electroscope.core.model import Model

_GRACE_SECONDS = 0.5
_KILL_SECONDS = 2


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
        self._processes = descendants(pid)

    async def survivors(self, *, end: bool) -> list[Survivor]:
        left = {one: process_name(one) for one in await outliving(self._processes, _GRACE_SECONDS)}
        still = await kill(list(left)) if end else left
        return [Survivor(pid=one.pid, name=name, ended=one not in still) for one, name in left.items()]


def descendants(pid: int | None) -> list[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        return psutil.Process(pid).children(recursive=True) if pid else []
    return []


def process_of(pid: int) -> list[psutil.Process]:
    """Empty if it has gone already."""
    with contextlib.suppress(psutil.Error):
        return [psutil.Process(pid)]
    return []


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


async def outliving(processes: list[psutil.Process], seconds: float) -> list[psutil.Process]:
    """Those that have not ended within that time."""
    deadline = asyncio.get_running_loop().time() + seconds
    while (processes := list(filter(is_alive, processes))) and asyncio.get_running_loop().time() < deadline:
        await asyncio.sleep(0.01)
    return processes


async def kill(processes: list[psutil.Process]) -> list[psutil.Process]:
    """Returns those that still run."""
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    return await outliving(processes, _KILL_SECONDS)


def process_name(process: psutil.Process) -> str:
    # On Windows psutil lets through the errors that it does not know.
    with contextlib.suppress(psutil.Error, OSError):
        return process.name()
    return "A process"
