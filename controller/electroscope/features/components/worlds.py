"""Reaches React where it runs in a preload's isolated world."""

import functools

from playwright.async_api import Frame

from electroscope.app.devtools import devtools_for
from electroscope.electron.scripts import INJECT, _bundle


@functools.cache
def _script() -> str:
    return _bundle([INJECT / "page" / "components" / "preload.cjs"], "return require(0).start()")


async def reach_preload(frame: Frame) -> bool:
    """Has a preload's world answer the page agent, if React runs there. Returns whether it does."""
    async with devtools_for(frame) as devtools:
        answers = [
            await devtools.send("Runtime.evaluate", {"expression": _script(), **context})
            for context in await devtools.isolated_contexts()
        ]
    return any(answer["result"].get("value") is True for answer in answers)
