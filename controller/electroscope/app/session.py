"""Everything that one server holds: at most one app, and the journal."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from electroscope.app.app import App
from electroscope.app.runner import Runner
from electroscope.app.state import FeatureState
from electroscope.app.workspace import Workspace, project_root
from electroscope.core.door import Door
from electroscope.core.errors import ToolError
from electroscope.core.journal import Journal
from electroscope.electron.ground import Grounds
from electroscope.electron.spec import Spec

_T = TypeVar("_T")


class Session:
    def __init__(self, grounds: Grounds, states: Sequence[type[FeatureState]]) -> None:
        self._states = states
        self._kept: dict[type, Any] = {}
        self.journal = Journal()
        self._grounds = grounds
        self.door = Door()
        self.runner: Runner | None = None
        self.input_lock = asyncio.Lock()
        """Held by each action, so that input reaches the app in the order it was asked for."""
        self.lifecycle_lock = asyncio.Lock()
        self.root: Path | None = None
        """Where files go, in place of the app's project."""
        self._workspace = Workspace(project_root(Path.cwd()))

    @property
    def app(self) -> App | None:
        """The running app, or the last one."""
        return self.runner.app if self.runner else None

    @property
    def running(self) -> bool:
        return self.app is not None and self.app.ended is None

    @property
    def workspace(self) -> Workspace:
        return self.app.workspace if self.app else self._workspace

    def kept(self, kind: type[_T]) -> _T:
        """What a feature remembers from one app to the next. It is made on first use."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return cast(_T, self._kept[kind])

    async def begin(self, spec: Spec, workspace: Workspace) -> Runner:
        """Replace the last app, and its journal, by one that is yet to start."""
        if self.running:
            raise ToolError(
                "ALREADY_RUNNING", "already_running", "An app is running.", "Call stop_app first."
            )
        await self._let_go()
        self.journal.reset()
        workspace.open()
        ground = await self._grounds.take()
        self.runner = Runner(App(self.journal, workspace, self._states), spec, ground, self._grounds)
        return self.runner

    async def close(self) -> None:
        self._grounds.keeps_ready = False
        await self._let_go()
        await self._grounds.close()

    async def _let_go(self) -> None:
        if self.runner:
            await self.runner.stop()
            self.runner.app.intake.close()
        self.workspace.close()
