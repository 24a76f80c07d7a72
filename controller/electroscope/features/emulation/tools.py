"""Changing the world that the app lives in."""

from typing import Literal

from pydantic import Field, field_validator

from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.app.intake import now
from electroscope.core.model import Args
from electroscope.dispatch.tool import tool
from electroscope.features.emulation.protocol import Conditions, Scene, Staged
from electroscope.features.emulation.stage import Stage
from electroscope.features.emulation.times import moment_of, shown, zone_named

_REAL = {"offline": False, "latency_ms": 0, "color_scheme": "system", "cpu_slowdown": 1, "focused": True}
"""The values that end one emulation."""
_EARLIER = (
    "No timer was due. Those that preloads and pages' workers set before the clock was emulated keep real "
    "time, as do a page's from before attach_app."
)
_LATE = "A process is busy. Its timers fire when it is free, and are not in timersFired."
_REAL_WORDS = ("", "real", "system", "now")


class EmulateArgs(Args):
    offline: bool | None = None
    latency_ms: int | None = Field(None, ge=0, le=3_600_000)
    color_scheme: Literal["light", "dark", "system"] | None = None
    reduced_motion: bool | None = None
    timezone: str | None = None
    cpu_slowdown: float | None = Field(None, ge=1, le=100)
    focused: bool | None = None
    clock: str | None = None
    """ISO time; it runs on."""
    advance_ms: int | None = Field(None, ge=0, lt=2**53)
    """Fires due timers."""
    reset: bool = False

    def deadline_ms(self) -> float:
        return 15_000

    @field_validator("reduced_motion", mode="before")
    @classmethod
    def _as_css_has_it(cls, given: object) -> object:
        return given == "reduce" if given in ("reduce", "no-preference") else given


class Emulated(Conditions):
    clock: str | None = None
    """The app's time now."""
    timers_fired: int | None = None
    hint: str | None = None


@tool()
async def emulate(call: Call, args: EmulateArgs) -> Emulated:
    """Change the world of main and all windows, across restarts, until reset."""
    stage = call.app.state(Stage)
    async with stage.lock:
        scene = _changed(Scene() if args.reset else stage.scene, args)
        in_main, in_pages = await stage.set(scene)
        # Only now, so that no timer tells another process of a time that has not come there.
        fired, late = await stage.advance(args.advance_ms) if args.advance_ms else (None, False)
    hint = join_hints(
        *_caveats(call, args, in_main, in_pages),
        _LATE if late else _EARLIER if fired == 0 and not stage.knows_all_timers else None,
    )
    return Emulated(**scene.to_json(), clock=stage.clock, timers_fired=fired, hint=hint)


def _changed(old: Scene, args: EmulateArgs) -> Scene:
    given = {name: value for name, value in args if name in Conditions.model_fields and value is not None}
    scene = old.model_copy(update={k: None if v == _REAL.get(k) else v for k, v in given.items()})
    if args.timezone is not None:
        scene.timezone = None if args.timezone.lower() in _REAL_WORDS else zone_named(args.timezone)
    if args.clock is not None and args.clock.lower() in _REAL_WORDS:
        scene.clock_offset = None
    elif args.clock is not None:
        scene.clock_offset = moment_of(args.clock, scene.timezone, now() + (old.clock_offset or 0)) - now()
    if args.advance_ms is not None:
        scene.clock_offset = (scene.clock_offset or 0) + args.advance_ms
    if scene.clock_offset is not None:
        # Refuses a time that could not be told, before anything is changed.
        shown(now() + scene.clock_offset, scene.timezone)
    return scene


def _caveats(call: Call, args: EmulateArgs, in_main: Staged | None, in_pages: Staged | None) -> list[str]:
    said = []
    if not call.app.has_agent:
        said.append("No agent runs in the main process, so this holds for windows only.")
    elif not in_main:
        said.append("Main is busy, and takes this when it is free.")
    elif args.color_scheme and in_main.own_theme not in (None, "system", args.color_scheme):
        said.append(f"This overrides the app's own themeSource, {in_main.own_theme}.")
    if not in_pages or in_pages.busy:
        said.append("A page is busy or held by a dialog, and takes this when it is free.")
    if args.offline and any(window.url.startswith("http") for window in call.app.windows.open.values()):
        said.append("A page from a server, a dev server too, cannot reload or restart while offline.")
    if (args.cpu_slowdown or 1) > 1:
        said.append("cpuSlowdown slows windows. Main keeps its speed.")
    return said
