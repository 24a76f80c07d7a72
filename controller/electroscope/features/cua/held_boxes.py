"""Dialogs and context menus that are held off the screen, as windows with a tree.

Under Wayland no tool could reach the real ones."""

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.core.errors import bad_argument
from electroscope.core.records import DialogRecord
from electroscope.desktop.trees.nodes import Listing, Node, TreeWindow
from electroscope.features.dialogs.answering import Dialogs
from electroscope.features.dialogs.protocol import Answer
from electroscope.features.menus.protocol import Items, click_item, list_menus

_PATH = "Path"


class HeldBoxes(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._paths: dict[float, str] = {}

    def _open(self) -> list[DialogRecord]:
        """Only the newest dialog can be answered."""
        records = [one for one in self.app.journal.read(["dialog"]) if isinstance(one, DialogRecord)]
        return list({one.type == "menu": one for one in records if one.state == "open"}.values())

    async def windows(self, pid: int | None, seconds: float) -> Listing:
        roots = (
            Node(
                ("held", one.t),
                "menu" if one.type == "menu" else "dialog",
                one.title or one.message,
                handle=one,
            )
            for one in self._open()
        )
        return Listing([TreeWindow(self, root, pid or 0, "") for root in roots], {})

    async def children(self, node: Node) -> list[Node]:
        if node.role == "menuitem":
            return self._items(node, node.handle.get("submenu"))
        record: DialogRecord = node.handle
        if record.type == "menu":
            return self._items(node, (await self.app.main(list_menus(None))).context)
        parts = [("text", text) for text in (record.message, record.detail) if text]
        is_file = record.type in ("open", "save")
        parts += [("textbox", _PATH)] * is_file
        parts += [
            ("button", one) for one in record.buttons or (record.type.title() if is_file else "OK", "Cancel")
        ]
        nodes = [Node((node.key, at), *part, is_leaf=True, parent=node) for at, part in enumerate(parts)]
        for one in nodes:
            if one.role == "textbox":
                one.value, one.states = self._path(record), ["focused", "multiline"]
        return nodes

    def _items(self, menu: Node, items: Items | None) -> list[Node]:
        nodes = []
        for at, item in enumerate(items or []):
            if (label := item.get("label")) and item.get("visible", True):
                states = ["disabled"] * (not item.get("enabled", True))
                states += ["checked"] * item.get("checked", False)
                nodes.append(Node((menu.key, at), "menuitem", label, None, states, handle=item, parent=menu))
        return nodes

    def _path(self, record: DialogRecord) -> str:
        return self._paths.get(record.t, record.default_path or "")

    async def refresh(self, node: Node) -> Node | None:
        if node.parent:
            return next((one for one in await self.children(node.parent) if one.key == node.key), None)
        return next(
            (one.root for one in (await self.windows(None, 0)).windows if one.root.key == node.key), None
        )

    async def press(self, node: Node, count: int = 1) -> bool:
        *path, root = node.lineage()
        record: DialogRecord = root.handle
        is_command = node.role == "menuitem" and not node.handle.get("submenu")
        if is_command:
            await self.app.main(click_item(None, [one.name for one in reversed(path)], "context"))
        elif node.role == "button" and record.buttons:
            await self._answer(Answer(action="accept", button=node.name))
        elif node.role == "button":
            await self.answer(root, accept=node.name != "Cancel")
        return is_command or node.role in ("button", "textbox")

    async def answer(self, root: Node, *, accept: bool) -> bool:
        """As Enter or Escape would."""
        record: DialogRecord = root.handle
        if record.type == "menu":
            window = self.app.windows.open.get(record.window_id or 0)
            if window and not accept:
                await window.cdp(
                    "Input.dispatchKeyEvent",
                    {"type": "rawKeyDown", "key": "Escape", "windowsVirtualKeyCode": 27},
                )
            return bool(window and not accept)
        paths = None
        if accept and record.type in ("open", "save"):
            paths = [line for line in self._path(record).splitlines() if line.strip()]
            if not paths:
                raise bad_argument(
                    "The dialog has no path yet.", f"Give {_PATH} one with cua_set_value, or cancel."
                )
        await self._answer(Answer(action="accept" if accept else "dismiss", file_paths=paths))
        return True

    async def _answer(self, answer: Answer) -> None:
        await self.app.state(Dialogs).answer(answer, None, None)

    async def write(self, node: Node, value: str | float) -> bool:
        assert node.parent
        self._paths = {node.parent.handle.t: str(value)}
        return True

    async def insert(self, node: Node, text: str) -> bool:
        return await self.write(node, (node.value or "") + text)

    async def scroll_step(self, bar: Node, page: bool) -> float:
        """It has no scroll bar."""
        return 0

    async def focus(self, node: Node) -> bool:
        return False
