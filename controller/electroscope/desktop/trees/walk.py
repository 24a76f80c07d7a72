"""Reads a window's tree, within a count and a time."""

import asyncio
import contextlib
from typing import Literal, NamedTuple

from electroscope.desktop.trees.nodes import Node, TreeWindow

# A toolkit's tree can hold a loop.
_DEEPEST = 100


class Tree(NamedTuple):
    root: Node | None
    """None if the window has gone, or told nothing in time."""
    cut_by: Literal["max_elements", "timeout", "long_list"] | None


async def read_tree(window: TreeWindow, most: int, seconds: float) -> Tree:
    """What shows is read before what closed menus hold, which in an office suite is most of the tree."""
    root, count, full = None, 0, False
    closed: list[tuple[Node, int]] = []

    async def expand(node: Node, depth: int) -> None:
        nonlocal count, full
        if count >= most or depth > _DEEPEST:
            full = True
            return
        node.children = await window.access.children(node)
        count += len(node.children)
        below = []
        for child in node.children:
            child.parent = node
            if child.is_leaf:
                continue
            if child.box is None and node.box and node.role in ("menuitem", "combobox"):
                closed.append((child, depth + 1))
            else:
                below.append(expand(child, depth + 1))
        await (below[0] if len(below) == 1 else asyncio.gather(*below))

    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            if not (root := await window.access.refresh(window.root)):
                return Tree(None, None)
            await expand(root, 0)
            while closed:
                later, closed = closed, []
                await asyncio.gather(*(expand(*one) for one in later))
        return Tree(
            root, "max_elements" if full else "long_list" if any(n.cut for n in root.walk()) else None
        )
    return Tree(root, "timeout")
