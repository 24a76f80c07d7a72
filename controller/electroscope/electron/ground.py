"""What an app runs on: a private folder, a display and a supervisor. A server has them ready in advance."""

import asyncio
import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from electroscope.core.errors import ToolError
from electroscope.electron.display import PrivateDisplay, has_display
from electroscope.electron.driver import Driver
from electroscope.electron.supervisor import Supervisor


class Ground:
    """For one app, across its restarts."""

    def __init__(self, driver: Driver) -> None:
        try:
            self.scratch = Path(tempfile.mkdtemp(prefix="electroscope-"))
            """For its temporary profile and start-up files."""
        except OSError as error:
            hint = "Free some space, or point TMPDIR at a folder that can be written to."
            raise ToolError("ERROR", "no_temp_folder", f"No temporary folder: {error}", hint) from error
        self._driver = driver
        self._display = PrivateDisplay()
        self._displaying: asyncio.Task[dict[str, str]] | None = None
        self._waiting: Supervisor | None = None

    @property
    def intact(self) -> bool:
        """Whether what was made ready is still there. It may have waited for days."""
        no_display = self._displaying and self._displaying.done() and not self._display.running
        return self.scratch.is_dir() and not no_display and not (self._waiting and self._waiting.lost)

    def display(self) -> "asyncio.Task[dict[str, str]]":
        """Start a private display, once. Gives DISPLAY and XAUTHORITY."""
        if not self._displaying:
            self._displaying = asyncio.create_task(self._display.start(self.scratch))
            self._displaying.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._displaying

    def expect_process(self) -> Supervisor:
        """Start the next process's supervisor, once."""
        self._waiting = self._waiting or Supervisor(self._driver, self.scratch)
        return self._waiting

    def take_supervisor(self) -> Supervisor:
        supervisor, self._waiting = self.expect_process(), None
        return supervisor

    async def close(self) -> None:
        if self._displaying:
            self._displaying.cancel()
        await asyncio.gather(self._display.stop(), *([self._waiting.close()] if self._waiting else []))
        await asyncio.to_thread(shutil.rmtree, self.scratch, ignore_errors=True)


class Grounds:
    """Hands out a new ground for each app."""

    def __init__(self, driver: Driver | None = None) -> None:
        self._driver = driver or Driver()
        self._next: Ground | None = None
        self.keeps_ready = False
        """Whether another app is to be expected, as on a server."""

    def prepare(self) -> None:
        """No app runs. A failure is left for the next start to meet and report."""
        if self.keeps_ready and not self._next:
            with contextlib.suppress(ToolError):
                self._next = Ground(self._driver)
                self._next.expect_process()
                if not has_display(os.environ):
                    self._next.display()

    async def take(self) -> Ground:
        ground, self._next = self._next, None
        if ground and ground.intact:
            return ground
        if ground:
            await asyncio.shield(ground.close())
        return Ground(self._driver)

    async def close(self) -> None:
        ground, self._next = self._next, None
        if ground:
            await ground.close()
        await self._driver.close()
