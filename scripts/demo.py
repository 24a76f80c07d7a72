"""Debug the Notes fixture as an agent would, through a real MCP client, and say what each reply shows."""

import asyncio
import json
import os
import sys
import textwrap
import time
from pathlib import Path
from typing import Any

from mcp import ClientSession, StdioServerParameters, stdio_client

ROOT = Path(__file__).resolve().parent.parent
APP = ROOT / "fixtures" / "notes"


class ToolFailed(Exception):
    """A tool answered with an error."""


class Tour:
    """Calls tools, and prints each call with what came of it."""

    def __init__(self, session: ClientSession) -> None:
        self.session = session

    async def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        start = time.perf_counter()
        result = await self.session.call_tool(tool, arguments)
        shown = " ".join(f"{name}={json.dumps(value)}" for name, value in arguments.items())
        print(f"  > {f'{tool} {shown}'.strip()}  ({(time.perf_counter() - start) * 1000:.0f} ms)")
        reply: dict[str, Any] = json.loads(next(b.text for b in result.content if b.type == "text"))
        if result.is_error:
            raise ToolFailed(f"{tool} failed: {reply['error']}\n{reply.get('hint', '')}")
        return reply


def show(text: str) -> None:
    for line in text.splitlines():
        print(textwrap.fill(line, 110, initial_indent="    ", subsequent_indent="      "), flush=True)


def show_log(entry: dict[str, Any]) -> None:
    """Print a log entry's first line, and the first frame of its stack."""
    lines = f"{entry['text']}\n{entry.get('stack', '')}".splitlines()
    frame = next((line.strip() for line in lines if line.lstrip().startswith("at ") and APP.name in line), "")
    show(f"{entry['source']}: {lines[0]}\n  {frame}".replace(f"{ROOT}{os.sep}", "").rstrip())


async def launch(tour: Tour) -> None:
    """Start the Notes app"""
    # Not every machine has a working GL, and the demo needs none.
    app = await tour.call(
        "start_app", main=str(APP.relative_to(ROOT)), userDataDir="temp", args=["--disable-gpu"]
    )
    show(f'"{app["title"]}" is up on Electron {app["electronVersion"]}.')
    for note in app.get("notes", []):
        show(note)
    await tour.call("wait_for_selector", selector="#note-3")


async def look(tour: Tour) -> None:
    """What is in the list?"""
    show((await tour.call("snapshot", selector="#note-list"))["snapshot"])


async def startup_error(tour: Tour) -> None:
    """Did anything go wrong before the window opened?"""
    for entry in (await tour.call("console_logs", source="main", type="error"))["entries"]:
        show_log(entry)


STEPS = (launch, look, startup_error)


async def main() -> int:
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "electroscope"], cwd=ROOT, env=dict(os.environ)
    )
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        print(f"Connected to Electroscope over MCP: {len((await session.list_tools()).tools)} tools.")
        tour = Tour(session)
        try:
            for number, step in enumerate(STEPS, 1):
                print(f"\n{number}. {step.__doc__}")
                await step(tour)
            await tour.call("stop_app")
        except ToolFailed as error:
            print(error, file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
