"""Everything that one server holds: at most one app, and the journal."""

import asyncio
from pathlib import Path

from electroscope.app.app import App
from electroscope.app.runner import Runner
from electroscope.app.workspace import Workspace, project_root
from electroscope.core.errors import ToolError
from electroscope.core.journal import Journal
from electroscope.electron.driver import Driver
from electroscope.electron.spec import Spec


class Session:
    def __init__(self, driver: Driver) -> None:
        self.journal = Journal()
        self.driver = driver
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

    async def begin(self, spec: Spec, workspace: Workspace) -> Runner:
        """Replace the last app, and its journal, by one that is yet to start."""
        if self.running:
            raise ToolError(
                "ALREADY_RUNNING", "already_running", "An app is running.", "Call stop_app first."
            )
        if self.runner:
            await self.runner.stop()
            self.runner.app.intake.close()
        self.journal.reset()
        workspace.open()
        self.runner = Runner(App(self.journal, workspace), spec, self.driver)
        return self.runner

    async def close(self) -> None:
        if self.runner:
            await self.runner.stop()
            self.runner.app.intake.close()
        await self.driver.close()
