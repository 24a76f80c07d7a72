"""One page of the app: a window, a view or a webview."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

from playwright.async_api import Error, Frame, Page

from electroscope.app import protocol
from electroscope.core.errors import Code, ToolError
from electroscope.core.paths import WINDOWS
from electroscope.core.text import loads
from electroscope.core.wire import PageRequest
from electroscope.electron.process import Process
from electroscope.electron.protocol import cdp
from electroscope.electron.scripts import AGENT, page_script

_R = TypeVar("_R")
_NAVIGATING = (
    "context was destroyed",
    "navigated or closed",
    "Cannot find default execution",
    "was collected",
)


def navigated_away(error: Exception) -> bool:
    return any(phrase in str(error) for phrase in _NAVIGATING)


async def answers(question: Awaitable[object], seconds: float) -> bool:
    """Whether any answer comes in time, a refusal included."""
    with contextlib.suppress(ToolError):
        try:
            await asyncio.wait_for(question, seconds)
        except TimeoutError:
            return False
    return True


NO_FRAMES, _WITH_FRAMES = (
    ("is hidden, and on Windows this Electron then draws no frames", "Electron 28 or newer")
    if WINDOWS
    else ("is hidden, and under Wayland draws no frames", "--ozone-platform=x11")
)


class Window:
    def __init__(self, process: Process, window_id: int, target_id: str) -> None:
        self.process = process
        self.id = window_id
        self.target_id = target_id
        self.session_id = ""
        self.kind = "window"
        """`window`, `view` or `webview`."""
        self.visible = True
        self.minimized = False
        self.unmapped = False
        """Its window is hidden, and nothing makes it draw a frame: see NO_FRAMES."""
        self.detached = False
        """A view that is in no window, such as an inactive tab. It draws nothing."""
        self.url = ""
        """Empty until a document has committed."""
        self.destination = ""
        """The address that it is navigating to, until the server answers."""
        self.stage = ""
        """`DOMContentLoaded`, then `load`."""
        self.blocked: ToolError | None = None
        """Why its page cannot be used now: it has crashed or closed, or a dialog holds it."""
        self.reviving = False
        """It has crashed and is being reloaded."""
        self.overdue = False
        """A call left a script running. If that has still not ended at the next call, it is terminated."""
        self.watchers: set[Callable[[ToolError], None]] = set()
        self._page: Page | None = None
        self._wakers = 0
        self._told = (True, False)
        self._switching = asyncio.Lock()

    @property
    def shown(self) -> bool:
        return self.visible and not self.minimized

    @contextlib.asynccontextmanager
    async def awake(self) -> AsyncIterator[None]:
        """A hidden page draws, and takes input, only for as long as a call needs that."""
        if self.shown or not self.process.main.connected:
            yield
            return
        self._wakers += 1
        try:
            await self.update_focus()
            await self.process.main.call(protocol.wake(self.id))
            yield
        finally:
            self._wakers -= 1
            self._resting = asyncio.ensure_future(self._rest())

    async def update_focus(self) -> None:
        async with self._switching:
            if self._told != (wanted := (self.shown or self._wakers > 0, self.unmapped)):
                self._told = wanted
                await self.process.relay.call(protocol.emulate_focus(self.target_id, *wanted))

    async def _rest(self) -> None:
        """Throttling first: Chromium looks at it when the emulation ends."""
        with contextlib.suppress(ToolError):
            if not self._wakers:
                await self.process.main.call(protocol.rest(self.id))
            await self.update_focus()

    @property
    def crashed(self) -> bool:
        return self.blocked is not None and self.blocked.reason == "window_crashed"

    def require_frames(self, what: str) -> None:
        if self.unmapped:
            error = f"Window {self.id} {NO_FRAMES}, which {what} needs."
            hint = f'Show it with window_set state "normal", or start the app with {_WITH_FRAMES}.'
            raise ToolError("ERROR", "not_painted", error, hint)

    def in_no_window(self, code: Code) -> ToolError:
        error = f"View {self.id} is in no window, so it draws nothing and takes no pointer input."
        hint = "Bring it up as a user would, by its tab say. Reads and evals work as it is."
        return ToolError(code, "not_visible", error, hint)

    async def responds(self, seconds: float, session_id: str = "") -> bool:
        return await answers(self.cdp("Runtime.evaluate", {"expression": "0"}, session_id), seconds)

    async def stuck_iframes(self, seconds: float) -> list[str]:
        """The sessions of its iframes that have a process of their own, and do not respond."""
        sessions = await self.process.relay.call(protocol.iframe_sessions(self.target_id))
        alive = await asyncio.gather(*(self.responds(seconds, session) for session in sessions))
        return [session for session, responds in zip(sessions, alive, strict=True) if not responds]

    async def is_paused(self, seconds: float) -> bool:
        """Of a page that responds: stopped in a debugger, it still evaluates, but settles no promise."""
        promise = {"expression": "(async () => await 0)()", "awaitPromise": True}
        return not await answers(self.cdp("Runtime.evaluate", promise), seconds)

    async def free(self, session_id: str = "") -> bool:
        """Terminate the script that is running, in the top frame or in one of `stuck_iframes`."""
        self.overdue = False
        return await answers(self.cdp("Runtime.terminateExecution", None, session_id), 0.5)

    def block(self, error: ToolError) -> None:
        """Fail the calls that are using this window, and those to come until `unblock`."""
        self.blocked = error
        for watcher in list(self.watchers):
            watcher(error)

    def unblock(self, reason: str) -> None:
        if self.blocked and self.blocked.reason == reason:
            self.blocked = None

    async def cdp(self, method: str, params: dict[str, Any] | None = None, session_id: str = "") -> Any:
        """A raw CDP command on the page's session, by way of the supervisor and not of Playwright."""
        return await self.process.relay.call(cdp(method, params or {}, session_id or self.session_id))

    async def run(self, request: PageRequest[_R], frame: Frame | None = None) -> _R:
        """A command of the page agent, in the top frame or a given one."""
        call = f"run({json.dumps(request.name)},{json.dumps(json.dumps(request.params))})"
        if frame and frame.parent_frame:
            if (reply := await frame.evaluate(f"{AGENT}?.{call}")) is None:
                await frame.evaluate(page_script())
                reply = await frame.evaluate(f"{AGENT}.{call}")
            return request.read(loads(reply))
        return request.read(loads(await self._ask(call)))

    async def run_on(self, engine: str, body: str, request: PageRequest[Any]) -> str:
        """A command on what one of the page agent's selector engines finds: its reply, or "" for no match."""
        return await self._ask(
            f"runOn(...{json.dumps([request.name, json.dumps(request.params), engine, body])})"
        )

    async def evaluate(self, js: str, arg: Any = None) -> protocol.Evaluated:
        """Run the caller's function body."""
        # As source, because a strict CSP allows `new Function` only before the first await.
        given = json.dumps({} if arg is None else {"arg": arg})
        call = f"evaluate(async (arg) => {{{{{js}\n}}}},{json.dumps(given)})"
        return protocol.evaluate_in_page().read(loads(await self._ask(call, gesture=True)))

    async def page(self) -> Page:
        """Playwright's page, which exists once a document has committed."""
        context = await self.process.context()
        while not self._page or self._page.is_closed():
            opened = asyncio.Event()

            def wake(_page: Page, opened: asyncio.Event = opened) -> None:
                opened.set()

            context.on("page", wake)
            try:
                for page in context.pages:
                    if await _target_of(page) == self.target_id and not page.is_closed():
                        self._page = page
                        return page
                await opened.wait()
            finally:
                context.remove_listener("page", wake)
        return self._page

    async def retire_page(self) -> None:
        """After a crash: the next `page` waits for the one that a new session brings."""
        for page in (await self.process.context()).pages:
            if await _target_of(page) == self.target_id:
                vars(page)["electroscope_target"] = None
        self._page = None

    async def _ask(self, call: str, *, gesture: bool = False) -> str:
        for prefix in ("", page_script()):
            params = {
                "expression": f"{prefix}\n{AGENT}?.{call}",
                "awaitPromise": True,
                "userGesture": gesture,
            }
            answer = await self.cdp("Runtime.evaluate", params)
            if problem := answer.get("exceptionDetails"):
                hint = "js is the body of an async function, such as `return document.title`."
                said = problem.get("exception", {}).get("description", problem["text"])
                raise ToolError("BAD_ARGUMENT", "js_syntax", f"js does not parse: {said}", hint)
            if "value" in answer["result"]:
                return str(answer["result"]["value"])
        raise ToolError("ERROR", "no_agent", "The page runs no scripts.", "Take a screenshot to see it.")


async def run_on_holder(frame: Frame, request: PageRequest[_R]) -> _R:
    """A command of the page agent, on the element that holds an iframe."""
    holder = await frame.frame_element()
    try:
        run = f"(holder, [name, args]) => {AGENT}.run(name, args, [holder])"
        return request.read(loads(await holder.evaluate(run, [request.name, json.dumps(request.params)])))
    finally:
        await holder.dispose()


async def _target_of(page: Page) -> str | None:
    if not hasattr(page, "electroscope_target"):
        with contextlib.suppress(Error):
            session = await page.context.new_cdp_session(page)
            # Answered by the browser process, so also for a page that is busy.
            vars(page)["electroscope_target"] = (await session.send("Target.getTargetInfo"))["targetInfo"][
                "targetId"
            ]
            # Detaching waits for the renderer.
            detaching = asyncio.ensure_future(session.detach())
            detaching.add_done_callback(lambda done: done.cancelled() or done.exception())
    target: str | None = getattr(page, "electroscope_target", None)
    return target
