"""The app's JavaScript heaps, and their snapshots."""

import asyncio
import contextlib
import json
from abc import ABC, abstractmethod
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path

from electroscope.app.app import App
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.progress import report_progress
from electroscope.core.records import Source
from electroscope.core.text import shorten
from electroscope.electron.driver import node, node_environment
from electroscope.electron.link import Link
from electroscope.electron.scripts import INJECT
from electroscope.features.leaks import protocol

_SNAPSHOT_SECONDS = 300
_RESET = "The steps have replaced its process, or another profiler has reset it."


class Unreadable(Exception):
    """Says why a heap tells nothing."""


class Heap(ABC):
    def __init__(self, source: Source, label: str, window_id: int | None = None) -> None:
        self.source, self.label, self.window_id = source, label, window_id
        self._censuses: list[str] = []

    @abstractmethod
    async def size(self) -> int:
        """Bytes in use."""

    @abstractmethod
    async def forget(self) -> None:
        """Have V8 drop the ids that it has given to objects."""

    @abstractmethod
    async def _write(self, file: Path) -> None: ...

    async def look(self, folder: Path, rounds: list[int]) -> list[protocol.Growth]:
        """What has grown in each stretch of rounds between the looks so far."""
        stem = f"{id(self)}-{len(rounds)}"
        snapshot = folder / f"{stem}.heapsnapshot"
        self._censuses.append(str(folder / f"{stem}.census"))
        report_progress(f"Snapshot {len(rounds) + 1} of {self.label}")
        await asyncio.wait_for(self._write(snapshot), _SNAPSHOT_SECONDS)
        report_progress(
            f"Reading snapshot {len(rounds) + 1} of {self.label}, {snapshot.stat().st_size >> 20} MB"
        )
        grown = (
            await _analyse({"snapshot": str(snapshot), "censuses": self._censuses, "rounds": rounds})
        ).grown
        snapshot.unlink()
        if grown is None:
            raise Unreadable(_RESET)
        return grown


class NodeHeap(Heap):
    def __init__(self, source: Source, label: str, link: Link) -> None:
        super().__init__(source, label)
        self._link = link

    async def size(self) -> int:
        return await self._link.call(protocol.heap_size())

    async def forget(self) -> None:
        await self._link.call(protocol.forget_objects())

    async def _write(self, file: Path) -> None:
        # A quiet heap is given nearly the same ids again, so its snapshots would not show the reset.
        if len(self._censuses) > 1 and not await self._link.call(protocol.is_followed()):
            raise Unreadable(_RESET)
        await self._link.call(protocol.write_snapshot(str(file)))


class WindowHeap(Heap):
    def __init__(self, window: Window) -> None:
        super().__init__("renderer", f"window {window.id}", window.id)
        self._window = window

    async def size(self) -> int:
        return int((await self._window.cdp("Runtime.getHeapUsage"))["usedSize"])

    async def forget(self) -> None:
        await self._window.cdp("HeapProfiler.disable")

    async def _write(self, file: Path) -> None:
        if self._window.blocked:
            raise self._window.blocked
        await self._window.process.relay.call(
            protocol.write_window_snapshot(self._window.session_id, str(file))
        )


async def heaps_of(app: App, seconds: float) -> list[Heap]:
    """Windows that share a process share a heap."""
    isolates: dict[object, Heap] = {}
    for window in [one for one in app.windows.open.values() if one.url]:
        isolate: object = window.id
        with contextlib.suppress(ToolError, TimeoutError):
            isolate = (await asyncio.wait_for(window.cdp("Runtime.getIsolateId"), seconds))["id"]
        isolates.setdefault(isolate, WindowHeap(window))
    peers = [peer for peer in app.process.utilities.peers.values() if peer.link.connected]
    utilities = [NodeHeap("utility", peer.utility["name"], peer.link) for peer in peers if peer.utility]
    return [*isolates.values(), *([NodeHeap("main", "main", app.process.main)] * app.has_agent), *utilities]


async def _analyse(task: dict[str, object]) -> protocol.Analysis:
    program = await asyncio.create_subprocess_exec(
        node(),
        INJECT / "leaks" / "index.cjs",
        json.dumps(task),
        env=node_environment(),
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        output, errors = await program.communicate()
    finally:
        if program.returncode is None:
            program.kill()
            await program.wait()
    if program.returncode:
        said = [line for line in errors.decode(errors="replace").splitlines() if "rror" in line]
        raise Unreadable(
            f"Its snapshot could not be read: {shorten(said[-1] if said else 'out of memory?', 200)}"
        )
    return protocol.Analysis.model_validate_json(output)
