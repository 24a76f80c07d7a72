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
WRAPPER = textwrap.TextWrapper(110, " " * 4, " " * 6, break_long_words=False, break_on_hyphens=False)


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
    for line in text.replace(f"{ROOT}{os.sep}", "").splitlines():
        print(WRAPPER.fill(line), flush=True)


def show_log(entry: dict[str, Any]) -> None:
    """Print a log entry's first line, and the first frame of its stack."""
    lines = f"{entry['text']}\n{entry.get('stack', '')}".splitlines()
    frame = next((line.strip() for line in lines if line.lstrip().startswith("at ") and APP.name in line), "")
    show(f"{entry['source']}: {lines[0]}\n  {frame}".rstrip())


def show_request(request: dict[str, Any]) -> None:
    outcome = request.get("status") or request.get("error") or "no answer yet"
    show(f"{request['source']}: {request['method']} {request['url']} got {outcome}")


def show_effects(action: dict[str, Any]) -> None:
    """Print what an action's own reply says that it set off."""
    effects = action["effects"]
    for message in effects.get("ipc", []):
        show(f"IPC {message['direction'].replace('_', ' ')}: {message['kind']} {message['channel']}")
    for request in effects.get("requests", []):
        show_request(request)
    for error in effects.get("errors", []):
        show(f"{error['source']}: {error['text']}\n  at {error.get('location', 'an unknown place')}")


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


async def offline(tour: Tour) -> None:
    """Why does it say "Offline"?"""
    await tour.call("wait_for_selector", selector="#sync-state:has-text('Offline')")
    for request in (await tour.call("network_requests", failed=True))["requests"]:
        show_request(request)
        show(f"  {(await tour.call('network_request', id=request['id']))['responseBody']}")


async def splitter(tour: Tour) -> None:
    """Why does the sidebar stop growing?"""
    diagnosis = (await tour.call("drag", selector="#sidebar-splitter", dx=200))["diagnosis"]
    show(f"{diagnosis['verdict']}: {diagnosis['summary']}")


async def save(tour: Tour) -> None:
    """Does the menu's shortcut save an edit?"""
    await tour.call("type", selector="#title", text="Release checklist for 1.5")
    show_effects(await tour.call("press", key="ControlOrMeta+s"))
    show(f'The status says "{(await tour.call("get_text", selector="#status"))["text"]}".')


async def value(tour: Tour) -> None:
    """What does main get when a note is saved? Ask its source line, with no edit"""
    show(
        (await tour.call("logpoint", file="store.js", text="const saved", expression="note.title"))["summary"]
    )
    for hit in (await tour.call("click", selector="#save"))["effects"]["hits"]:
        show(f"{hit['source']}: {hit['location']} has note.title = {json.dumps(hit['value'])}")
    await tour.call("logpoint", clear=True)


async def publish(tour: Tour) -> None:
    """Why does Publish do nothing?"""
    show_effects(await tour.call("click", selector="#publish"))


async def state(tour: Tour) -> None:
    """What does the editor hold that the page does not show?"""
    editor = await tour.call("react_inspect", selector="react=Editor")
    show(f"<{editor['name']}> at {editor['source']['file']}:{editor['source']['line']}")
    for hook in editor["hooks"]:
        if hook["kind"] == "useState":
            show(f"  useState: {textwrap.shorten(json.dumps(hook['value']), 90, placeholder=' ...')}")


async def second_window(tour: Tour) -> None:
    """What does the settings window log?"""
    effects = (await tour.call("menu_click", path=["File", "Settings"]))["effects"]
    opened = next(window["windowId"] for window in effects["windows"] if window["event"] == "opened")
    show(f"Window {opened} opened.")
    await tour.call("wait_for_selector", selector="#theme", windowId=opened)
    for entry in (await tour.call("console_logs", type="warning", windowId=opened))["entries"]:
        show_log(entry)


async def picture(tour: Tour) -> None:
    """Leave a picture"""
    path = (await tour.call("screenshot", name="demo"))["path"]
    print(f"    Screenshot: {path}")


STEPS = (launch, look, startup_error, offline, splitter, save, value, publish, state, second_window, picture)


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
