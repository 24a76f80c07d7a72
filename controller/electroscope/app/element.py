"""An element named by a selector or a ref, and why it could not be used."""

import asyncio
import bisect
import contextlib
import json
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from playwright.async_api import Error, Frame, Locator
from playwright.async_api import TimeoutError as PlaywrightTimeout

from electroscope.app import protocol
from electroscope.app.window import Window
from electroscope.app.windows import Windows
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.text import loads
from electroscope.core.wire import PageRequest
from electroscope.electron.scripts import AGENT, page_script

Aiming = Callable[[str | None], PageRequest[Any]]
"""`aim_at`, or a command that does more in the same message."""

_R = TypeVar("_R")
_RUN = f"(all, [name, args]) => all.length ? {AGENT}?.run(name, args, all) ?? '' : null"
# Names, ids, classes, attributes and combinators: nothing that Playwright reads in a way of its own.
_PLAIN_CSS = re.compile(r"""(?!\.\.)(?:[\w#.*+~ -]|>(?!>)|\[[\w-]+(?:[~|^$*]?=(?:[\w-]+|"[^"\\]*"))?\])+""")
_SNAPSHOT_HINT = "Call snapshot to see what is there."

# What Playwright's call log last said an action was waiting for.
_OBSTACLES = (
    (
        r"- (<.*) intercepts pointer events",
        "covered",
        "is covered by {0}",
        "Close what covers it, or pass force: true.",
    ),
    (r"element is not enabled", "disabled", "is disabled", "Do what enables it first."),
    (r"element is not editable", "readonly", "is read-only", "Do what makes it editable first."),
    (
        r"element is not visible",
        "not_visible",
        "is not visible",
        "Open what contains it. For a later match, add `>> visible=true`.",
    ),
    (r"element is not stable", "not_stable", "keeps moving", "Wait for its animation, or pass force: true."),
    (
        r"outside of the viewport",
        "off_screen",
        "is outside the window",
        "Enlarge the window with window_set.",
    ),
    (r"did not find some options", "no_option", "has no such option", "List its options with elements_list."),
    (r"option being selected is not enabled", "disabled", "has that option disabled", "Pick another."),
)
_MISUSES = (
    (
        r"Element is not an <input>|cannot be filled",
        "not_an_input",
        "Use keyboard_type with focusSelector, or click.",
    ),
    (r"Not a checkbox or radio", "not_checkable", "Use click."),
    (r"Cannot uncheck radio", "not_checkable", "Check another button of its group."),
    (r"not a <select>", "not_a_select", "Click it open, then click the option."),
    (
        r"not an HTMLInputElement|Non-multiple file input",
        "not_an_input",
        "Aim at a fitting <input type=file>.",
    ),
    (
        r"Cannot type text into|Malformed value",
        "invalid_argument",
        "Give text in the form that this input takes.",
    ),
    (r"Unknown key", "invalid_argument", "Use a key name such as Enter, ArrowDown or Control+S."),
    (
        r"while parsing (css )?selector|Unknown engine|not a valid (selector|XPath)|"
        r"Malformed selector|Unknown attribute",
        "bad_selector",
        'Use CSS, text=Save, role=button[name="Save"], xpath=… or react=Name.',
    ),
)


def translate(error: Error, what: str = "The element") -> ToolError:
    """A Playwright error, in our terms."""
    first = re.sub(r"^\w+\.\w+: (Error: )?", "", error.message.partition("\n")[0])
    for pattern, reason, hint in _MISUSES:
        if re.search(pattern, first):
            return bad_argument(first, hint, reason)
    if isinstance(error, PlaywrightTimeout):
        for line in reversed(error.message.splitlines()):
            for pattern, reason, text, hint in _OBSTACLES:
                if found := re.search(pattern, line):
                    return ToolError(
                        "TIMEOUT", reason, f"{first} {what} {text.format(*found.groups())}.", hint
                    )
        return ToolError("TIMEOUT", "timeout", first, "Raise timeoutMs, or look at the page with snapshot.")
    if "Target crashed" in first:
        hint = "If it is an iframe's, the rest of the page still works. Reload the page or the iframe."
        return ToolError("ERROR", "window_crashed", "The renderer of that page or frame has crashed.", hint)
    if "did not change its state" in first:
        return ToolError("ERROR", "no_effect", first, "The app undid or ignored the click. See console_logs.")
    return ToolError("ERROR", "playwright_error", first, _SNAPSHOT_HINT)


class Refs:
    """Which frame each ref belongs to. No number is used twice, so an old one hits no new element."""

    def __init__(self, windows: Windows) -> None:
        self._windows = windows
        self.lock = asyncio.Lock()
        self.next = 1
        self._firsts: list[int] = []
        self._homes: list[tuple[Window, Frame | None]] = []

    def issued(self, until: int, window: Window, frame: Frame | None) -> None:
        """Note that a frame has taken the numbers from `next` up to `until`."""
        if until > self.next and (not self._homes or self._homes[-1] != (window, frame)):
            self._firsts.append(self.next)
            self._homes.append((window, frame))
        self.next = until

    def home(self, ref: int) -> tuple[Window, Frame | None]:
        if not 0 < ref < self.next:
            raise ToolError("NOT_FOUND", "stale_ref", f"No snapshot has given ref {ref}.", _SNAPSHOT_HINT)
        window, frame = self._homes[bisect.bisect_right(self._firsts, ref) - 1]
        if window not in self._windows.open.values() or (frame and frame.is_detached()):
            raise stale(ref)
        return window, frame


def stale(ref: int) -> ToolError:
    return ToolError("NOT_FOUND", "stale_ref", f"The element of ref {ref} is gone.", "Take a new snapshot.")


class Element:
    """The first match of a selector, or the element of a ref, looked up afresh for each use."""

    def __init__(self, window: Window, frame: Frame, selector: str | None, ref: int | None = None) -> None:
        self.window = window
        self.frame = frame
        self.ref = ref
        self.label = f"ref {ref}" if ref is not None else json.dumps(selector, ensure_ascii=False)
        self.all: Locator = frame.locator(f"ref={ref}" if ref is not None else selector or "")
        self.locator = self.all.first
        # A React portal may lead into one, too.
        self.may_enter_frames = any(part in (selector or "") for part in ("enter-frame", "react="))
        self.target: protocol.Target | None = None
        """What `aim` has found."""
        # The page agent finds these by itself, in one message where Playwright takes several.
        self._direct: tuple[str, str] | None = None
        if not frame.parent_frame and (ref is not None or _PLAIN_CSS.fullmatch(selector or "")):
            self._direct = ("ref", str(ref)) if ref is not None else ("first", selector or "")

    async def exists(self) -> bool:
        return bool(await self.try_now(protocol.ping()) or await self.all.count())

    async def aim(self, request: Aiming) -> protocol.Target | None:
        """Note it as an action's element, and tell what it is. None if it does not exist, or cannot say."""
        with contextlib.suppress(ToolError):
            css = self._direct[1] if self._direct and self.ref is None else None
            found = await self.try_now(request(css)) or (await self.find_all(request(None)))[1]
            if found and found.matches is None:
                found.matches = await self.all.count()
            self.target = found
        return self.target

    async def try_now(self, request: PageRequest[_R]) -> _R | None:
        """The result if the element can be found without Playwright, else None."""
        with contextlib.suppress(ToolError):
            if self._direct and (reply := await self.window.run_on(*self._direct, request)):
                return request.read(loads(reply))
        return None

    async def find(self, request: PageRequest[_R]) -> tuple[bool, _R | None]:
        """Run a page command on it, without waiting. Returns whether it exists, and the result."""
        if self._direct and (reply := await self.window.run_on(*self._direct, request)):
            return True, request.read(loads(reply))
        return await self.find_all(request)

    async def find_all(self, request: PageRequest[_R]) -> tuple[bool, _R | None]:
        """Like `find`, for a command that wants every match."""
        command = [request.name, json.dumps(request.params)]
        if (reply := await self.all.evaluate_all(_RUN, command)) == "":
            await self.locator.evaluate(f"() => {{{page_script()}\n}}")
            reply = await self.all.evaluate_all(_RUN, command)
        return (False, None) if reply is None else (True, request.read(loads(reply)))

    async def run(self, request: PageRequest[_R]) -> _R:
        """Like `find`, for an element that must exist."""
        exists, result = await self.find(request)
        if not exists:
            raise self.missing()
        return cast(_R, result)

    def missing(self) -> ToolError:
        if self.ref is not None:
            return stale(self.ref)
        hint = _SNAPSHOT_HINT
        if self.frame.child_frames:
            hint += " Selectors do not enter iframes; refs do."
        return ToolError(
            "NOT_FOUND", "no_match", f"Nothing matches {self.label} in window {self.window.id}.", hint
        )

    def explain(self, error: Error) -> ToolError:
        if isinstance(error, PlaywrightTimeout) and "resolved to" not in error.message:
            return self.missing()
        return translate(error, self.label)
