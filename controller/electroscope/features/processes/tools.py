"""Processes."""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable
from typing import TypeVar

import psutil
from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.core.model import Args, Model
from electroscope.dispatch.tool import tool
from electroscope.electron.offspring import process_name
from electroscope.electron.protocol import cdp
from electroscope.features.processes import protocol

_T = TypeVar("_T")
_SAMPLE_SECONDS = 0.25
_ANSWER_SECONDS = 1
_TYPE = re.compile(r" --type=([\w-]+)")
_TYPES = {"GPU": "gpu", "gpu-process": "gpu", "node.mojom.NodeService": "utility"}
_PLUMBING = ("zygote", "broker", "crashpad-handler")
_ORDER = ("main", "renderer", "utility", "child", "gpu", "service", "unknown")
_BUSY = "Main is busy or has no agent, so renderers are not matched to their windows."


class ProcessRow(Model):
    pid: int | None = None
    """A worker thread's is that of its process. A page's worker has none."""
    type: str
    """`main`, `renderer`, `utility`, `child`, `gpu`, Chromium's `service`, `unknown`; `worker_thread`; or a
    page's `worker`, `shared_worker` or `service_worker`."""
    name: str
    window_id: int | None = None
    memory_mb: float | None = Field(None, alias="memoryMB")
    """Resident. Workers are counted in their process."""
    cpu_percent: float | None = None
    """Of one core, over a quarter of a second."""


class ProcessList(Model):
    processes: list[ProcessRow]
    hint: str | None = None


@tool(read_only=True)
async def processes(call: Call, args: Args) -> ProcessList:
    """The app's processes and workers, with memory and CPU."""
    app = call.app
    known, renderers, workers = await asyncio.gather(
        _if_answered(app.relay(cdp("SystemInfo.getProcessInfo"))),
        _if_answered(app.main(protocol.renderers())),
        _if_answered(app.relay(protocol.page_workers())),
    )
    types = {one["id"]: one["type"] for one in known["processInfo"]} if known else {}
    main = app.process.pid or next((pid for pid, kind in types.items() if kind == "browser"), None)
    rows = await asyncio.to_thread(_measure, _find(main), types)
    shared = []
    for renderer in renderers or ():
        if (row := rows.get(renderer.pid)) and row.window_id is None:
            row.window_id, row.name = renderer.window_id, renderer.name
        elif row and row.window_id != renderer.window_id:
            shared.append(ProcessRow(type="renderer", **dict(renderer)))
    app.process.utilities.read_spools()
    threads = []
    for peer in app.process.utilities.peers.values():
        if (utility := peer.utility) and (row := rows.get(utility["pid"])):
            if utility["kind"] == "worker":
                threads.append(ProcessRow(pid=row.pid, type="worker_thread", name=utility["name"]))
            else:
                row.type, row.name = utility["kind"], utility["name"]
    windows = {window.target_id: window.id for window in app.windows.open.values()}
    threads += [
        ProcessRow(type=one.type, name=one.name, window_id=windows.get(one.page or ""))
        for one in workers or ()
    ]
    shared = list({(row.pid, row.window_id): row for row in reversed(shared)}.values())
    listed = sorted([*rows.values(), *shared], key=lambda row: (_ORDER.index(row.type), row.window_id or 0))
    return ProcessList(processes=[*listed, *threads], hint=_BUSY if renderers is None else None)


async def _if_answered(question: Awaitable[_T]) -> _T | None:
    with contextlib.suppress(ToolError, TimeoutError):
        return await asyncio.wait_for(question, _ANSWER_SECONDS)
    return None


def _find(pid: int | None) -> psutil.Process:
    with contextlib.suppress(psutil.Error):
        if pid:
            return psutil.Process(pid)
    hint = "Run Electroscope on the app's machine, and outside any container that the app is not in."
    raise ToolError("NOT_FOUND", "no_process", "The app's main process cannot be found.", hint)


def _measure(main: psutil.Process, types: dict[int, str]) -> dict[int, ProcessRow]:
    """By pid. Electron's own metrics need a main that answers, and asking resets the app's CPU figures."""
    family, rows = [main], {}
    with contextlib.suppress(psutil.Error):
        family += main.children(recursive=True)
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.cpu_percent()
    time.sleep(_SAMPLE_SECONDS)
    for process in family:
        with contextlib.suppress(psutil.Error):
            kind, name = ("main", "main") if process is main else _kind_and_name(process, main.pid, types)
            if kind not in _PLUMBING and process.status() != psutil.STATUS_ZOMBIE:
                row = rows[process.pid] = ProcessRow(pid=process.pid, type=kind, name=name)
                row.memory_mb = round(process.memory_info().rss / 2**20, 1)
                row.cpu_percent = process.cpu_percent()
    return rows


def _kind_and_name(process: psutil.Process, main: int, types: dict[int, str]) -> tuple[str, str]:
    """`types` are Chromium's, by pid. Without them, there is the command line."""
    found = _TYPE.search(" ".join(process.cmdline()))
    kind = types.get(process.pid) or (found[1] if found else "")
    # On some Linux systems a renderer keeps the command line of the zygote that it was forked from.
    if kind == "zygote" and not types and process.ppid() != main and not process.children():
        kind = "unknown"
    kind = _TYPES.get(kind, kind)
    if kind in (*_ORDER, *_PLUMBING):
        return kind, kind
    return ("service", kind.rpartition(".")[2]) if kind else ("child", process_name(process))
