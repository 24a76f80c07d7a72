"""A helper command that cannot outlive the controller."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from typing import Any, Self

from electroscope.core.errors import ToolError
from electroscope.core.text import loads
from electroscope.electron.driver import NODE_HINT, node, node_environment
from electroscope.electron.job import end_descendants_with
from electroscope.electron.link import Message
from electroscope.electron.scripts import INJECT


class Keeper:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.pid = process.pid

    @classmethod
    async def start(cls, **job: Any) -> Self:
        """Run `command` with `env`, and with `args` or else through the shell."""
        try:
            process = await asyncio.create_subprocess_exec(
                node(),
                INJECT / "supervisor" / "keeper.cjs",
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                env=node_environment(),
                limit=64 * 1024 * 1024,
                # An MCP client kills the server's whole group, which the keeper has to survive to clean up.
                start_new_session=True,
            )
        except OSError as error:
            raise ToolError("ERROR", "no_driver", f"{node()} cannot be run: {error}", NODE_HINT) from error
        end_descendants_with(process.pid)
        assert process.stdin
        process.stdin.write(json.dumps(job).encode() + b"\n")
        return cls(process)

    @property
    def running(self) -> bool:
        return self._process.returncode is None

    async def events(self) -> AsyncIterator[Message]:
        """Its `output` lines, then `exit`."""
        assert self._process.stdout
        async for line in self._process.stdout:
            yield loads(line.decode(errors="replace"))

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            await asyncio.wait_for(self._process.wait(), 3)
        except TimeoutError:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
