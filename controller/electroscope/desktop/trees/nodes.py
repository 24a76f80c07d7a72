"""What a tree is made of, and what each platform provides to read and work one."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from electroscope.core.geometry import Rect

TOGGLES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
MENUS = ("menubar", "menu", "menuitem", "combobox")
"""What they hold can be worked while they are closed."""


class Range(NamedTuple):
    now: float
    low: float
    high: float


@dataclass(slots=True, eq=False)
class Node:
    key: Hashable
    """The same in every reading."""
    role: str
    """ARIA's, where it has one."""
    name: str = ""
    value: str | None = None
    states: list[str] = field(default_factory=list)
    box: Rect | None = None
    """As the toolkit gives it. None for what is not on the screen."""
    range: Range | None = None
    clips: bool = False
    """Its children show only within its box."""
    cut: bool = False
    """It has more children than were read."""
    is_leaf: bool = False
    """It is known to have no children."""
    handle: Any = None
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.role} {self.name[:80]!r}" if self.name else self.role

    def walk(self) -> Iterator["Node"]:
        """Itself and all below it, in reading order."""
        left = [self]
        while left:
            yield (node := left.pop())
            left += reversed(node.children)

    def lineage(self) -> Iterator["Node"]:
        """Itself and all above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


@dataclass(frozen=True)
class TreeWindow:
    access: "Access"
    root: Node
    pid: int
    app_name: str
    relative: bool = False
    """Its boxes count from its own corner, and not from the screen's."""


class Listing(NamedTuple):
    windows: list[TreeWindow]
    silent: dict[int, str]
    """The names, by pid, of the programs that did not answer."""


class Access(Protocol):
    """A call may wait for as long as its program hangs, and can be cancelled. One that acts returns whether
    the program took the request, which does not say that it did anything."""

    async def windows(self, pid: int | None, seconds: float) -> Listing: ...

    async def children(self, node: Node) -> list[Node]:
        """Those that a user can see, scroll to, or find in a menu."""

    async def refresh(self, node: Node) -> Node | None:
        """As it is now, without children. None if it has gone."""

    async def press(self, node: Node, count: int = 1) -> bool:
        """What `count` clicks on it would do."""

    async def write(self, node: Node, value: str | float) -> bool: ...

    async def insert(self, node: Node, text: str) -> bool:
        """At the caret, in place of what is selected."""

    async def scroll_step(self, bar: Node, page: bool) -> float:
        """How far a line or a page moves a scroll bar's value."""

    async def focus(self, node: Node) -> bool:
        """This may bring its window to the front."""
