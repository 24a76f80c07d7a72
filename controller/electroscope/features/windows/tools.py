"""Windows."""

import asyncio
import contextlib

from electroscope.app.call import Call
from electroscope.app.protocol import PageInfo, page_info
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Model
from electroscope.core.text import shorten
from electroscope.dispatch.arguments import RevealArgs, TimedArgs, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.electron.protocol import cdp
from electroscope.features.windows import protocol
from electroscope.features.windows.protocol import Listed, NativeRow, PageRow, ViewRow


class WindowRow(NativeRow):
    index: int


class WindowList(Model):
    count: int
    windows: list[WindowRow]
    views: list[ViewRow]


class ListWindowsArgs(TimedArgs, RevealArgs): ...


class SwitchArgs(ListWindowsArgs, WindowArgs):
    index: int | None = None
    title_match: str | None = None


class Switched(Model):
    title: str
    url: str
    window_id: int


@tool(core=True, read_only=True)
async def windows_list(call: Call, args: ListWindowsArgs) -> WindowList:
    """Every window, and in `views` every view and webview. Page tools take their `windowId`."""
    app = call.app
    listed = await (app.main(protocol.list_windows()) if app.has_agent else _list_over_cdp(call))
    await app.sync()
    current = app.windows.current()

    for row in (*listed.windows, *listed.views):
        window = app.windows.open.get(row.window_id or 0)
        row.url = shorten(row.url, 300)
        if window:
            row.current, row.crashed = window is current or None, window.crashed or None
    windows = [WindowRow(index=index, **vars(row)) for index, row in enumerate(listed.windows)]
    return WindowList(count=len(windows), windows=windows, views=listed.views)


async def _list_over_cdp(call: Call) -> Listed:
    """Without the agent, a page is all that is known of its window."""
    targets = (await call.app.relay(cdp("Target.getTargets")))["targetInfos"]
    titles = {target["targetId"]: target["title"] for target in targets}
    flags = dict.fromkeys(("focused", "minimized", "maximized", "destroyed"), False)
    listed = Listed(windows=[], views=[])
    for page in call.app.windows.open.values():
        row = {
            "window_id": page.id,
            "title": titles.get(page.target_id, ""),
            "url": page.url,
            "visible": True,
        }
        if page.kind == "window":
            listed.windows.append(NativeRow(id=page.id, **row, **flags))
        else:
            listed.views.append(ViewRow(kind=page.kind, **row))
    return listed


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
        call.app.main(protocol.focus(window.id)) if call.app.has_agent else window.cdp("Page.bringToFront")
    )
    page: PageRow | PageInfo = row
    if not window.blocked and await call.app.intake.until(
        lambda: window.stage, min(call.remaining_ms / 1000, 2)
    ):
        with contextlib.suppress(ToolError, TimeoutError):
            page = await asyncio.wait_for(window.run(page_info()), 1)
    return Switched(title=page.title, url=shorten(page.url, 500), window_id=window.id)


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
