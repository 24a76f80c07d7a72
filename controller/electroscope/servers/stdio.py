"""Starts the MCP front end so that its slow import and Playwright's start run side by side."""

import asyncio

from electroscope.dispatch import Dispatcher
from electroscope.servers.host import FrontEnd
from electroscope.tools import ToolSet


def mcp_front_end(tool_set: ToolSet) -> FrontEnd:
    async def serve(dispatcher: Dispatcher) -> None:
        dispatcher.session.driver.warm()
        # Long enough for the driver's process to be spawned before the import holds the loop.
        await asyncio.sleep(0.01)
        from electroscope.servers.mcp import serve_mcp

        await serve_mcp(dispatcher, tool_set)

    return serve
