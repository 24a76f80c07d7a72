"""Runs front ends over one dispatcher, and cleans up however the process is told to end."""

import asyncio
import contextlib
import os
import signal
import sys
import traceback
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

from electroscope.frontends.servers.backend import Backend, collect_from_now

FrontEnd = Callable[[Backend], Coroutine[Any, Any, None]]


def host(*front_ends: FrontEnd) -> NoReturn:
    """Serve until a front end returns or a signal comes. The front ends are then cancelled."""
    asyncio.run(_host(front_ends))
    raise AssertionError


async def _host(front_ends: tuple[FrontEnd, ...]) -> None:
    loop = asyncio.get_running_loop()
    signalled = asyncio.Event()
    for name in ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(signalled.set))
    backend = Backend()
    tasks = [asyncio.create_task(work) for work in (signalled.wait(), *(f(backend) for f in front_ends))]
    collect_from_now()
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    failures = [error for task in done if (error := task.exception())]
    for task in tasks:
        task.cancel()
    await asyncio.gather(backend.close(), asyncio.wait(tasks, timeout=0.5), return_exceptions=True)
    for error in failures:
        traceback.print_exception(error)
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    # A thread may still be blocked reading stdin, and a normal exit would wait for it.
    os._exit(1 if failures else 0)
