"""Menus."""

import re
from typing import get_args

from pydantic import Field, field_validator

from electroscope.actions.effects import Effects
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.dispatch.arguments import WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.menus.protocol import Items, MenuClicked, MenuKind, Menus, click_item, list_menus

_ATTACHED = "A tray's or a window's own menu that was set before attach_app is not known."


class MenuListArgs(WindowArgs):
    match: str | None = None
    """Text in a label, id or accelerator."""


class MenuClickArgs(WindowArgs):
    path: list[str] = Field(min_length=1)
    """Labels, as ["File", "Save"]."""
    menu: MenuKind | None = None

    @field_validator("path", mode="before")
    @classmethod
    def _as_written(cls, given: object) -> object:
        """People write a path as "File > Save"."""
        return re.split(r"\s*(?:-?>|→)\s*", given.strip()) if isinstance(given, str) else given


def _matching(items: Items, text: str) -> Items:
    """The items that have the text, each whole, and the menus that lead to them."""
    kept = []
    for item in items:
        if any(text in str(item.get(key, "")).casefold() for key in ("label", "id", "role", "accelerator")):
            kept.append(item)
        elif inner := _matching(item.get("submenu", []), text):
            kept.append({**item, "submenu": inner})
    return kept


async def _window_id(call: Call, args: WindowArgs) -> int | None:
    """None for an app that has only a tray. A menu also works for a page that has crashed."""
    if args.window_id is None and not call.app.windows.current():
        return None
    window = await call.window(usable=False)
    if not window.blocked:
        call.watch(window.watchers)
    return window.id


@tool(read_only=True)
async def menu_list(call: Call, args: MenuListArgs) -> Menus:
    """The application menu, the open context menu and tray menus."""
    menus, hello = await call.app.main(list_menus(await _window_id(call, args))), call.app.process.hello
    if args.match:
        for kind in get_args(MenuKind):
            if items := getattr(menus, kind):
                setattr(menus, kind, _matching(items, args.match.strip().casefold()))
    unmatched = args.match and not any(getattr(menus, kind) for kind in get_args(MenuKind))
    menus.hint = join_hints(
        "No item matches." if unmatched else None,
        call.app.blind_spots.hint(["menus"]),
        None if hello and hello["early"] else _ATTACHED,
    )
    return menus


@tool(core=True, input="menu", answers_dialog=True)
async def menu_click(call: Call, args: MenuClickArgs) -> MenuClicked:
    """Click a native menu item: of the open context menu, else the application's, else a tray's."""
    clicked = await call.app.main(click_item(await _window_id(call, args), args.path, args.menu))
    clicked.effects = Effects(changed=clicked.checked is not None)
    return clicked
