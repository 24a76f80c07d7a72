"""A window's state beside cua-driver, on Electron, GTK and Qt (Linux)."""

import asyncio
import shlex
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from os import environ
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.client import CallFailed, Client, connect
from benchmarks.report import Table, milliseconds, verdict
from benchmarks.setting import HERE, NOTES, Options, electron_flags

CUA_DRIVER = HERE.parent / ".dev/cua-driver/cua_driver/bin/cua-driver"
# It must not reach the network.
QUIET = {"CUA_DRIVER_RS_TELEMETRY_ENABLED": "false", "CUA_DRIVER_RS_UPDATE_CHECK": "false"}
FORMS = HERE.parent / "fixtures/native"
TITLE = "A window's state"
LABEL = "Save"


@asynccontextmanager
async def _running(variables: Mapping[str, str], *command: str) -> AsyncIterator[asyncio.StreamReader]:
    pipes: dict[str, Any] = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    process = await asyncio.create_subprocess_exec(*command, env={**environ, **variables}, **pipes)
    try:
        assert process.stdout
        yield process.stdout
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def _desktop(stack: AsyncExitStack, scratch: Path) -> dict[str, str]:
    """A window manager and a bus, with a home of their own."""
    variables = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(scratch)) | {"GSETTINGS_BACKEND": "memory"}
    variables |= {"ACCESSIBILITY_ENABLED": "1", "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}
    bus = _running(variables, "dbus-daemon", "--session", "--nofork", "--print-address")
    address = await (await stack.enter_async_context(bus)).readline()
    variables["DBUS_SESSION_BUS_ADDRESS"] = address.decode().strip()
    manager = _running(variables, "openbox", "--startup", "echo ready")
    await (await stack.enter_async_context(manager)).readline()
    return variables


async def _reader(server: Client, prefix: str, pid: int) -> tuple[Client, str, dict[str, int]]:
    """The call that reads the program's window, once that gives its tree."""
    async with asyncio.timeout(60):
        while True:
            listed = (
                await server.session.call_tool(f"{prefix}list_windows", {"pid": pid})
            ).structured_content
            rows = (listed or (await server.call(f"{prefix}list_windows", pid=pid)).json)["windows"]
            for row in rows:
                tool, window = f"{prefix}get_window_state", {"pid": pid, "window_id": row["window_id"]}
                if LABEL in (await server.call(tool, **window)).text:
                    return server, tool, window
            await asyncio.sleep(0.2)


async def _row(options: Options, ours: Client, theirs: Client, name: str, **launch: Any) -> list[str]:
    pid = (await ours.call("cua_launch_app", **launch)).json["pid"]
    readers = [await _reader(ours, "cua_", pid), await _reader(theirs, "", pid)]
    seconds: dict[str, list[float]] = {tool: [] for _, tool, _ in readers}
    for server, tool, window in options.interleaved(readers):
        for _ in range(options.scaled(10)):
            reply = await server.call(tool, **window)
            if LABEL not in reply.text:
                raise CallFailed(f"{tool} did not read the tree of {name}: {reply.text[:500]}")
            seconds[tool].append(reply.seconds)
    await ours.call("cua_kill_app", pid=pid)
    own, peer = map(median, seconds.values())
    return [name, *map(milliseconds, (own, peer)), f"{own / peer:.2f}x", verdict(own <= peer, "at most 1.0x")]


async def run(options: Options) -> Table:
    header = ["Window", "Electroscope", "cua-driver", "Ratio", "Target"]
    if sys.platform != "linux":
        return Table(TITLE, "Measured on Linux only.", header, [])
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        variables = await _desktop(stack, scratch)
        (scratch / "peer").mkdir()
        ours = await stack.enter_async_context(
            connect([sys.executable, "-m", "electroscope", "--tools", "cua"], scratch, variables)
        )
        theirs = await stack.enter_async_context(
            connect([str(CUA_DRIVER), "mcp"], scratch / "peer", variables | QUIET)
        )
        flags = [*electron_flags(scratch), "--force-renderer-accessibility"]
        rows = [
            await _row(
                options, ours, theirs, "Electron", launch_path=str(NOTES.folder), additional_arguments=flags
            )
        ]
        for name in ("GTK", "Qt"):
            command = shlex.join(["/usr/bin/python3", str(FORMS / f"{name.lower()}_form.py")])
            rows.append(await _row(options, ours, theirs, name, launch_path=command))
    method = (
        f"Median of {options.rounds * options.scaled(10)} calls of `get_window_state` with its defaults: "
        "a tree and a picture. The servers take turns at the same window: Notes, or a form with 60 rows."
    )
    return Table(TITLE, method, header, rows)
