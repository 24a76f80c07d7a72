"""Linux: AT-SPI, spoken directly.

xa11y, which serves the other systems, asks one question at a time here and with no deadline, so one hung
program holds up every listing. It also lacks selection, by which GTK's tabs and rows are picked."""

import asyncio
import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from electroscope.core.geometry import Rect
from electroscope.desktop.trees import atspi_names as names
from electroscope.desktop.trees.bus import ROOT, Bus, Ref
from electroscope.desktop.trees.nodes import MENUS, Listing, Node, Range, TreeWindow

_REGISTRY = "org.a11y.atspi.Registry", ROOT
_LISTS = ("list", "table", "tree")
_ITEMS = ("cell", "listitem", "row", "tab", "treeitem")
_RANGES = ("slider", "spinbutton", "scrollbar", "progressbar")
_LEAVES = (*_RANGES, "img", "separator", "checkbox", "radio")
# A spreadsheet claims two thousand million cells, and would try to make them all.
_MOST_CHILDREN = 400
_NOWHERE = -(2**31)
_LINE_PIXELS = 40
_QT_STEP_PIXELS = 20
_PAGE_SHARE = 0.875
_CLICKS = ("click", "press", "toggle", "jump", "open", "check", "uncheck", "select", "dodefault", "activate")


@dataclass(frozen=True)
class _Program:
    pid: int
    name: str
    is_qt: bool
    is_gtk4: bool
    """It knows no place on the screen, and early versions never say that a widget is showing."""


@dataclass(frozen=True)
class _Handle:
    ref: Ref
    program: _Program
    bits: int
    scrolls: bool
    """It is, or lies in, a pane that scrolls."""
    children: Sequence[Ref] = ()


class AtSpi:
    def __init__(self, bus: Bus) -> None:
        self.bus = bus
        self._pids: dict[str, int] = {}
        self._programs: dict[str, _Program] = {}
        self._overdue: dict[str, asyncio.Task[list[TreeWindow]]] = {}

    async def windows(self, pid: int | None, seconds: float) -> Listing:
        try:
            async with asyncio.timeout(seconds + 3):
                programs = [one[0] for one in await self.bus.call(_REGISTRY, "Accessible.GetChildren") or ()]
                self._pids = {name: self._pids.get(name) or await self.bus.pid_of(name) for name in programs}
        except TimeoutError:
            return Listing([], {})
        # A program that still owes an answer is not waited for again.
        self._overdue = {name: task for name, task in self._overdue.items() if not task.done()}
        wanted = {name: owner for name, owner in self._pids.items() if pid in (None, owner)}
        asked = {name: asyncio.create_task(self._windows_of(name, owner)) for name, owner in wanted.items()}
        if tasks := [task for name, task in asked.items() if name not in self._overdue or pid]:
            await asyncio.wait(tasks, timeout=seconds)
        listing = Listing([], {})
        for name, task in asked.items():
            if task.done():
                listing.windows.extend(task.result())
                continue
            listing.silent[wanted[name]] = known.name if (known := self._programs.get(name)) else ""
            if self._overdue.setdefault(name, task) is not task:
                task.cancel()
        return listing

    async def _windows_of(self, name: str, pid: int) -> list[TreeWindow]:
        root = name, ROOT
        if not (program := self._programs.get(name)):
            toolkit = str(await self.bus.get(root, "Application.ToolkitName")).lower()
            version = str(await self.bus.get(root, "Application.Version"))
            title = await self.bus.get(root, "Accessible.Name") or ""
            is_gtk4 = toolkit == "gtk" and not version.startswith(("2", "3"))
            program = self._programs[name] = _Program(pid, title, toolkit == "qt", is_gtk4)
        refs = await self.bus.call(root, "Accessible.GetChildren") or ()
        nodes = await asyncio.gather(*(self._read(tuple(ref), program, None) for ref in refs))
        shown = (node for node in nodes if node and node.handle.bits & names.VISIBLE)
        return [TreeWindow(self, node, pid, program.name, relative=program.is_gtk4) for node in shown]

    async def children(self, node: Node) -> list[Node]:
        handle: _Handle = node.handle
        read = (self._read(ref, handle.program, node, only_seen=True) for ref in handle.children)
        return [child for child in await asyncio.gather(*read) if child]

    async def refresh(self, node: Node) -> Node | None:
        return await self._read(node.handle.ref, node.handle.program, node.parent)

    async def _read(
        self, ref: Ref, program: _Program, parent: Node | None, *, only_seen: bool = False
    ) -> Node | None:
        # Properties.GetAll would save calls, and crashes Qt 6.4.
        bus = self.bus
        words = await bus.call(ref, "Accessible.GetState")
        if not words or (bits := words[0] | words[-1] << 32) & names.DEFUNCT:
            return None
        if only_seen and parent and not _can_be_seen(bits, parent):
            return None
        if (number := await bus.call(ref, "Accessible.GetRole")) in (None, names.APPLICATION):
            return None
        role = names.ROLES.get(number) or str(await bus.call(ref, "Accessible.GetRoleName")).replace(" ", "")
        # GTK's item with a submenu is itself called a menu.
        if role == "menu" and parent and parent.role in MENUS and bits & names.SELECTABLE:
            role = "menuitem"
        elif number == names.FILE_CHOOSER and parent:
            role = "filechooser"
        node = Node(ref, role, await bus.get(ref, "Accessible.Name") or "", parent=parent)
        node.states = names.states_of(role, bits) + ["password"] * (number == names.PASSWORD)
        # Qt calls the items of a closed list showing.
        if not parent or ((bits & names.SHOWING or program.is_gtk4) and (parent.box or not program.is_qt)):
            node.box = await self._box(ref, program)
        if only_seen and role in ("scrollbar", "columnheader") and not node.box:
            return None
        node.clips = number == names.SCROLL_PANE or role in _LISTS or (program.is_qt and role == "group")
        scrolls = number == names.SCROLL_PANE or bool(parent and parent.handle.scrolls and role != "tab")
        node.handle = handle = _Handle(ref, program, bits, scrolls)
        await self._add_value(node)
        if role not in _LEAVES and not (program.is_qt and role in (*_ITEMS, "text")):
            node.handle = dataclasses.replace(handle, children=await self._child_refs(node))
        node.is_leaf = not node.handle.children
        return node

    async def _box(self, ref: Ref, program: _Program) -> Rect | None:
        sides = await self.bus.call(ref, "Component.GetExtents", "u", int(program.is_gtk4))
        return Rect(*sides) if sides and sides[0] != _NOWHERE and min(sides[2:]) > 0 else None

    async def _add_value(self, node: Node) -> None:
        """GTK logs a critical error when it is asked through an interface that a widget lacks."""
        bus, ref, is_qt = self.bus, node.handle.ref, node.handle.program.is_qt
        if node.role in _RANGES:
            numbers = [await bus.get(ref, f"Value.{one}Value") for one in ("Current", "Minimum", "Maximum")]
            if None not in numbers:
                node.range, node.value = Range(*numbers), f"{numbers[0]:.10g}"
        elif "password" in node.states:
            node.value = "•" * (await bus.get(ref, "Text.CharacterCount") or 0)
        elif node.role == "textbox" or (node.role == "text" and not is_qt):
            # GTK 4 reads nothing up to -1.
            end = await bus.get(ref, "Text.CharacterCount") if node.handle.program.is_gtk4 else -1
            text = await bus.call(ref, "Text.GetText", "ii", 0, end) if end else ""
            if node.role == "textbox":
                node.value = text or ""
            elif text and (text := text.replace("\ufffc", "")) != node.name:
                node.name, node.value = (node.name, text) if node.name else (text, None)
        elif node.role == "combobox" and is_qt:
            node.value = node.name
        elif node.role == "combobox" and await self._has(node, "Selection"):
            picked = await bus.call(ref, "Selection.GetSelectedChild", "i", 0)
            node.value = await bus.get(tuple(picked), "Accessible.Name") if picked and picked[0] else None

    async def _child_refs(self, node: Node) -> list[Ref]:
        """Of a long list, those from the first that shows."""
        bus, ref = self.bus, node.handle.ref
        is_list = node.role in _LISTS or node.handle.bits & names.MANAGES_DESCENDANTS
        count = await bus.get(ref, "Accessible.ChildCount") or 0 if is_list else 0
        if count <= _MOST_CHILDREN:
            return [tuple(one) for one in await bus.call(ref, "Accessible.GetChildren") or ()]
        node.cut, first = True, 0
        if box := node.box:
            middle = int(box.x + min(box.width / 2, 40)), int(box.middle.y), int(node.handle.program.is_gtk4)
            if (there := await bus.call(ref, "Component.GetAccessibleAtPoint", "iiu", *middle)) and there[0]:
                index = await bus.call(tuple(there), "Accessible.GetIndexInParent") or 0
                first = max(min(index - _MOST_CHILDREN // 2, count - _MOST_CHILDREN), 0)
        places = range(first, first + _MOST_CHILDREN)
        found = await asyncio.gather(*(bus.call(ref, "Accessible.GetChildAtIndex", "i", at) for at in places))
        return [tuple(one) for one in found if one]

    async def _has(self, node: Node, interface: str) -> bool:
        listed = await self.bus.call(node.handle.ref, "Accessible.GetInterfaces") or ()
        return f"org.a11y.atspi.{interface}" in listed

    async def press(self, node: Node, count: int = 1) -> bool:
        if node.role == "textbox":
            # Its action is that of the Enter key.
            end = await self.bus.get(node.handle.ref, "Text.CharacterCount") or 0
            return await self.bus.call(node.handle.ref, "Text.SetCaretOffset", "i", end) is not None
        if node.role == "filechooser":
            return await self._do(node, ["show_location"])
        if count > 1:
            return node.role in _ITEMS and await self._select(node) and await self._do(node, ["activate"])
        if node.parent and (combo := node.parent.parent) and combo.role == "combobox":
            return await self._select(node, combo)
        # A cell's actions open or edit it, and a click only picks it.
        if node.role in _ITEMS and await self._select(node):
            return True
        return await self._do(node, _CLICKS)

    async def _select(self, node: Node, holder: Node | None = None) -> bool:
        while node.parent and node.parent.role == "cell":
            node = node.parent
        if not (holder := holder or node.parent):
            return False
        bus, ref = self.bus, holder.handle.ref
        index = await bus.call(node.handle.ref, "Accessible.GetIndexInParent")
        if index is None or (holder.handle.program.is_qt and holder.role not in _LISTS):
            return False
        if await self._has(holder, "Table"):
            row = await bus.call(ref, "Table.GetRowAtIndex", "i", index)
            if holder.handle.program.is_qt and holder.role == "list":
                row = index
            if row is None or row < 0:
                return False
            for other in await bus.call(ref, "Table.GetSelectedRows") or ():
                if other != row:
                    await bus.call(ref, "Table.RemoveRowSelection", "i", other)
            return bool(await bus.call(ref, "Table.AddRowSelection", "i", row))
        if not await self._has(holder, "Selection"):
            return False
        return bool(await bus.call(ref, "Selection.SelectChild", "i", index))

    async def _do(self, node: Node, wanted: Sequence[str]) -> bool:
        ref = node.handle.ref
        count = await self.bus.get(ref, "Action.NActions") if await self._has(node, "Action") else 0
        # GetActions gives the names in the user's language.
        known = [str(await self.bus.call(ref, "Action.GetName", "i", at)).lower() for at in range(count or 0)]
        if not (name := next((name for name in wanted if name in known), None)):
            return False
        # GTK 3 runs a dialog inside the request, and reads nothing more from that connection until it closes.
        async with self.bus.apart(ref[0]) as line:
            # No answer comes from a program that this has closed.
            return await line.call(ref, "Action.DoAction", "i", known.index(name)) is not False

    async def write(self, node: Node, value: str | float) -> bool:
        if not isinstance(value, str):
            return await self.bus.set_number(node.handle.ref, value)
        taken = await self._edit(node, "SetTextContents", "s", value)
        # GTK leaves the caret before the text.
        if taken and node.role == "textbox":
            await self.press(node)
        return taken

    async def insert(self, node: Node, text: str) -> bool:
        bus, ref = self.bus, node.handle.ref
        at = await bus.get(ref, "Text.CaretOffset")
        if await bus.call(ref, "Text.GetNSelections") and (
            ends := await bus.call(ref, "Text.GetSelection", "i", 0)
        ):
            at = min(ends)
            await self._edit(node, "DeleteText", "ii", at, max(ends))
        at = len(node.value or "") if at is None or at < 0 else at
        # GTK counts the length in bytes, and Qt in UTF-16 units.
        units = len(text.encode("utf-16-le")) // 2 if node.handle.program.is_qt else len(text)
        length = units if node.handle.program.is_qt else len(text.encode())
        if not await self._edit(node, "InsertText", "isi", at, text, length):
            return False
        await bus.call(ref, "Text.SetCaretOffset", "i", at + units)
        return True

    async def _edit(self, node: Node, method: str, signature: str, *body: object) -> bool:
        if not await self._has(node, "EditableText"):
            return False
        return await self.bus.call(node.handle.ref, f"EditableText.{method}", signature, *body) is not None

    async def scroll_step(self, bar: Node, page: bool) -> float:
        length = max(bar.box[2:]) * _PAGE_SHARE if bar.box else 0
        if not bar.handle.program.is_qt:
            return length if page else _LINE_PIXELS
        # Qt counts in lines or in pixels, and tells only its step.
        step: float = await self.bus.get(bar.handle.ref, "Value.MinimumIncrement") or 1
        return step * max(length // _QT_STEP_PIXELS, 1) if page else step

    async def focus(self, node: Node) -> bool:
        return bool(await self.bus.call(node.handle.ref, "Component.GrabFocus"))


def _can_be_seen(bits: int, parent: Node) -> bool:
    """Now, after scrolling, or in an opened menu. GTK calls the widgets of a hidden tab visible."""
    above: _Handle = parent.handle
    if bits & names.SHOWING:
        return True
    if parent.role in MENUS or parent.role in _LISTS:
        return bool(bits & names.VISIBLE) or above.program.is_qt or parent.role == "combobox"
    inherits = above.scrolls or above.program.is_gtk4 or not above.bits & names.SHOWING
    return bool(bits & names.VISIBLE) and inherits
