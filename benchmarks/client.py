"""A stdio MCP client that times and weighs each reply."""

import json
import os
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from mcp import ClientSession, MCPError, StdioServerParameters, stdio_client
from mcp.types import PaginatedRequestParams

CALL_SECONDS = 300


class CallFailed(Exception):
    """A tool refused, or its reply shows that it did not do the work."""


@dataclass(frozen=True)
class Reply:
    text: str
    seconds: float

    @property
    def size(self) -> int:
        return len(self.text.encode())

    @property
    def json(self) -> Any:
        return json.loads(self.text)


@dataclass
class Client:
    session: ClientSession
    process: psutil.Process
    tools: list[dict[str, Any]]
    start_seconds: float
    """From its spawning to the end of its list of tools."""

    async def call(self, tool: str, /, **arguments: Any) -> Reply:
        start = time.perf_counter()
        try:
            result = await self.session.call_tool(tool, arguments, read_timeout_seconds=CALL_SECONDS)
        except MCPError as error:
            raise CallFailed(f"{tool}: {error}") from error
        seconds = time.perf_counter() - start
        text = "\n".join(block.text for block in result.content if block.type == "text")
        if result.is_error:
            raise CallFailed(f"{tool}: {text[:500]}")
        return Reply(text, seconds)


@asynccontextmanager
async def connect(command: Sequence[str], cwd: Path, variables: Mapping[str, str]) -> AsyncIterator[Client]:
    """Start a server and list its tools, as a host does."""
    server = StdioServerParameters(
        command=command[0], args=list(command[1:]), cwd=cwd, env={**os.environ, **variables}
    )
    earlier = set(psutil.Process().children())
    with (cwd / "server.log").open("w") as log:
        start = time.perf_counter()
        async with stdio_client(server, log) as streams, ClientSession(*streams) as session:
            (process,) = set(psutil.Process().children()) - earlier
            await session.initialize()
            page = await session.list_tools()
            listed = list(page.tools)
            while page.next_cursor:
                page = await session.list_tools(params=PaginatedRequestParams(cursor=page.next_cursor))
                listed += page.tools
            seconds = time.perf_counter() - start
            tools = [tool.model_dump(mode="json", by_alias=True, exclude_unset=True) for tool in listed]
            yield Client(session, process, tools, seconds)
