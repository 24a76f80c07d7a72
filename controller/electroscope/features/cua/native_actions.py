"""Works another program's window through its tree, in the background, and reads back what came of it."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Self

from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.geometry import Spot
from electroscope.core.text import dumps, shorten
from electroscope.desktop.screen import Screen
from electroscope.desktop.trees.nodes import TOGGLES, Node, TreeWindow
from electroscope.desktop.trees.walk import read_tree
from electroscope.features.cua.base import memory
from electroscope.features.cua.held_boxes import HeldBoxes
from electroscope.features.cua.observer import poll
from electroscope.features.cua.rules import native, tokens
from electroscope.features.cua.rules.keys import Chord, toggled
from electroscope.features.cua.rules.verdict import Effect, Evidence, Kind, of_readback, of_typing
from electroscope.features.cua.rules.wire import background_unavailable, refusal
from electroscope.features.cua.surfaces import ANSWER_SECONDS, Surface, with_tree

_MOST_NODES = 1500
_SEND_SECONDS = 2
_EFFECT_SECONDS = 1


@dataclass
class Outcome:
    effect: Effect
    evidence: list[Evidence] = field(default_factory=list)
    value: str | None = None
    hint: str | None = None


def _not_responding(surface: Surface) -> ToolError:
    error = f"pid {surface.pid} does not answer, so nothing was sent."
    hint = 'Wait and call again. If a dialog holds it, answer that with delivery_mode: "foreground".'
    return refusal("ERROR", "not_responding", error, hint)


def _held_by(box: str) -> ToolError:
    hint = "Answer it first: see cua_list_windows."
    return refusal("ERROR", "dialog_open", f"The {box} holds this window.", hint)


class NativeTarget:
    """A window's tree as it is now, and the node in it that an action names."""

    def __init__(self, call: Call, screen: Screen, surface: Surface, kind: Kind, root: Node) -> None:
        assert surface.tree
        self._call, self._screen, self._surface, self._kind = call, screen, surface, kind
        self._window: TreeWindow = surface.tree
        self._access, self._root = surface.tree.access, root
        self._at_spot = False
        self.node: Node | None = None

    @classmethod
    async def find(
        cls, call: Call, screen: Screen, surface: Surface, kind: Kind, named: Node | None, spot: Spot | None
    ) -> Self:
        surface = await with_tree(call, screen, surface, min(ANSWER_SECONDS, call.remaining_ms / 2000))
        if surface.is_silent:
            raise _not_responding(surface)
        if not surface.tree:
            raise background_unavailable("this window is native, and has no tree to work", kind)
        # Qt tells only the display that a dialog is modal.
        for box in await screen.windows() if surface.native else ():
            if box.holds == surface.id and box.on_screen:
                raise _held_by(f"dialog {box.title[:80]!r}")
        tree = await read_tree(surface.tree, _MOST_NODES, min(ANSWER_SECONDS, call.remaining_ms / 4000))
        if not (root := tree.root):
            raise _not_responding(surface) if tree.cut_by else tokens.stale("its window has closed")
        target = cls(call, screen, surface, kind, root)
        if named:
            target.node = next((one for one in root.walk() if one.key == named.key), None)
            if not target.node and tree.cut_by:
                target.node = await target._again(named)
            # Toolkits give the same object to another row when a list changes.
            is_row = named.role in ("cell", "listitem", "row", "treeitem")
            if (
                not target.node
                or target.node.role != named.role
                or (is_row and target.node.name != named.name)
            ):
                raise tokens.stale("its element has left the window")
        elif spot:
            target.node, target._at_spot = (
                native.node_at(root, surface.bounds, surface.tree.relative, spot),
                True,
            )
        return target

    def spot(self) -> Spot:
        """Where the real pointer meets the node."""
        assert self.node
        *_, root = self.node.lineage()
        if not (box := native.place(self.node, root, self._surface.bounds, self._window.relative)):
            hint = "Scroll to it, or open its menu. Background delivery needs neither."
            raise refusal("ERROR", "off_screen", f"{self.node} is not on the screen.", hint)
        return box.middle

    async def focus(self) -> bool:
        assert self.node
        return bool(await self._send(self._access.focus(self.node)))

    async def click(self, count: int) -> Outcome:
        assert self.node
        node = self.node
        # A row's name is often a label inside it.
        if self._at_spot or node.role in ("text", "img"):
            workable = (one for one in node.lineage() if one.role in (*native.PRESSED, *TOGGLES, "textbox"))
            if not (found := next(workable, None)):
                raise background_unavailable(
                    "nothing at that place can be clicked through the tree", self._kind
                )
            node = found
        self._check(node)
        if node.role == "textbox" and count == 1:
            await self._send(self._access.press(node))
            memory(self._call).fields[self._surface.key] = node.key
            return Outcome("unverifiable", hint="The focus was left alone. cua_type_text now types here.")
        return await self._watch(lambda: self._access.press(node, count), f"{node} takes no such click")

    async def press_key(self, chord: Chord) -> Outcome:
        boxes = self._access
        if not isinstance(boxes, HeldBoxes):
            hint = "cua_click, cua_set_value and cua_type_text work it by index."
            raise background_unavailable(
                "a native window takes keys only from the keyboard", self._kind, hint
            )
        if str(chord) not in ("Enter", "Escape"):
            raise bad_argument("This box takes only return and escape.", "Click one of its elements.")
        accept = chord.key == "Enter"
        return await self._watch(lambda: boxes.answer(self._root, accept=accept), "pick an item by its index")

    async def type(self, text: str, secret: Callable[[bool], None]) -> Outcome:
        node = self.node or self._field()
        secret("password" in node.states)
        if node.role not in ("textbox", "spinbutton"):
            raise background_unavailable(f"{node} takes no text through the tree", self._kind)
        self._check(node)
        if {"\n", "\t"} & set(text) and "multiline" not in node.states:
            raise background_unavailable("in a field of one line, Enter and Tab are keys", self._kind)
        fields = memory(self._call).fields
        # As in a page, a field that is newly entered is typed into at its end.
        if (
            node.role == "textbox"
            and "focused" not in node.states
            and fields.get(self._surface.key) != node.key
        ):
            await self._send(self._access.press(node))
        fields[self._surface.key] = node.key
        before = node.value or ""

        def verdict(now: Node) -> Effect:
            if "password" in node.states:
                return _of_secret(len(before) + len(text), before, now)
            return of_typing(text, before, now.value or "")

        return await self._read_back(node, self._access.insert(node, text), verdict)

    async def set_value(self, value: str, secret: Callable[[bool], None]) -> Outcome:
        assert self.node
        node, before = self.node, self.node.value or ""
        secret("password" in node.states)
        if node.role not in (*TOGGLES, "textbox", "combobox") and not (
            node.range and native.actions_of(node)
        ):
            self._check(node)
            hint = "Aim at an element whose actions include set_value, or use cua_click."
            raise bad_argument(f"{node} has no value to write.", hint, "not_an_input")
        self._check(node)
        if node.role in TOGGLES:
            wanted, before = toggled(value, str(node)), native.value_of(node)
            send = self._access.press(node) if wanted != before else asyncio.sleep(0, True)
            return await self._read_back(
                node, send, lambda now: of_readback(wanted, before, native.value_of(now))
            )
        if node.range:
            number = _number(value, node)
            send = self._access.write(node, number)
            return await self._read_back(node, send, lambda now: _of_number(number, node, now))
        options = [one for one in node.walk() if one.role in ("menuitem", "listitem") and one.name]
        entry = next((one for one in node.walk() if one.role == "textbox"), None)
        if options and not entry:
            option = _option(options, value)
            value, send = option.name, self._access.press(option)
        else:
            node = entry or node
            before, send = node.value or "", self._access.write(node, value)
            memory(self._call).fields[self._surface.key] = node.key
        if "password" in node.states:
            return await self._read_back(node, send, lambda now: _of_secret(len(value), before, now))
        return await self._read_back(node, send, lambda now: of_readback(value, before, now.value or ""))

    async def scroll(self, right: int, down: int, *, pages: bool) -> Outcome:
        bar = native.scroll_bar(self.node or self._root, vertical=bool(down))
        if not bar or not bar.range:
            raise background_unavailable(
                "the tree has no scroll bar for that place and direction", self._kind
            )
        now, low, high = bar.range
        goal = min(max(now + (right + down) * await self._access.scroll_step(bar, pages), low), high)
        if goal == now:
            return Outcome("suspected_noop", hint="It is already at that end.")

        def verdict(after: Node) -> Effect:
            return "confirmed" if after.range and after.range.now != now else "suspected_noop"

        return await self._read_back(bar, self._access.write(bar, goal), verdict)

    def _field(self) -> Node:
        """The one that was worked last, the one with the focus, or the only one."""
        fields = [one for one in self._root.walk() if "type_text" in native.actions_of(one)]
        last = memory(self._call).fields.get(self._surface.key)
        focused = [one for one in fields if "focused" in one.states]
        if len(found := [one for one in fields if one.key == last] or focused or fields) != 1:
            hint = "Name the field by its element_token."
            raise background_unavailable("no field of this window has the focus", self._kind, hint)
        return found[0]

    def _check(self, node: Node) -> None:
        if "disabled" in node.states or ("readonly" in node.states and self._kind != "click"):
            raise refusal(
                "ERROR", "disabled", f"{node} is disabled or read-only.", "Do what enables it first."
            )
        # A request through the tree goes past a modal dialog, where no user could.
        box = next((one for one in self._surface.siblings if "modal" in one.root.states), None)
        if box and not ("modal" in self._root.states or self._root.role == "menu" or self._surface.is_popup):
            raise _held_by(str(box.root))

    async def _send(self, request: Awaitable[bool]) -> bool | None:
        """None without an answer: Qt gives none until a dialog that the request opened has closed."""
        with contextlib.suppress(TimeoutError):
            return await asyncio.wait_for(request, _SEND_SECONDS)
        return None

    async def _again(self, node: Node) -> Node | None:
        with contextlib.suppress(TimeoutError):
            return await asyncio.wait_for(self._access.refresh(node), _SEND_SECONDS)
        return None

    async def _read_back(
        self, node: Node, request: Awaitable[bool], verdict: Callable[[Node], Effect]
    ) -> Outcome:
        if await self._send(request) is False:
            refused = background_unavailable(f"{node} is not written through the tree", self._kind)
            if self._kind == "set_value":
                refused.hint = 'Click it, then click its option or type, with delivery_mode: "foreground".'
            raise refused
        now = None

        async def settled() -> bool:
            nonlocal now
            return not (now := await self._again(node)) or verdict(now) != "suspected_noop"

        await poll(settled, _EFFECT_SECONDS)
        if not now:
            return Outcome("unverifiable", hint="It was written, and the element could not be read back.")
        value, effect = native.value_of(now), verdict(now)
        readback = Evidence(kind="value_readback", detail=f"{node} now holds {dumps(value)}")
        hint = "The program did not keep it as it was written: see `value`. The foreground may do better."
        return Outcome(effect, [readback], value, None if effect == "confirmed" else hint)

    async def _watch(self, request: Callable[[], Awaitable[bool]], refused: str) -> Outcome:
        """Send it, and look for a change in the tree or among the program's windows."""
        windows, before = await self._windows(), await self._facts()
        # What changes by itself proves nothing.
        restless = native.changes(native.facts_of(self._root), before or {})
        if await self._send(request()) is False:
            raise background_unavailable(refused, self._kind)
        end = time.monotonic() + _EFFECT_SECONDS
        while True:
            is_last, now = time.monotonic() > end, await self._windows()
            said = [
                Evidence(
                    kind="window_change", detail=f"window {title!r} {'opened' if key in now else 'closed'}"
                )
                for key, title in (windows | now).items()
                if (key in now) != (key in windows)
            ]
            if not said and before and (after := await self._facts()):
                found = [text for key, text in native.changes(before, after).items() if key not in restless]
                said = [Evidence(kind="tree_change", detail=shorten(text, 200)) for text in found]
            if said or is_last:
                return Outcome("confirmed" if said else "unverifiable", said[:5])
            await asyncio.sleep(0.04)

    async def _facts(self) -> dict[Hashable, str] | None:
        """Of a tree too large to read whole, those of the nodes that were first read."""
        tree = await read_tree(self._window, _MOST_NODES, _SEND_SECONDS)
        if not tree.root:
            return None
        facts = native.facts_of(tree.root)
        if tree.cut_by in (None, "long_list"):
            return facts
        return {key: facts.get(key, text) for key, text in native.facts_of(self._root).items()}

    async def _windows(self) -> dict[Hashable, str]:
        pid = self._surface.pid
        if self._surface.native:
            return {one.id: one.title[:80] for one in await self._screen.windows() if one.pid == pid}
        listing = await self._access.windows(pid, _SEND_SECONDS)
        known = [self._window, *self._surface.siblings] if listing.silent else listing.windows
        return {one.root.key: one.root.name[:80] for one in known}


def _of_secret(length: int, before: str, now: Node) -> Effect:
    """A password reads as one dot for each character."""
    if len(now.value or "") == length:
        return "confirmed"
    return "unverifiable" if (now.value or "") == before else "partial"


def _number(value: str, node: Node) -> float:
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(value)):
            return number
    assert node.range
    raise bad_argument(f"{node} takes a number.", f"Give one from {node.range.low:g} to {node.range.high:g}.")


def _of_number(wanted: float, before: Node, now: Node) -> Effect:
    if now.range and math.isclose(now.range.now, wanted, rel_tol=1e-6):
        return "confirmed"
    return "suspected_noop" if now.range == before.range else "partial"


def _option(options: list[Node], wanted: str) -> Node:
    for fold in (str, str.casefold):
        if found := next((one for one in options if fold(one.name) == fold(wanted.strip())), None):
            return found
    hint = f"Give one of {shorten(dumps([one.name for one in options]), 1000)}."
    raise bad_argument(f"No option is {shorten(wanted, 100)!r}.", hint, "no_option")
