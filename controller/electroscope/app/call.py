"""What a tool's function is given: the app, its target, and its deadline."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playwright.async_api import TimeoutError as PlaywrightTimeout

from electroscope.app.app import App
from electroscope.app.durable import Durable, durable_selector
from electroscope.app.element import Element, stale
from electroscope.app.intake import now
from electroscope.app.protocol import check_ref, focus_guest
from electroscope.app.session import Session
from electroscope.app.traits import Traits
from electroscope.app.window import Window, answers
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.masking import MASK
from electroscope.core.model import Args
from electroscope.core.records import WindowRecord
from electroscope.core.text import shorten

_OVERDUE_SECONDS = 3


@dataclass(frozen=True)
class Picture:
    """An image that goes along with a reply."""

    data: bytes
    mime_type: str = "image/png"


class Call:
    is_action = False

    def __init__(
        self, session: Session, tool: str, traits: Traits, args: Args, dispatch: Callable[..., Any]
    ) -> None:
        self.session = session
        self.tool = tool
        """Its name, for messages and records."""
        self.traits = traits
        self.args = args
        self.seconds = args.deadline_ms() / 1000
        self.deadline = time.monotonic() + self.seconds
        self.dispatch = dispatch
        """`await dispatch(tool, arguments)` runs another tool, and returns its `Reply`."""
        self.masked: dict[str, str] = {}
        """What the journal and the log show in place of some arguments."""
        self.pictures: list[Picture] = []
        self.used_window: Window | None = None
        self.used_element: Element | None = None
        self.durables: dict[int, Durable] = {}
        """By ref: how another run finds each element that this call was given."""
        self.interrupted: asyncio.Future[ToolError] = asyncio.get_running_loop().create_future()
        """Set when the app exits, or its window crashes, closes or is held by a dialog."""
        self.watching = False
        self.cleanup = contextlib.AsyncExitStack()
        """Left when the call is over, however it ends."""

    @property
    def app(self) -> App:
        """The app. The dispatcher has checked that it runs, if the tool needs that."""
        if not self.session.app:
            raise ToolError("NOT_RUNNING", "not_running", "No app has been started.", "Call start_app.")
        return self.session.app

    @property
    def remaining_ms(self) -> float:
        """For Playwright's `timeout`, to which zero would mean none."""
        return max(round((self.deadline - time.monotonic()) * 1000), 1)

    @property
    def frees_page(self) -> bool:
        """Whether a script that has the page stuck at the deadline is not to keep it so."""
        return self.is_action or self.traits.stuck_script != "leave"

    async def window(self, window_id: int | None = None, *, usable: bool = True) -> Window:
        """The window that the call's `ref` or `windowId` names, else the current one.

        With `usable`, the call fails if its page is blocked, now or later.
        """
        app = self.app
        window_id = window_id or getattr(self.args, "window_id", None)
        if (ref := getattr(self.args, "ref", None)) is not None:
            window = app.refs.home(ref)[0]
        elif window_id is not None:
            if window_id not in app.windows.open:
                await app.sync()
            window = app.windows.get(window_id)
        elif self.used_window:
            window = self.used_window
        else:
            await app.intake.until(app.windows.current, self.remaining_ms / 1000)
            if not (current := app.windows.current()):
                hint = "Open one through menu_click or eval_main, or wait for it with a longer timeoutMs."
                error = "The app has no window."
                if thrown := app.output.error:
                    error += f" Main threw: {shorten(thrown.text, 300)} ({thrown.location})"
                    hint = f"If that is why, mend it and call restart_app. Else: {hint}"
                raise ToolError("NOT_FOUND", "no_window", error, hint)
            window = current
        self.used_window = window
        if usable:
            if window.crashed:
                await app.sync()
                await app.intake.until(lambda: not window.reviving, self.remaining_ms / 1000)
            if window.blocked:
                raise window.blocked
            self.watch(window.watchers)
            if window.overdue:
                await self._free(window)
            if window.kind == "webview" and self.is_action:
                await self._focus_guest(window)
            if self.is_action:
                await self.cleanup.enter_async_context(window.awake())
        return window

    async def element(
        self, selector: str | None = None, ref: int | None = None, *, must_live: bool = True
    ) -> Element:
        """The element of a selector or ref; by default, of the call's own `selector` or `ref`."""
        if selector is None and ref is None:
            selector, ref = getattr(self.args, "selector", None), getattr(self.args, "ref", None)
        if (selector is None) == (ref is None) or selector == "":
            raise bad_argument(
                f"{self.tool} needs one of selector and ref.", "Give one; snapshot lists refs."
            )
        home, frame = self.app.refs.home(ref) if ref is not None else (None, None)
        window = await self.window(home.id if home else None)
        element = Element(window, frame or (await window.page()).main_frame, selector, ref)
        # Playwright would wait out the whole timeout for an element that cannot come back.
        if ref is not None and must_live and not (await element.find(check_ref(ref, self.is_action)))[0]:
            raise stale(ref)
        self.used_element = element
        if ref is not None and ref not in self.durables and self.traits.replayed_as != "never":
            elsewhere = None if window is self.app.windows.current() else window.id
            self.durables[ref] = Durable(await durable_selector(element), elsewhere)
        return element

    async def awaited_element(self, selector: str | None = None) -> Element:
        """`element`, once it exists or the deadline comes. Until then the call follows the current window,
        as from a splash screen to the main one."""
        windows, intake = self.app.windows, self.app.intake
        while True:
            element = await self.element(selector)
            if element.ref is not None or element.target or self.remaining_ms <= 1 or await element.exists():
                return element
            current, window = windows.current(), element.window
            self.let_go()
            appears = intake.spawn(element.locator.wait_for(state="attached", timeout=self.remaining_ms))
            try:
                await intake.until(
                    lambda: appears.done() or window.blocked or windows.current() is not current  # noqa: B023
                )
            finally:
                appears.cancel()
            failure = appears.exception() if appears.done() and not appears.cancelled() else None
            if isinstance(failure, PlaywrightTimeout):
                # On a slow machine, another look would outlast the deadline's grace, and hide the reason.
                self.used_window, self.used_element = window, element
                raise failure
            # Its page may have closed, and the news of that be on its way.
            await self.app.sync()

    def keep_secret(self, argument: str, *, when: bool = True) -> None:
        """Keep text that may be for a password field out of the journal and the log. The last call holds."""
        if when:
            self.masked[argument] = MASK
        else:
            self.masked.pop(argument, None)

    def let_go(self) -> None:
        """Have the next `window` choose again."""
        if self.used_window and not self.used_window.blocked:
            self.used_window.watchers.discard(self._interrupt)
        self.used_window = self.used_element = None

    async def optional_element(self) -> Element | None:
        """For a tool that works on the whole page unless it is given `selector` or `ref`."""
        given = getattr(self.args, "selector", None) or getattr(self.args, "ref", None) is not None
        return await self.element() if given else None

    def watch(self, watchers: set[Callable[[ToolError], None]]) -> None:
        self.watching = True
        watchers.add(self._interrupt)
        self.cleanup.callback(watchers.discard, self._interrupt)

    async def _free(self, window: Window) -> None:
        """Give a script that an earlier call left running some more time, then interrupt it."""
        seconds = min(_OVERDUE_SECONDS, self.remaining_ms / 2000)
        responds, frames = await asyncio.gather(window.responds(seconds), window.stuck_iframes(seconds))
        window.overdue = False
        if stuck := frames + [window.session_id] * (not responds):
            await asyncio.gather(*map(window.free, stuck))
            self.app.intake.add(WindowRecord(t=now(), window_id=window.id, event="script_interrupted"))

    async def _focus_guest(self, guest: Window) -> None:
        """Keys sent to a webview go to whatever has its host's focus."""
        request = focus_guest(guest.id if self.app.has_agent else None, guest.url)
        hosts = [w for w in self.app.windows.open.values() if w.kind != "webview" and w.url and not w.blocked]
        await asyncio.gather(*(answers(host.run(request), 1) for host in hosts))

    def _interrupt(self, error: ToolError) -> None:
        if not self.interrupted.done():
            self.interrupted.set_result(error)
