"""Element indices, which hold only for the snapshot that gave them."""

import itertools
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from electroscope.core.errors import ToolError
from electroscope.desktop.trees.nodes import Node
from electroscope.features.cua.rules.wire import refusal

_AGAIN = "Call cua_get_window_state, and use the snapshot_id and indices that it returns."
Lines = dict[Hashable, tuple[int, str]]
"""The index and the text of each element that was given, by what it is known by."""


@dataclass
class Snapshot:
    id: str
    pid: int
    window_id: int
    refs: Sequence[int | Node]
    """By element index: a page's ref, or a native tree's node."""
    lines: Lines = field(default_factory=dict)
    asked: Hashable = None
    """The query and limits that `lines` were read with."""


def token(snapshot_id: str, index: int) -> str:
    return f"{snapshot_id}:{index}"


def stale(why: str) -> ToolError:
    return refusal("NOT_FOUND", "stale_element_token", f"element_token is stale: {why}.", _AGAIN)


class Snapshots:
    """The newest snapshot of each window."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._newest: dict[int, Snapshot] = {}

    def add(self, pid: int, window_id: int, refs: Sequence[int | Node]) -> Snapshot:
        self._newest[window_id] = Snapshot(f"s{next(self._numbers):08x}", pid, window_id, refs)
        return self._newest[window_id]

    def newest(self, window_id: int) -> Snapshot | None:
        return self._newest.get(window_id)

    def clear(self) -> None:
        self._newest.clear()

    def resolve(
        self, verb: str, element_token: str | None, index: int | None, snapshot_id: str | None
    ) -> tuple[Snapshot, int | Node] | None:
        """The snapshot and the ref that a call's arguments name, if they name an element."""
        if element_token is not None:
            named, _, number = element_token.partition(":")
            if not (number.isascii() and number.isdigit() and len(number) < 10):
                raise _misuse("invalid_element_token", f"{verb}: element_token has an invalid format")
            if index not in (None, int(number)) or snapshot_id not in (None, named):
                error = f"{verb}: element_token disagrees with element_index or snapshot_id"
                raise _misuse("conflicting_element_target", error, "Pass element_token alone.")
            snapshot_id, index = named, int(number)
        if index is None:
            if snapshot_id is None:
                return None
            error = f"{verb}: snapshot_id requires element_index"
            raise _misuse("element_index_required", error, "Leave snapshot_id out of an action by x and y.")
        if snapshot_id is None:
            error = "bare element_index is not accepted; pass element_token, or snapshot_id together with"
            raise _misuse("snapshot_id_required", f"{verb}: {error} element_index")
        snapshot = next((one for one in self._newest.values() if one.id == snapshot_id), None)
        if not snapshot:
            raise stale(f"{snapshot_id!r} is not the newest snapshot of any window")
        if not 0 <= index < len(snapshot.refs):
            error = f"{verb}: snapshot {snapshot_id} has {len(snapshot.refs)} elements, and no [{index}]"
            raise _misuse("invalid_element_index", error)
        return snapshot, snapshot.refs[index]


def _misuse(reason: str, error: str, hint: str = _AGAIN) -> ToolError:
    return refusal("BAD_ARGUMENT", reason, f"{error}.", hint)
