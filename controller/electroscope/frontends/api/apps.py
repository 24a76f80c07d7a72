"""A running app, for async code and for blocking code. The blocking one drives the async one."""

import asyncio
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from playwright.async_api import Page

from electroscope.app.call import Call
from electroscope.app.deadline import guarded
from electroscope.app.traits import Traits
from electroscope.core.errors import ToolError
from electroscope.dispatch.arguments import WindowArgs
from electroscope.dispatch.dispatcher import Dispatcher, Reply
from electroscope.features import FEATURES
from electroscope.features.dialogs.sharing import SharedPages
from electroscope.features.lifecycle.tools import Started
from electroscope.frontends.api.methods import AsyncMethods, Methods, on_the_wire

_T = TypeVar("_T")


def _closed() -> ToolError:
    return ToolError("NOT_RUNNING", "closed", "The app's `with` block has ended.", "Launch it again.")


class AsyncApp(AsyncMethods):
    """What `async with launch(…)` gives. A failed call raises ToolError."""

    started: Started
    """The result of the latest start or restart."""

    def __init__(self) -> None:
        self.dispatcher = Dispatcher(FEATURES)
        self._open = True

    async def call(self, tool: str, /, **keywords: Any) -> Reply:
        """Any tool by its name. The reply has the typed `result`, its JSON `data`, and inline `pictures`."""
        __tracebackhide__ = True
        if not self._open:
            raise _closed()
        reply = await self.dispatcher.call(tool, on_the_wire(tool, keywords), cap=False)
        if error := reply.error:
            # A new one: the original's traceback is ours and not the caller's, and it may be raised again.
            raise ToolError(error.code, error.reason, error.error, error.hint, **error.details)
        if isinstance(reply.result, Started):
            self.started = reply.result
        return reply

    async def page(self, window_id: int | None = None, *, timeout_ms: int = 10_000) -> Page:
        """Playwright's page of a window, by default the current one. Ask again after a restart or crash."""
        session = self.dispatcher.session
        args = WindowArgs.model_construct(window_id=window_id, timeout_ms=timeout_ms)
        call = Call(session, "page", Traits(), args, self.dispatcher.call)
        if call.app.ended:
            raise call.app.ended

        async def hand_out() -> Page:
            window = await call.window()
            await call.app.state(SharedPages).share()
            return await window.page()

        async with call.cleanup:
            return await guarded(call, hand_out())

    async def wait_for_window(self, window_id: int, *, timeout_ms: int = 10_000) -> None:
        """Wait until a window has opened and has its document. Ids count up from 1 in each run of the app."""
        __tracebackhide__ = True
        if not (app := self.dispatcher.session.app):
            raise _closed()

        def there() -> object:
            window = app.windows.open.get(window_id)
            return app.ended or (window and window.stage)

        if not await app.intake.until(there, timeout_ms / 1000):
            hint = f"Open now: {sorted(app.windows.open)}. Raise timeout_ms if it only takes longer."
            raise ToolError(
                "TIMEOUT", "no_window", f"Window {window_id} did not load in {timeout_ms} ms.", hint
            )
        if app.ended:
            raise app.ended

    async def close(self) -> None:
        """Stop the app, and Playwright. Leaving the `with` block does this."""
        self._open = False
        await asyncio.shield(self.dispatcher.close())


class App(Methods):
    """What `with launch(…)` gives. A failed call raises ToolError. Any thread may call it."""

    def __init__(self) -> None:
        self._core = AsyncApp()
        self.dispatcher = self._core.dispatcher
        # A loop on a thread of its own keeps capturing between calls, and works under a caller's loop too.
        self._loop = asyncio.new_event_loop()
        self._ending = asyncio.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._keep, name="electroscope", daemon=True)
        self._thread.start()

    @property
    def started(self) -> Started:
        """The result of the latest start or restart."""
        return self._core.started

    def call(self, tool: str, /, **keywords: Any) -> Reply:
        """Any tool by its name. The reply has the typed `result`, its JSON `data`, and inline `pictures`."""
        __tracebackhide__ = True
        return self._wait_for(self._core.call(tool, **keywords))

    def wait_for_window(self, window_id: int, *, timeout_ms: int = 10_000) -> None:
        """Wait until a window has opened and has its document. Ids count up from 1 in each run of the app."""
        __tracebackhide__ = True
        self._wait_for(self._core.wait_for_window(window_id, timeout_ms=timeout_ms))

    def close(self) -> None:
        """Stop the app, and Playwright. Leaving the `with` block does this."""
        if not self._closed:
            self._closed = True
            self._loop.call_soon_threadsafe(self._ending.set)
        self._thread.join()

    def _keep(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._ending.wait())
            runner.run(self._core.close())

    def _wait_for(self, work: Coroutine[Any, Any, _T]) -> _T:
        __tracebackhide__ = True
        if self._closed:
            work.close()
            raise _closed()
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            if isinstance(error := future.exception(), ToolError):
                raise error.with_traceback(None)
            return future.result()
        finally:
            # After Ctrl+C or a test's timeout, the call must not go on unseen.
            future.cancel()
