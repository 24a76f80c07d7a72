"""What the cua_* tools share: their arguments, and what a server remembers between their calls."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.app.state import FeatureState
from electroscope.core.model import Args
from electroscope.desktop.screen import Screen
from electroscope.dispatch.arguments import Milliseconds
from electroscope.electron.protocol import cdp
from electroscope.features.cua.desk import desk
from electroscope.features.cua.protocol import OwnWindows
from electroscope.features.cua.rules.scaling import ScaledPicture
from electroscope.features.cua.rules.sessions import Sessions
from electroscope.features.cua.rules.tokens import Snapshots

Pixel = Annotated[float, Field(ge=-30_000, le=30_000)]
DESKTOP = 0
"""Stands for the whole screen where a window's id would."""


class CuaArgs(Args):
    model_config = ConfigDict(alias_generator=None)

    session: str | None = None
    timeout_ms: Milliseconds = 20_000

    def deadline_ms(self) -> float:
        return self.timeout_ms


class TargetArgs(CuaArgs):
    pid: int | None = None
    window_id: int | None = None


class CuaTarget(Args):
    model_config = ConfigDict(alias_generator=None, extra="ignore")

    kind: Literal["window", "desktop"]
    pid: int | None = None
    window_id: int | None = None
    display_id: Literal["primary"] | None = None


class ActionArgs(TargetArgs):
    delivery_mode: Literal["background", "foreground"] = "background"
    scope: Literal["window", "desktop"] = "window"
    target: CuaTarget | None = None
    """In place of pid and window_id, or of scope."""
    coordinate_frame: Literal["window", "desktop"] = "window"
    """Whose picture x and y are in."""

    @model_validator(mode="after")
    def _resolve_target(self) -> Self:
        if target := self.target:
            for name in ("pid", "window_id"):
                given, named = getattr(self, name), getattr(target, name)
                if given is not None and (target.kind == "desktop" or named not in (None, given)):
                    raise ValueError(f"target disagrees with {name}")
                if named is not None and target.kind == "window":
                    setattr(self, name, named)
            if target.kind == "window" and self.pid is None and self.window_id is None:
                raise ValueError("a window target needs pid and window_id")
            if target.kind == "desktop":
                self.scope = "desktop"
        if self.scope == "desktop" and (self.pid is not None or self.window_id is not None):
            self.scope, self.coordinate_frame = "window", "desktop"
        return self


class CursorArgs(Args):
    model_config = ConfigDict(alias_generator=None)

    cursor_id: str | None = None
    """Ignored."""


class AimedArgs(ActionArgs):
    element_token: str | None = None
    element_index: int | None = None
    snapshot_id: str | None = None


class PlacedArgs(AimedArgs):
    x: Pixel | None = None
    y: Pixel | None = None
    from_zoom: bool = False


@dataclass
class Memory:
    sessions: Sessions = field(default_factory=Sessions)
    snapshots: Snapshots = field(default_factory=Snapshots)
    scales: dict[tuple[int, int], float] = field(default_factory=dict)
    """By pid and window: the size of the last picture, as a share of the physical size."""
    zooms: dict[tuple[int, int], ScaledPicture] = field(default_factory=dict)
    keyed: dict[tuple[int, int], int] = field(default_factory=dict)
    """By pid and window: the page that was last worked, where keys go."""
    fields: dict[tuple[int, int], Hashable] = field(default_factory=dict)
    """By pid and window: the native field that was last worked, where text goes."""
    captures: dict[tuple[int, int], str] = field(default_factory=dict)
    """By pid and window: the id of the last picture."""
    capture_numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))
    listed: tuple[int, OwnWindows] | None = None
    """The app's pid, and its last word on its windows."""
    overdue: asyncio.Future[Any] | None = None
    """A question that the main process has left unanswered for long."""
    launched: tuple[App, str] | None = None
    """The app that cua_launch_app started, and in which session."""

    def forget_pictures(self) -> None:
        for kept in (self.snapshots, self.scales, self.zooms, self.keyed, self.fields, self.captures):
            kept.clear()


def memory(call: Call) -> Memory:
    return call.session.kept(Memory)


class AttachedPid(FeatureState):
    """An app that was attached to without its inspector has no agent to tell its pid."""

    pid = -1

    async def connected(self) -> None:
        if self.app.process.pid is None:
            found = await self.app.relay(cdp("SystemInfo.getProcessInfo"))
            self.pid = next(one["id"] for one in found["processInfo"] if one["type"] == "browser")


def own_pid(call: Call) -> int | None:
    """Of the app that we drive, while it runs."""
    return (call.app.process.pid or call.app.state(AttachedPid).pid) if call.session.running else None


async def looking(call: Call, args: CuaArgs) -> Screen:
    """Check that the call's session is open, and give it the screen to look at."""
    memory(call).sessions.enter(args.session)
    return await desk(call).looking(call)


@contextlib.asynccontextmanager
async def entered(call: Call, args: CuaArgs) -> AsyncIterator[Screen]:
    """The same for an action, whose connection is its own: it reads the keyboard layout of the moment."""
    memory(call).sessions.enter(args.session)
    screen = Screen(desk(call).env(call))
    try:
        yield screen
    finally:
        await screen.close()
