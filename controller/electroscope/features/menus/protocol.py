"""Reading and clicking native menus."""

from typing import Any, Literal

from pydantic import Field

from electroscope.actions.effects import ActionResult
from electroscope.core.model import Model
from electroscope.core.wire import (
    main_command,
)

MenuKind = Literal["application", "context", "tray", "dock"]
Items = list[dict[str, Any]]


class Menus(Model):
    application: Items = Field(default_factory=list)
    """Each item has `label` and, where they apply, `id`, `role`, `type`, `accelerator`, `checked`,
    `enabled: false`, `visible: false` and `submenu`."""
    context: Items | None = None
    tray: Items | None = None
    dock: Items | None = None
    hint: str | None = None


class MenuClicked(ActionResult):
    menu: MenuKind | None = None
    label: str | None = None
    checked: bool | None = None


@main_command("menus.list")
def list_menus(window_id: int | None) -> Menus: ...


@main_command("menus.click")
def click_item(window_id: int | None, path: list[str], only: MenuKind | None) -> MenuClicked: ...


@main_command("menus.keyedRuns")
def keyed_runs() -> int:
    """How often a key has run a menu item."""
