"""What a server keeps of the desktop between calls: connections, and the programs that it started."""

import asyncio
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Hashable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.desktop.programs import Program
from electroscope.desktop.screen import Screen
from electroscope.desktop.trees.nodes import Access
from electroscope.electron import display
from electroscope.electron.keeper import Keeper

if TYPE_CHECKING:
    from electroscope.desktop.trees.bus import Bus
    from electroscope.features.cua.surfaces import Surface

# Above every X11 id and every windowId.
_FIRST_ID = 1_000_000_000
NO_ACCESS, _TO_GET_ACCESS = (
    ("this desktop has no accessibility bus", "Install dbus and at-spi2-core.")
    if sys.platform == "linux"
    else ("xa11y, which reads trees, is not installed", "On Windows on ARM, add it to an x64 Python.")
)


class Desk:
    def __init__(self) -> None:
        self.programs: dict[Program, str] = {}
        """Those that we started and do not drive, each with its session."""
        self.private: dict[str, str] = {}
        """The variables of the display that was made for them."""
        self._display = display.PrivateDisplay()
        self._session_bus: tuple[str | None, str, Keeper] | None = None
        """One that was made for them: its display, and its address."""
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._looking: Screen | None = None
        self._access: tuple[dict[str, str], Access, Bus | None] | None = None
        self.by_trees: list[Surface] = []
        """The windows last known by their trees alone, which stay listed while their program hangs."""
        self._ids: dict[Hashable, int] = {}
        self._opening, self._making = asyncio.Lock(), asyncio.Lock()
        self._keeping = asyncio.create_task(self._keep())

    def env(self, call: Call) -> dict[str, str]:
        """Of the desktop that the tools work on: the app's while one runs."""
        env = dict(call.app.env) if call.session.running else {**os.environ, **self.private}
        if self._session_bus and self._session_bus[0] == env.get("DISPLAY"):
            env["DBUS_SESSION_BUS_ADDRESS"] = self._session_bus[1]
        return env

    async def looking(self, call: Call) -> Screen:
        """For calls that send nothing. To connect to X takes longer than to read a small window."""
        screen, env = self._looking, self.env(call)
        if screen and screen.env == env:
            await screen.check()
            return screen
        # A call that still holds the last one keeps it until it ends.
        screen = self._looking = Screen(env)
        return screen

    async def access(self, screen: Screen) -> Access | None:
        """None for the reason in NO_ACCESS."""
        async with self._opening:
            if self._access:
                env, access, bus = self._access
                if env == screen.env and (not bus or bus.is_open):
                    return access
                self._close_access()
            if sys.platform == "linux":
                from electroscope.desktop.trees.atspi import AtSpi
                from electroscope.desktop.trees.bus import Bus

                if opened := await Bus.open(screen.env, await screen.tree_bus()):
                    self._access = dict(screen.env), AtSpi(opened), opened
            elif find_spec("xa11y"):
                from electroscope.desktop.trees.portable import Portable

                self._access = dict(screen.env), Portable((await screen.size())[2]), None
            return self._access[1] if self._access else None

    def id_of(self, key: Hashable) -> int:
        """For a window that only its tree tells of."""
        return self._ids.setdefault(key, _FIRST_ID + len(self._ids))

    async def make_room(self, call: Call) -> list[str]:
        """Give a program a display and a bus where there is none. Returns notes."""
        async with self._making:
            notes = []
            if not display.has_display(self.env(call)):
                self.private = await self._display.start(self._scratch()) | {"XDG_SESSION_TYPE": "x11"}
                notes.append(display.NOTE.format_map(self.private))
            if not await self.access(await self.looking(call)):
                await self._start_bus(self.env(call))
            if not await self.access(await self.looking(call)):
                notes.append(f"It has no tree: {NO_ACCESS}. {_TO_GET_ACCESS}")
            return notes

    async def _start_bus(self, env: dict[str, str]) -> None:
        if not (daemon := shutil.which("dbus-daemon")):
            return
        if self._session_bus:
            await self._session_bus[2].stop()
        # The accessibility bus would take the place of another's socket in the user's own folder.
        env = {**env, "XDG_RUNTIME_DIR": str(self._scratch()), "GSETTINGS_BACKEND": "memory"}
        keeper = await Keeper.start(
            command=daemon, args=["--session", "--nofork", "--print-address"], env=env
        )
        async for event in keeper.events():
            if event.get("type") == "stdout":
                self._session_bus = env.get("DISPLAY"), event["text"], keeper
                return

    def _scratch(self) -> Path:
        self._folder = self._folder or tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        return Path(self._folder.name)

    def _close_access(self) -> None:
        if self._access and self._access[2]:
            self._access[2].close()
        self._access = None

    async def end(self, program: Program) -> bool:
        """Returns whether it ran."""
        ran = await asyncio.to_thread(program.end)
        self.programs.pop(program, None)
        return ran

    async def _keep(self) -> None:
        """Until the server's loop ends."""
        try:
            await asyncio.Future()
        finally:
            with contextlib.suppress(ToolError):
                await asyncio.gather(*map(self.end, list(self.programs)))
            self._close_access()
            if self._looking:
                await self._looking.close()
            if self._session_bus:
                await self._session_bus[2].stop()
            await self._display.stop()
            if self._folder:
                self._folder.cleanup()


def desk(call: Call) -> Desk:
    return call.session.kept(Desk)
