"""Windows."""

import asyncio
import contextlib
from typing import Any

from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Box, Model
from electroscope.core.text import shorten
from electroscope.dispatch.arguments import TimedArgs, WindowArgs
from electroscope.dispatch.tool import tool


class PageRow(Model):
    window_id: int | None
    """Null for a BaseWindow, which shows only its views."""
    title: str
    url: str
    visible: bool
    current: bool | None = None
    crashed: bool | None = None


class WindowRow(PageRow):
    index: int
    id: int
    """Electron's id of the native window."""
    focused: bool
    minimized: bool
    maximized: bool
    destroyed: bool
    bounds: Box | None = None


class ViewRow(PageRow):
    kind: str
    owner_id: int | None = None
    """The `id` of the window that it is in."""


class WindowList(Model):
    count: int
    windows: list[WindowRow]
    views: list[ViewRow]


class SwitchArgs(WindowArgs):
    index: int | None = None
    title_match: str | None = None


class Switched(Model):
    title: str
    url: str
    window_id: int


@tool(core=True, read_only=True)
async def windows_list(call: Call, args: TimedArgs) -> WindowList:
    """Every window, and in `views` every view and webview. Page tools take their `windowId`."""
    app = call.app
    listed = await (app.main("windows.list") if app.has_agent else _list_over_cdp(call))
    await app.sync()
    current = app.windows.current()

    def marked(row: dict[str, Any]) -> dict[str, Any]:
        window = app.windows.open.get(row["windowId"])
        crashed = window and window.crashed
        is_current = window is not None and window is current
        return {
            **row,
            "url": shorten(row["url"], 300),
            "current": is_current or None,
            "crashed": crashed or None,
        }

    windows = [WindowRow(index=index, **marked(row)) for index, row in enumerate(listed["windows"])]
    return WindowList(
        count=len(windows), windows=windows, views=[ViewRow(**marked(row)) for row in listed["views"]]
    )


async def _list_over_cdp(call: Call) -> dict[str, list[dict[str, Any]]]:
    """Without the agent, a page is all that is known of its window."""
    targets = (await call.app.relay("cdp", {"method": "Target.getTargets"}))["targetInfos"]
    titles = {target["targetId"]: target["title"] for target in targets}
    flags = {"visible": True, **dict.fromkeys(("focused", "minimized", "maximized", "destroyed"), False)}
    rows = [
        {
            "id": w.id,
            "windowId": w.id,
            "kind": w.kind,
            "title": titles.get(w.target_id, ""),
            "url": w.url,
            **flags,
        }
        for w in call.app.windows.open.values()
    ]
    return {
        "windows": [r for r in rows if r["kind"] == "window"],
        "views": [r for r in rows if r["kind"] != "window"],
    }


@tool(replay="switch")
async def switch_window(call: Call, args: SwitchArgs) -> Switched:
    """Make a window current and focus it: by its index in windows_list, a part of its title, or windowId."""
    listed = await windows_list(call, args)
    row = _pick(listed, args)
    if row.window_id is None and isinstance(row, WindowRow):
        row = next((view for view in listed.views if view.owner_id == row.id), row)
    if row.window_id is None:
        raise ToolError("NOT_FOUND", "no_window", f"{row.title!r} shows no page.", "Pick another window.")
    await call.app.intake.until(lambda: row.window_id in call.app.windows.open, call.remaining_ms / 1000)
    window = call.app.windows.chosen = call.app.windows.get(row.window_id)
    await (
        call.app.main("windows.focus", {"windowId": window.id})
        if call.app.has_agent
        else window.cdp("Page.bringToFront")
    )
    page = {"title": row.title, "url": row.url}
    if not window.blocked and await call.app.intake.until(
        lambda: window.stage, min(call.remaining_ms / 1000, 2)
    ):
        with contextlib.suppress(ToolError, TimeoutError):
            page = await asyncio.wait_for(window.run("info"), 1)
    return Switched(title=page["title"], url=shorten(page["url"], 500), window_id=window.id)


def _pick(listed: WindowList, args: SwitchArgs) -> PageRow:
    rows: list[PageRow] = [*listed.windows, *listed.views]
    hint = f"Open now: {[(row.window_id, row.title) for row in rows]}."
    if args.index is not None:
        if not 0 <= args.index < listed.count:
            raise bad_argument(f"index {args.index} is out of range: there are {listed.count} windows.", hint)
        return listed.windows[args.index]
    if args.window_id is not None:
        found = [row for row in rows if row.window_id == args.window_id]
    elif wanted := args.title_match:
        found = [row for row in rows if wanted in row.title] or [
            r for r in rows if wanted.casefold() in r.title.casefold()
        ]
    else:
        raise bad_argument("switch_window needs index, titleMatch or windowId.", hint)
    if not found:
        raise ToolError(
            "NOT_FOUND", "no_window", f"No window matches {args.title_match or args.window_id!r}.", hint
        )
    return found[0]
