"""Six debugging jobs: the calls and bytes that each server needs to show the answer."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.contenders import DevToolsMcp, ElectronDriver, Electroscope, PlaywrightMcp, field
from benchmarks.operations import Contender
from benchmarks.report import Table, verdict
from benchmarks.setting import NOTES, Options

MOST_CALLS = 2
MOST_BYTES = 2000

Step = tuple[str, dict[str, Any]]
# The time that a model takes between calls. The peers get it free of charge; Electroscope goes without.
PAUSE: Step = ("", {})

EDITOR_STATE = """{
  const element = document.querySelector('#editor');
  const fiber = element[Object.keys(element).find((key) => key.startsWith('__reactFiber'))];
  return fiber.return.memoizedState.next.memoizedState;
}"""
SIDEBAR_LIMITS = """{
  const { width, minWidth, maxWidth } = getComputedStyle(document.querySelector('#sidebar'));
  return { width, 'min-width': minWidth, 'max-width': maxWidth };
}"""
SEND_SHORTCUT = """electron.BrowserWindow.getAllWindows()[0].webContents.sendInputEvent(
  { type: 'keyDown', keyCode: 'S', modifiers: [process.platform === 'darwin' ? 'meta' : 'control'] })"""


@dataclass(frozen=True)
class Job:
    title: str
    # What the replies must hold between them for the job to count as done.
    evidence: Sequence[str]
    # The shortest way that we know for each server. A `uid` is given as the element's line in a snapshot.
    routes: dict[type[Contender], Sequence[Step]]


JOBS = [
    Job(
        "Why a splitter stops",
        ["max-width", "360"],
        {
            Electroscope: [("drag", {"selector": "#sidebar-splitter", "dx": 200})],
            ElectronDriver: [
                ("get_bbox", {"selector": "#sidebar-splitter"}),
                (
                    "drag",
                    {"from": {"x": 283, "y": 320}, "to": {"x": 483, "y": 320}, "detectSelector": "#sidebar"},
                ),
                ("get_computed_style", {"selector": "#sidebar", "properties": ["min-width", "max-width"]}),
            ],
            PlaywrightMcp: [
                ("browser_snapshot", {"target": "#sidebar-splitter", "boxes": True}),
                ("browser_mouse_drag_xy", {"startX": 283, "startY": 320, "endX": 483, "endY": 320}),
                ("browser_evaluate", {"function": f"() => {SIDEBAR_LIMITS}"}),
            ],
            DevToolsMcp: [("get_css_styles", {"uid": "complementary"})],
        },
    ),
    Job(
        "A start-up error",
        ["Could not import the old preferences", "SyntaxError"],
        {
            Electroscope: [("console_logs", {"type": "error"})],
            ElectronDriver: [("console_logs", {})],
            PlaywrightMcp: [("browser_console_messages", {"level": "error", "all": True})],
            DevToolsMcp: [("list_console_messages", {})],
        },
    ),
    Job(
        "A failing request from main",
        ["/api/sync", "503"],
        {
            Electroscope: [("network_requests", {"failed": True})],
            ElectronDriver: [("console_logs", {})],
            PlaywrightMcp: [("browser_network_requests", {"static": False, "all": True})],
            DevToolsMcp: [("list_network_requests", {})],
        },
    ),
    Job(
        "A second window's log",
        ["Settings schema is out of date"],
        {
            Electroscope: [
                ("click", {"selector": "#open-settings"}),
                ("console_logs", {"source": "renderer", "type": "warning"}),
            ],
            ElectronDriver: [
                ("click", {"selector": "#open-settings"}),
                PAUSE,
                ("switch_window", {"titleMatch": "Settings"}),
                ("console_logs", {}),
            ],
            PlaywrightMcp: [
                ("browser_click", {"target": "#open-settings"}),
                PAUSE,
                ("browser_tabs", {"action": "select", "index": 1}),
                ("browser_console_messages", {"level": "warning"}),
            ],
            DevToolsMcp: [
                ("click", {"uid": 'button "Settings"'}),
                PAUSE,
                ("list_pages", {}),
                # It misses what a window logged before it attached, so the page has to log again.
                ("navigate_page", {"pageId": 2, "type": "reload"}),
                ("list_console_messages", {"pageId": 2}),
            ],
        },
    ),
    Job(
        "Save by shortcut",
        ["Saved"],
        {
            Electroscope: [("press", {"key": "ControlOrMeta+s"}), ("get_text", {"selector": "#status"})],
            ElectronDriver: [
                ("eval_main", {"js": SEND_SHORTCUT}),
                PAUSE,
                ("get_text", {"selector": "#status"}),
            ],
            PlaywrightMcp: [
                ("browser_press_key", {"key": "ControlOrMeta+s"}),
                PAUSE,
                ("browser_snapshot", {"target": "#status"}),
            ],
            DevToolsMcp: [("press_key", {"key": "Control+s", "includeSnapshot": True})],
        },
    ),
    Job(
        "A component's state",
        ["paused", "unsavedEdits"],
        {
            Electroscope: [("react_inspect", {"selector": "react=Editor"})],
            ElectronDriver: [("eval_renderer", {"js": EDITOR_STATE})],
            PlaywrightMcp: [("browser_evaluate", {"function": f"() => {EDITOR_STATE}"})],
            DevToolsMcp: [("evaluate_script", {"function": f"() => {EDITOR_STATE}"})],
        },
    ),
]


async def _take(server: Contender, step: Step) -> None:
    tool, arguments = step
    if step is PAUSE:
        await asyncio.sleep(2)
        return
    if isinstance(server, DevToolsMcp) and tool != "list_pages":
        arguments = {"pageId": server.page_id, **arguments}
        if "uid" in arguments:
            arguments["uid"] = await server.uid(arguments["uid"])
    await server.call(tool, **arguments)


async def _attempt(job: Job, contender: type[Contender]) -> tuple[str, bool]:
    """Do the job after a new launch. Returns what it cost, and whether that is within the target."""
    route = job.routes[contender]
    async with contender.running(NOTES) as server:
        await server.until("document.querySelector('#sync-state').textContent === 'Offline'")
        server.replies.clear()
        for step in route:
            await _take(server, step)
        replies = list(server.replies)
    if not all(any(fact in reply.text for reply in replies) for fact in job.evidence):
        return "not found", False
    calls, size = len(replies), sum(reply.size for reply in replies)
    scripted = any(arguments.keys() & {"js", "function"} for _, arguments in route)
    cost = f"{calls} call{'s' * (calls > 1)}, {size:,} B{', with JavaScript' * scripted}"
    return cost, calls <= MOST_CALLS and size <= MOST_BYTES and not scripted


async def run(options: Options) -> Table:
    contenders = field(options)
    rows = []
    for job in JOBS:
        attempts = [await _attempt(job, contender) for contender in contenders]
        target = verdict(attempts[0][1], f"{MOST_CALLS} calls, 2 KB, no JavaScript")
        rows.append([job.title, *(cost for cost, _ in attempts), target])
    method = (
        "Calls and reply bytes after a new launch of the Notes app, by the shortest route that we know "
        'for each server, with selectors known. "Not found" means that the replies did not hold the answer.'
    )
    return Table("Six jobs", method, ["Job", *(contender.name for contender in contenders), "Target"], rows)
