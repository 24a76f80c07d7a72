"""Standard input and output on the event loop. The MCP library's own hop to a thread and back each time."""

import asyncio
import os
import stat
import sys
from collections.abc import AsyncIterator

_MAX_LINE = 256 * 1024 * 1024


def are_pipes() -> bool:
    """Windows has no such pipes on its loop, and a terminal must not be made non-blocking."""
    modes = [os.fstat(descriptor).st_mode for descriptor in (0, 1)]
    return sys.platform != "win32" and all(stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) for mode in modes)


async def input_lines() -> AsyncIterator[str]:
    reader = asyncio.StreamReader(_MAX_LINE)
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), sys.stdin.buffer)
    async for line in reader:
        yield line.decode(errors="replace")


class Output:
    """Takes stdout for the protocol alone: a stray print goes to stderr."""

    def __init__(self, transport: asyncio.WriteTransport) -> None:
        self._transport = transport

    @classmethod
    async def open(cls) -> "Output":
        wire = os.fdopen(os.dup(1), "wb", buffering=0)
        os.dup2(2, 1)
        transport, _ = await asyncio.get_running_loop().connect_write_pipe(asyncio.Protocol, wire)
        return cls(transport)

    async def write(self, text: str) -> None:
        self._transport.write(text.encode())

    async def flush(self) -> None:
        """The transport writes at once, and queues only what the pipe does not take."""
