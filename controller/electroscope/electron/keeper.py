"""A helper command that cannot outlive the controller."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from typing import Any, Self

from electroscope.core.text import loads
from electroscope.electron.driver import node, node_environment
from electroscope.electron.link import Message
from electroscope.electron.scripts import INJECT


class Keeper:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls, **job: Any) -> Self:
        """Run `command` with `env`, and with `args` or else through the shell."""
        process = await asyncio.create_subprocess_exec(
            node(),
            INJECT / "supervisor" / "keeper.cjs",
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            env=node_environment(),
            limit=64 * 1024 * 1024,
            # An MCP client kills the server's whole group, and the keeper has to survive that to clean up.
            start_new_session=True,
        )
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
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), 3)
