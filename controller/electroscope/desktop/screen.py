"""The real screen, pointer and keyboard, for the length of one call, or of many that only look."""

import asyncio
import contextlib
import functools
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from electroscope.core.errors import ToolError
from electroscope.core.geometry import Spot, between
from electroscope.desktop.backend import Backend, Button, NativeWindow

if TYPE_CHECKING:
    from PIL.Image import Image

_T = TypeVar("_T")

# A window manager begins a move only after it has seen the press and grabbed the pointer.
_GRAB_SECONDS = 0.08
_CLOSE_SECONDS = 3


def _connect(env: Mapping[str, str]) -> Backend:
    if sys.platform != "linux":
        from electroscope.desktop.portable import Portable

        return Portable()
    if name := env.get("DISPLAY"):
        from electroscope.desktop.x11 import X11

        return X11(name, env.get("XAUTHORITY"))
    if env.get("WAYLAND_DISPLAY"):
        error = "Wayland lets no program read the screen or send real input."
        hint = "Use background delivery and cua_get_window_state, or run under X11."
        raise ToolError("ERROR", "unsupported_platform", error, hint)
    hint = "Give the server DISPLAY and XAUTHORITY, or call cua_launch_app, which makes a private display."
    raise ToolError("ERROR", "no_display", "There is no display.", hint)


def _press(button: Button, again: bool, backend: Backend, down: bool) -> None:
    backend.button(button, down, again)


class Screen:
    """Connects on first use. One thread makes every call, so a release is never sent before its press."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self.env = env
        self._backend: Backend | None = None
        self._thread = ThreadPoolExecutor(1)

    async def close(self) -> None:
        closing = self._thread.submit(lambda: self._backend.close() if self._backend else None)
        self._thread.shutdown(wait=False)
        await asyncio.wait([asyncio.wrap_future(closing)], timeout=_CLOSE_SECONDS)

    async def size(self) -> tuple[int, int, float]:
        return await self._do(lambda backend: backend.size())

    async def windows(self) -> list[NativeWindow]:
        """From the back to the front; none where there is no display to ask."""
        try:
            return await self._do(lambda backend: backend.windows())
        except ToolError:
            return []

    async def check(self) -> None:
        """Let go of a display that has closed since the last call."""

        def run() -> None:
            if self._backend and not self._backend.is_open():
                self._backend = None

        await asyncio.wrap_future(self._thread.submit(run))

    async def is_wayland(self) -> bool:
        """Whether the user sees windows that we cannot list, picture or send real input to."""
        if sys.platform == "linux" and not self.env.get("DISPLAY"):
            return bool(self.env.get("WAYLAND_DISPLAY"))
        try:
            return await self._do(lambda backend: backend.is_partial())
        except ToolError:
            return bool(self.env.get("WAYLAND_DISPLAY"))

    async def tree_bus(self) -> str | None:
        try:
            return await self._do(lambda backend: backend.tree_bus())
        except ToolError:
            return None

    async def grab(self, window: NativeWindow | None = None) -> "Image":
        return await self._do(lambda backend: backend.grab(window))

    async def activate(self, window_id: int) -> None:
        await self._do(lambda backend: backend.activate(window_id))

    async def move(self, spot: Spot) -> None:
        await self._do(lambda backend: backend.move(*spot))

    async def click(self, spot: Spot, button: Button, count: int, modifiers: Sequence[str]) -> None:
        await self.move(spot)
        async with self._keys(modifiers):
            for press in range(count):
                async with self._held(functools.partial(_press, button, press > 0)):
                    pass

    async def drag(
        self, start: Spot, end: Spot, steps: int, seconds: float, button: Button, modifiers: Sequence[str]
    ) -> None:
        await self.move(start)
        async with self._keys(modifiers), self._held(lambda backend, down: backend.button(button, down)):
            await asyncio.sleep(_GRAB_SECONDS)
            for spot in between(start, end, steps):
                await self.move(spot)
                await asyncio.sleep(seconds / steps)
            await asyncio.sleep(_GRAB_SECONDS)

    async def scroll(self, spot: Spot, dx: int, dy: int) -> None:
        await self.move(spot)
        await self._do(lambda backend: backend.wheel(dx, dy))

    async def press(self, keys: Sequence[str]) -> None:
        """Down in order, and up in reverse."""
        async with self._keys(keys):
            pass

    async def type(self, text: str, delay_seconds: float) -> None:
        for at, character in enumerate(text, 1):
            async with self._keys([character], ahead=text[at:]):
                pass
            await asyncio.sleep(delay_seconds)

    @contextlib.asynccontextmanager
    async def _keys(self, keys: Sequence[str], ahead: Sequence[str] = ()) -> AsyncIterator[None]:
        if not keys:
            yield
            return
        async with self._held(lambda backend, down: backend.key(keys[0], down, ahead)), self._keys(keys[1:]):
            yield

    @contextlib.asynccontextmanager
    async def _held(self, send: Callable[[Backend, bool], None]) -> AsyncIterator[None]:
        try:
            await self._do(lambda backend: send(backend, True))
            yield
        finally:
            await asyncio.shield(self._do(lambda backend: send(backend, False)))

    def _do(self, work: Callable[[Backend], _T]) -> "asyncio.Future[_T]":
        def run() -> _T:
            self._backend = self._backend or _connect(self.env)
            return work(self._backend)

        return asyncio.wrap_future(self._thread.submit(run))
