"""macOS and Windows: AX and UI Automation, through xa11y."""

import asyncio
import contextlib
import itertools
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import TypeVar

import xa11y

from electroscope.core.geometry import Rect
from electroscope.desktop.trees.nodes import MENUS, TOGGLES, Listing, Node, Range, TreeWindow

_T = TypeVar("_T")

_ROLES = {
    **dict.fromkeys(("text_field", "text_area"), "textbox"),
    **dict.fromkeys(("unknown", "split_group"), "group"),
    **{"static_text": "text", "radio_button": "radio", "image": "img", "web_area": "document"},
    **{"tab_group": "tablist", "table_row": "row", "table_cell": "cell"},
}
_CHECKS = {"on": "checked", "off": "unchecked", "mixed": "mixed"}
_AT_ONCE = 4
# The systems give a scroll bar's value as a share of the whole, and no step.
_LINE_SHARE, _PAGE_SHARE = 0.02, 0.2


def _in_thread(work: Callable[[], _T]) -> "asyncio.Future[_T | None]":
    """A call into a hung program cannot be ended, so each has a thread that nothing waits for at exit."""
    done: Future[_T | None] = Future()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work())
            except xa11y.XA11yError:
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(done)


class Portable:
    def __init__(self, scale: float) -> None:
        self._scale = scale
        """Physical pixels for each of xa11y's."""
        self._known: list[TreeWindow] = []
        self._numbers = itertools.count()
        self._turns: dict[int | None, asyncio.Semaphore] = {}

    async def windows(self, pid: int | None, seconds: float) -> Listing:
        def find() -> list[xa11y.App]:
            return [xa11y.App.by_pid(pid, timeout=0)] if pid else xa11y.App.list()

        try:
            apps = await asyncio.wait_for(_in_thread(find), seconds + 3) or []
        except TimeoutError:
            return Listing([], {one.pid: one.app_name for one in self._known if pid in (None, one.pid)})
        asked = [(app, _in_thread(app.windows)) for app in apps if app.pid]
        if asked:
            await asyncio.wait([future for _, future in asked], timeout=seconds)
        listing = Listing([], {})
        for app, future in asked:
            assert app.pid
            if future.done():
                listing.windows.extend(self._recognize(app.pid, app.name, future.result() or []))
            else:
                listing.silent[app.pid] = app.name
        return listing

    def _recognize(self, pid: int, name: str, elements: list[xa11y.Element]) -> list[TreeWindow]:
        """A window has no lasting id, so it is known again by its title, or else by its place."""
        earlier = [one.root for one in self._known if one.pid == pid]
        roots = [self._node(element, None, None) for element in elements]
        for traits in (("name", "box"), ("name",), ("box",)):
            for root, old in itertools.product(roots, list(earlier)):
                same = all(getattr(root, trait) == getattr(old, trait) for trait in traits)
                if same and root.key is None and old in earlier:
                    root.key = old.key
                    earlier.remove(old)
        for root in roots:
            root.key = root.key or (pid, next(self._numbers))
        found = [TreeWindow(self, root, pid, name) for root in roots]
        self._known = [one for one in self._known if one.pid != pid] + found
        return found

    def _node(self, element: xa11y.Element, key: Hashable, parent: Node | None) -> Node:
        role = _ROLES.get(element.role, element.role.replace("_", ""))
        flags = {
            "active": element.active,
            "focused": element.focused,
            "minimized": element.minimized,
            "modal": element.modal,
            "selected": element.selected,
            "disabled": not element.enabled,
            "expanded": element.expanded,
            "collapsed": element.expanded is False,
            "multiline": element.role == "text_area",
            "readonly": role == "textbox" and not element.editable,
            "password": any(
                "Secure" in str(v) or v == "password text" for k, v in element.raw.items() if "role" in k
            ),
            _CHECKS.get(element.checked or "", ""): element.checked and role in TOGGLES,
        }
        node = Node(key, role, element.name or "", handle=element, parent=parent)
        node.states = [state for state, holds in flags.items() if holds]
        node.value = element.value if element.value != element.name or role != "text" else None
        if role == "textbox":
            node.value = node.value or ""
        if (box := element.bounds) and element.visible and box.width and box.height and box.x > -(2**30):
            node.box = Rect(box.x, box.y, box.width, box.height).scaled(self._scale)
        if element.numeric_value is not None and role not in TOGGLES:
            node.range = Range(element.numeric_value, element.min_value or 0, element.max_value or 1)
            node.value = f"{element.numeric_value:.10g}"
        return node

    async def children(self, node: Node) -> list[Node]:
        async with self._turns.setdefault(node.handle.pid, asyncio.Semaphore(_AT_ONCE)):
            elements = await _in_thread(node.handle.children) or []
        holds_unseen = node.role in (*MENUS, "list", "table", "row")
        return [
            self._node(element, (node.key, at), node)
            for at, element in enumerate(elements)
            if element.visible or holds_unseen
        ]

    async def refresh(self, node: Node) -> Node | None:
        """An element of xa11y's is a snapshot, so it is read again as its parent's child."""
        if node.parent:
            siblings = await self.children(node.parent)
        else:
            siblings = [one.root for one in (await self.windows(node.handle.pid, 30)).windows]
        return next((one for one in siblings if (one.key, one.role) == (node.key, node.role)), None)

    async def _try(self, *ways: Callable[[], object]) -> bool:
        def run() -> bool:
            for way in ways:
                with contextlib.suppress(xa11y.ActionNotSupportedError):
                    way()
                    return True
            return False

        return bool(await _in_thread(run))

    async def press(self, node: Node, count: int = 1) -> bool:
        element: xa11y.Element = node.handle
        if node.role == "textbox":
            end = len(node.value or "")
            return await self._try(lambda: element.select_text(end, end))
        if node.role in ("listitem", "row", "cell", "tab", "treeitem"):
            return await self._try(*[element.select] * (count == 1), element.press)
        return count == 1 and await self._try(element.press, element.toggle, element.select, element.expand)

    async def write(self, node: Node, value: str | float) -> bool:
        if isinstance(value, str):
            return await self._try(lambda: node.handle.set_value(value))
        return await self._try(lambda: node.handle.set_numeric_value(value))

    async def insert(self, node: Node, text: str) -> bool:
        return await self._try(lambda: node.handle.type_text(text))

    async def scroll_step(self, bar: Node, page: bool) -> float:
        return (bar.range.high - bar.range.low) * (_PAGE_SHARE if page else _LINE_SHARE) if bar.range else 0

    async def focus(self, node: Node) -> bool:
        return await self._try(node.handle.focus if node.parent else node.handle.activate)
