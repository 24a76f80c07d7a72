"""Menus."""

from pydantic import Field

from electroscope.actions.effects import Effects
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.dispatch.arguments import WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.menus.protocol import MenuClicked, MenuKind, Menus, click_item, list_menus

_ATTACHED = "A tray's or a window's own menu that was set before attach_app is not known."


class MenuClickArgs(WindowArgs):
    path: list[str] = Field(min_length=1)
    """Labels, as ["File", "Save"]."""
    menu: MenuKind | None = None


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
    menus, hello = await call.app.main(list_menus(await _window_id(call, args))), call.app.process.hello
    menus.hint = join_hints(
        call.app.blind_spots.hint(["menus"]), None if hello and hello["early"] else _ATTACHED
    )
    return menus


@tool(core=True, input="menu", answers_dialog=True)
async def menu_click(call: Call, args: MenuClickArgs) -> MenuClicked:
    """Click a native menu item: of the open context menu, else the application's, else a tray's."""
    clicked = await call.app.main(click_item(await _window_id(call, args), args.path, args.menu))
    clicked.effects = Effects(changed=clicked.checked is not None)
    return clicked
