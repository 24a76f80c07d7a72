"""Ten debugging jobs: the calls and bytes that each server needs to show the answer."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.client import CallFailed
from benchmarks.contenders import (
    AgentBrowser,
    DevToolsMcp,
    ElectronDriver,
    Electroscope,
    PlaywrightMcp,
    Stagewright,
    field,
)
from benchmarks.operations import Contender
from benchmarks.report import Table, verdict
from benchmarks.setting import NOTES, App, Options

MOST_CALLS = 2
MOST_BYTES = 2000
SCRIPT_ARGUMENTS = {"js", "function", "expression", "logpoints", "code", "script"}
SHOP = App(NOTES.folder.with_name("shop"), "#add")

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
    app: App = NOTES
    # What the user has clicked before asking.
    clicked: str | None = None


class DevToolsMcpWithHeaps(DevToolsMcp):
    """Its tools that read heap snapshots are optional, and left out of the other parts."""

    @classmethod
    def command(cls, address: str) -> list[str]:
        return [*super().command(address), "--memoryDebugging"]


def _clicking(selector: str) -> dict[str, Any]:
    return {"steps": [{"tool": "click", "args": {"selector": selector}}]}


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
            Stagewright: [
                (
                    "electron_get_computed_style",
                    {"selector": "#sidebar", "properties": ["min-width", "max-width"]},
                )
            ],
            AgentBrowser: [("agent_browser_get_styles", {"selector": "#sidebar"})],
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
            Stagewright: [("electron_console_logs", {})],
            AgentBrowser: [("agent_browser_console", {}), ("agent_browser_errors", {})],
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
            Stagewright: [("electron_console_logs", {})],
            AgentBrowser: [("agent_browser_network_requests", {})],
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
            Stagewright: [
                ("electron_click", {"selector": "#open-settings"}),
                PAUSE,
                ("electron_console_logs", {"type": "warning"}),
            ],
            AgentBrowser: [
                ("agent_browser_click", {"selector": "#open-settings"}),
                PAUSE,
                ("agent_browser_console", {}),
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
            Stagewright: [
                ("electron_eval_main", {"code": f"const electron = electronApp; {SEND_SHORTCUT}"}),
                PAUSE,
                ("electron_get_text", {"selector": "#status"}),
            ],
            AgentBrowser: [
                ("agent_browser_press", {"key": "Control+s"}),
                PAUSE,
                ("agent_browser_get_text", {"selector": "#status"}),
            ],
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
            Stagewright: [("electron_eval_renderer", {"code": EDITOR_STATE})],
            AgentBrowser: [("agent_browser_eval", {"script": f"(() => {EDITOR_STATE})()"})],
        },
    ),
    Job(
        "A wrong value in main",
        # An empty basket costs -5. Only a function's locals in main say why.
        ["discount", "subtotal", "checkOut"],
        {
            Electroscope: [
                ("logpoint", {"file": "cart.ts", "line": 17}),
                ("click", {"selector": "#checkout"}),
            ],
            DevToolsMcp: [
                ("set_logpoints", {"logpoints": ["src/cart.ts:17 [discount, subtotal, new Error().stack]"]}),
                ("click", {"uid": 'button "Check out"'}),
                PAUSE,
                ("list_console_messages", {}),
            ],
        },
        SHOP,
    ),
    Job(
        "A slow click",
        ["rankProducts", "rebuildIndex"],
        {
            Electroscope: [("profile", _clicking("#search"))],
            DevToolsMcp: [
                ("performance_start_trace", {"reload": False, "autoStop": False}),
                ("click", {"uid": 'button "Search"'}),
                PAUSE,
                ("performance_stop_trace", {}),
            ],
            AgentBrowser: [
                ("agent_browser_profiler_start", {}),
                ("agent_browser_click", {"selector": "#search"}),
                PAUSE,
                ("agent_browser_profiler_stop", {}),
            ],
        },
        SHOP,
    ),
    Job(
        "A leak",
        ["openPreviews", "preview.ts"],
        {
            Electroscope: [("leak_check", _clicking("#preview"))],
            DevToolsMcp: [
                ("take_heapsnapshot", {"filePath": "a.heapsnapshot"}),
                ("click", {"uid": 'button "Preview"'}),
                ("take_heapsnapshot", {"filePath": "b.heapsnapshot"}),
                (
                    "compare_heapsnapshots",
                    {"baseFilePath": "a.heapsnapshot", "currentFilePath": "b.heapsnapshot"},
                ),
            ],
        },
        SHOP,
    ),
    Job(
        "What is wrong?",
        ["Could not import the old preferences", "/api/sync", "/api/publish", "The publishing queue is full"],
        {
            Electroscope: [("problems", {})],
            ElectronDriver: [("console_logs", {})],
            PlaywrightMcp: [
                ("browser_console_messages", {"level": "error", "all": True}),
                ("browser_network_requests", {"static": False, "all": True}),
            ],
            DevToolsMcp: [("list_console_messages", {}), ("list_network_requests", {})],
            Stagewright: [("electron_console_logs", {})],
            AgentBrowser: [
                ("agent_browser_console", {}),
                ("agent_browser_errors", {}),
                ("agent_browser_network_requests", {}),
            ],
        },
        clicked="#publish",
    ),
]


async def _take(server: Contender, step: Step) -> None:
    tool, arguments = step
    if step is PAUSE:
        await asyncio.sleep(2)
        return
    if isinstance(server, DevToolsMcp) and tool not in ("list_pages", "compare_heapsnapshots"):
        arguments = {"pageId": server.page_id, **arguments}
        if "uid" in arguments:
            arguments["uid"] = await server.uid(arguments["uid"])
    arguments = {
        name: str(server.scratch / value) if name.endswith("Path") else value
        for name, value in arguments.items()
    }
    await server.call(tool, **arguments)


async def _attempt(job: Job, contender: type[Contender]) -> tuple[str, bool]:
    """Do the job after a new launch. Returns what it cost, and whether that is within the target."""
    if not (route := job.routes.get(contender)):
        return "no route known", False
    async with (DevToolsMcpWithHeaps if contender is DevToolsMcp else contender).running(job.app) as server:
        if job.app is NOTES:
            await server.until("document.querySelector('#sync-state').textContent === 'Offline'")
        if job.clicked:
            await server.eval_renderer(f"document.querySelector('{job.clicked}').click()")
            await _take(server, PAUSE)
        server.replies.clear()
        try:
            for step in route:
                await _take(server, step)
        except CallFailed:
            return f"`{step[0]}` refused", False
        replies = list(server.replies)
    if not all(any(fact in reply.text for reply in replies) for fact in job.evidence):
        return "not found", False
    calls, size = len(replies), sum(reply.size for reply in replies)
    scripted = any(arguments.keys() & SCRIPT_ARGUMENTS for _, arguments in route)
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
        "Calls and reply bytes after a new launch, by the shortest route that we know for each server, with "
        "selectors and the logpoint's line known. The wrong value, the slow click and the leak are in the "
        "minified Shop app, where the answer is the source's own names; the other jobs are in Notes. "
        '"Not found" means that the replies did not hold the answer.'
    )
    return Table("Ten jobs", method, ["Job", *(contender.name for contender in contenders), "Target"], rows)
