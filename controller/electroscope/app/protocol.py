"""What the agents tell of pages and windows, and the commands that every feature needs."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from electroscope.core.model import Box, Model
from electroscope.core.wire import (
    Event,
    PageEvent,
    WindowEvent,
    event,
    main_command,
    page_command,
    relay_command,
)


class Viewport(Model):
    width: int
    height: int
    device_pixel_ratio: float


class PageInfo(Model):
    title: str
    url: str
    viewport: Viewport


class FocusedElement(Model):
    tag: str
    id: str | None
    classes: str | None
    type: str | None
    name: str | None
    text: str
    box: Box


class Inset(Model):
    """Where an iframe's content begins, and by how much it is scaled."""

    x: float
    y: float
    scale: float


class Rank(Model):
    index: int
    count: int


class Target(Model):
    name: str
    matches: int | None
    """None if only Playwright can count them."""


class InputBlocker(Model):
    """The modal window in front. A window that is disabled for another reason has neither field."""

    title: str | None = None
    window_id: int | None = None


class Evaluated(Model):
    value: Any
    truthy: bool


@main_command("evaluate")
def evaluate(js: str, arg: Any, timeout_ms: int) -> Evaluated: ...


@page_command("evaluate")
def evaluate_in_page() -> Evaluated:
    """The code goes beside the command, as source."""


@page_command("ping")
def ping() -> bool: ...


@page_command("info")
def page_info() -> PageInfo: ...


@page_command("box")
def drawn_box() -> Box | None: ...


@page_command("inset")
def inset() -> Inset: ...


@page_command("focused")
def focused() -> FocusedElement | None: ...


@page_command("keep")
def keep() -> None:
    """Hands the element to raw CDP, through the `kept` selector."""


@page_command("focusGuest")
def focus_guest(id: int | None, url: str) -> None:
    """A webview gets keys only while its element has its host's focus. With no id, its address names it."""


@page_command("ref.check")
def check_ref(ref: int, for_input: bool) -> None:
    """Fails if the page has reused the element for something else."""


@page_command("target.aim")
def aim_at(css: str | None) -> Target:
    """Notes the element as the action's. `css` is for counting, where only the first match was looked for."""


@page_command("target.focused")
def name_focused() -> str | None: ...


@main_command("input.blocker")
def input_blocker(window_id: int) -> InputBlocker | None: ...


@page_command("durable.candidates")
def selector_candidates() -> list[str]: ...


@page_command("durable.place")
def rank_among_matches(ref: int) -> Rank: ...


@page_command("durable.path")
def selector_by_position() -> str: ...


class PageState(TypedDict):
    windowId: int
    kind: Literal["window", "view", "webview", "devtools"]
    visible: bool
    minimized: NotRequired[bool]
    unmapped: NotRequired[bool]
    ownerId: NotRequired[int]


@event("windows.state")
class PageStates(Event):
    windows: list[PageState]


@event("page.attached")
class PageAttached(PageEvent):
    sessionId: str
    url: str
    webview: bool
    waiting: bool


@event("page.navigated")
class PageNavigated(PageEvent):
    url: str
    inPage: NotRequired[bool]
    devtools: NotRequired[bool]


@event("page.leaving")
class PageLeaving(PageEvent):
    url: str
    """Empty once its server has answered."""


@event("page.loading")
class PageLoading(PageEvent):
    stage: Literal["DOMContentLoaded", "load"]


@event("page.crashed")
class PageCrashed(PageEvent): ...


@event("iframe.crashed")
class IframeCrashed(PageEvent): ...


@event("page.closed")
class PageClosed(PageEvent): ...


@event("window.crashed")
class WindowCrashed(WindowEvent):
    reason: str
    exitCode: int


@event("window.reloading")
class WindowReloading(WindowEvent): ...


@event("window.load_failed")
class LoadFailed(WindowEvent):
    url: str
    error: str


@event("ready")
class Ready(Event): ...


@event("lock.refused")
class LockRefused(Event): ...


@event("tray.created")
class TrayCreated(Event): ...


@event("relaunch")
class Relaunch(Event):
    args: NotRequired[list[str]]
    execPath: NotRequired[str]


@main_command("windows.identify")
def identify(target_id: str) -> PageState | None: ...


@main_command("windows.wake")
def wake(window_id: int) -> None:
    """Keep a hidden or minimized page drawing, since input waits for that."""


@main_command("windows.rest")
def rest(window_id: int) -> None: ...


@relay_command("focus")
def emulate_focus(target_id: str, emulated: bool, unmapped: bool) -> None:
    """With that, a page is also visible whatever its window does."""


@relay_command("iframes")
def iframe_sessions(target_id: str) -> list[str]:
    """Those of a page's iframes that have a process of their own."""


@relay_command("revive")
def revive(target_id: str, session_id: str) -> None: ...


@main_command("sources.readFile")
def read_file(path: str, limit: int) -> str:
    """Also from an asar archive."""


@main_command("sources.fetch")
def fetch_map(url: str) -> str:
    """From a custom protocol."""


@relay_command("sources.map")
def source_map_address(session_id: str, url: str) -> str | None: ...
