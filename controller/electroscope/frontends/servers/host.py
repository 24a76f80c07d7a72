"""Runs front ends over one dispatcher, and cleans up however the process is told to end."""

import asyncio
import contextlib
import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, NoReturn

from electroscope.electron.driver import Driver

if TYPE_CHECKING:
    from electroscope.dispatch.dispatcher import Dispatcher

FrontEnd = Callable[["Dispatcher"], Coroutine[Any, Any, None]]


def host(*front_ends: FrontEnd) -> NoReturn:
    """Serve until a front end returns or a signal comes. The front ends are then cancelled."""
    asyncio.run(_host(front_ends))
    raise AssertionError


def _collect_from_now() -> None:
    gc.freeze()
    # A flood makes objects by the hundred thousand, and hardly a cycle among them.
    gc.set_threshold(20_000)
    gc.enable()


async def _host(front_ends: tuple[FrontEnd, ...]) -> None:
    loop = asyncio.get_running_loop()
    signalled = asyncio.Event()
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(signalled.set))
    # Playwright's driver starts while the tools are imported. The pause lets its process be spawned.
    driver = Driver()
    driver.warm()
    await asyncio.sleep(0.01)
    from electroscope.dispatch.dispatcher import Dispatcher
    from electroscope.features import FEATURES

    dispatcher = Dispatcher(FEATURES, driver)
    tasks = [asyncio.create_task(work) for work in (signalled.wait(), *(f(dispatcher) for f in front_ends))]
    # After each front end's first step, which may import more.
    loop.call_soon(_collect_from_now)
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    failures = [error for task in done if (error := task.exception())]
    for task in tasks:
        task.cancel()
    await asyncio.gather(dispatcher.close(), asyncio.wait(tasks, timeout=0.5), return_exceptions=True)
    for error in failures:
        traceback.print_exception(error)
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    # A thread may still be blocked reading stdin, and a normal exit would wait for it.
    os._exit(1 if failures else 0)
