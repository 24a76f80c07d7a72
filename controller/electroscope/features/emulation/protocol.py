"""The scene, which main, its utilities and the supervisor each put in force for their own processes."""

from typing import Literal

from electroscope.core.model import Model
from electroscope.core.wire import link_command, main_command, page_command, relay_command


class Conditions(Model):
    """What is absent is real."""

    offline: bool | None = None
    latency_ms: int | None = None
    color_scheme: Literal["light", "dark"] | None = None
    reduced_motion: bool | None = None
    timezone: str | None = None
    cpu_slowdown: float | None = None
    focused: bool | None = None


class Scene(Conditions):
    clock_offset: float | None = None
    """How many milliseconds the app's clock is ahead."""


class Staged(Model):
    busy: int = 0
    """How many pages and workers have yet to take it."""
    own_theme: str | None = None
    """The `themeSource` that the app has chosen."""
    real_zone: str | None = None
    """Chromium gives windows the zone that main had at its start. If that was ours, they need this one."""


@link_command("emulation.set")
def set_scene(scene: Scene) -> Staged: ...


@link_command("emulation.advance")
def advance_timers(ms: int) -> int:
    """Bring timers forward, and answer how many of them that has fired."""


@page_command("emulation.adopt")
def adopt_timers() -> None:
    """Gives the clock the page's timers that it does not know."""


@relay_command("focus.away")
def set_away(away: bool) -> None:
    """While the user is away, no page is made to believe that it has the focus."""


@main_command("emulation.blur")
def blur_pages() -> None: ...
