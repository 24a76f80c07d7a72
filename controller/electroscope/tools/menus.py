"""Menus."""

from typing import Any, Literal

from pydantic import Field

from electroscope.app.blind import BlindSpots, join_hints
from electroscope.app.call import Call
from electroscope.core.effects import ActionResult, Effects
from electroscope.core.model import Model
from electroscope.tools.base import WindowArgs, tool

MenuKind = Literal["application", "context", "tray", "dock"]
Items = list[dict[str, Any]]

_ATTACHED = "A tray's or a window's own menu that was set before attach_app is not known."


class Menus(Model):
    application: Items = Field(default_factory=list)
    """Each item has `label` and, where they apply, `id`, `role`, `type`, `accelerator`, `checked`,
    `enabled: false`, `visible: false` and `submenu`."""
    context: Items | None = None
    tray: Items | None = None
    dock: Items | None = None
    hint: str | None = None


class MenuClickArgs(WindowArgs):
    path: list[str] = Field(min_length=1)
    """Labels, as ["File", "Save"]."""
    menu: MenuKind | None = None


class MenuClicked(ActionResult):
    menu: MenuKind | None = None
    label: str | None = None
    checked: bool | None = None


async def _window_id(call: Call, args: WindowArgs) -> int | None:
    """None for an app that has only a tray. A menu also works for a page that has crashed."""
    if args.window_id is None and not call.app.windows.current():
        return None
    window = await call.window(usable=False)
    if not window.blocked:
        call.watch(window.watchers)
    return window.id


@tool(read_only=True)
async def menu_list(call: Call, args: WindowArgs) -> Menus:
    """The application menu, the open context menu and tray menus."""
    menus = await call.app.main("menus.list", {"windowId": await _window_id(call, args)})
    attached = None if (call.app.process.hello or {}).get("early") else _ATTACHED
    return Menus(**menus, hint=join_hints(call.app.part(BlindSpots).hint(["menus"]), attached))


@tool(core=True)
async def menu_click(call: Call, args: MenuClickArgs) -> MenuClicked:
    """Click a native menu item: of the open context menu, else the application's, else a tray's."""
    params = {"windowId": await _window_id(call, args), "path": args.path, "only": args.menu}
    clicked = await call.app.main("menus.click", params)
    return MenuClicked(**clicked, effects=Effects(changed="checked" in clicked))
