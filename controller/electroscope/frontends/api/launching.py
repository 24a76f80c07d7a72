"""`launch` and `attach`: an app for the length of a `with` or `async with` block."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from electroscope.frontends.api.apps import App, AsyncApp

if TYPE_CHECKING:
    from electroscope.frontends.api.methods import AttachOptions, StartOptions


class Launch:
    """Nothing starts until it is entered."""

    _blocking: App
    _awaitable: AsyncApp

    def __init__(self, tool: str, keywords: Mapping[str, Any]) -> None:
        self._tool = tool
        self._keywords = keywords

    def __enter__(self) -> App:
        __tracebackhide__ = True
        app = self._blocking = App()
        try:
            app.call(self._tool, **self._keywords)
        except BaseException:
            app.close()
            raise
        return app

    def __exit__(self, *_: object) -> None:
        self._blocking.close()

    async def __aenter__(self) -> AsyncApp:
        __tracebackhide__ = True
        app = self._awaitable = AsyncApp()
        try:
            await app.call(self._tool, **self._keywords)
        except BaseException:
            await app.close()
            raise
        return app

    async def __aexit__(self, *_: object) -> None:
        await self._awaitable.close()


def launch(main: str | os.PathLike[str] | None = None, **options: Unpack[StartOptions]) -> Launch:
    """Run an app: a main script or app folder, or else `executable_path` (packaged) or `command` (dev).

    The options are those of `start_app`. Use it with `with` or with `async with`.
    """
    return Launch("start_app", {"main": main, **options})


def attach(cdp_url: str, **options: Unpack[AttachOptions]) -> Launch:
    """Join an app that runs with a debugging port, and leave it running afterwards. See `attach_app`."""
    return Launch("attach_app", {"cdp_url": cdp_url, **options})
