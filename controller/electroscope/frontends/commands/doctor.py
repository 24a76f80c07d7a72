"""`electroscope doctor`: what would keep an app from starting here, and how to set up an MCP host."""

import asyncio
import contextlib
import importlib.metadata
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from electroscope.core.errors import ToolError
from electroscope.dispatch.dispatcher import Dispatcher
from electroscope.electron.binary import (
    NotDownloaded,
    allows_inspector,
    executable,
    find_electron,
    version_note,
)
from electroscope.electron.display import has_display
from electroscope.electron.driver import node, node_environment
from electroscope.features import FEATURES
from electroscope.frontends.commands.output import FAILED, OK, harmless, print_json, wants_json
from electroscope.version import __version__

# Hosts start a server with few of the user's variables.
_FOR_THE_HOST = (
    "DISPLAY",
    "XAUTHORITY",
    "WAYLAND_DISPLAY",
    "XDG_RUNTIME_DIR",
    "XDG_SESSION_TYPE",
    "ELECTRON_BINARY",
    "ELECTRON_OVERRIDE_DIST_PATH",
    "ELECTRON_MIRROR",
)


class Check(NamedTuple):
    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    hint: str | None = None


def run(app: str | None, executable_path: str | None, args: list[str], as_json: bool) -> int:
    if app and not executable_path and _is_packaged(Path(app)):
        app, executable_path = None, app
    checks = [_packages(), _driver(), *_electron(app, executable_path), _display()]
    if app or executable_path:
        checks.append(asyncio.run(_launch({"main": app, "executablePath": executable_path, "args": args})))
    env = {name: os.environ[name] for name in _FOR_THE_HOST if os.environ.get(name)}
    entry = {"command": sys.executable, "args": ["-m", "electroscope"], **({"env": env} if env else {})}
    config = {"mcpServers": {"electroscope": entry}}
    healthy = all(check.status != "failed" for check in checks)
    if wants_json(as_json):
        print_json({"ok": healthy, "checks": [check._asdict() for check in checks], "mcpConfig": config})
    else:
        for check in checks:
            print(harmless(f"{check.status:8} {check.name:10} {check.detail}"))
            if check.hint:
                print(harmless(f"{'':19} {check.hint}"))
        print(f"\nFor an MCP host:\n{json.dumps(config, indent=2)}")
    return OK if healthy else FAILED


def _is_packaged(path: Path) -> bool:
    if path.is_dir():
        return not any((path / name).exists() for name in ("package.json", "index.js"))
    return path.suffix not in (".js", ".cjs", ".mjs", ".asar") and os.access(path, os.X_OK)


def _output(*command: str | Path) -> str:
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=20, env=node_environment()
        )
        return done.stdout.strip()
    return ""


def _packages() -> Check:
    try:
        versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("playwright", "mcp"))
    except importlib.metadata.PackageNotFoundError as error:
        return Check("python", "failed", f"{error.name} is not installed.", "Install electroscope again.")
    return Check(
        "python", "ok", f"electroscope {__version__}, Python {platform.python_version()}, {versions}"
    )


def _driver() -> Check:
    if version := _output(node(), "--version"):
        return Check("driver", "ok", f"Playwright's Node {version}")
    hint = "Install playwright again, or point PLAYWRIGHT_NODEJS_PATH at Node 22 or later."
    return Check("driver", "failed", f"{node()} does not run.", hint)


def _electron(app: str | None, given: str | None) -> Iterator[Check]:
    start = Path(app or ".").absolute()
    project = [start, Path.cwd()] if app or not given else []
    try:
        binary = executable(Path(given)) if given else find_electron(project, os.environ)
    except NotDownloaded as pending:
        yield Check("electron", "warning", pending.error, f"The first launch does that. Or: {pending.hint}")
        return
    except ToolError as error:
        # With no app in hand this is no fault: each app brings its own.
        needed = (
            app or given or os.environ.get("ELECTRON_BINARY") or os.environ.get("ELECTRON_OVERRIDE_DIST_PATH")
        )
        yield Check("electron", "failed" if needed else "warning", error.error, error.hint)
        return
    number = None
    with contextlib.suppress(OSError):
        number = (binary.resolve().parent / "version").read_text(errors="replace").strip().lstrip("v")[:40]
    version = f" ({number})" if number else ""
    if allows_inspector(binary):
        yield Check("electron", "ok", f"{binary}{version}")
    else:
        hint = "Page tools work. eval_main, IPC, menus and native dialogs need a build with that fuse on."
        yield Check("electron", "warning", f"{binary}{version} has its inspect fuse off.", hint)
    if note := version_note(number, project, os.environ, given=bool(given)):
        yield Check("version", "warning", note, "The app may behave otherwise on its own Electron.")
    if sys.platform == "linux" and (listing := _output("ldd", binary)):
        if missing := sorted(set(re.findall(r"(\S+) => not found", listing))):
            hint = "On Debian: apt-get install libgtk-3-0 libnss3 libasound2 libgbm1"
            yield Check("libraries", "failed", f"Missing: {', '.join(missing)}", hint)
        else:
            yield Check("libraries", "ok", f"all {listing.count('=>')} are there")


def _display() -> Check:
    if not has_display(os.environ):
        if xvfb := shutil.which("Xvfb"):
            return Check("display", "ok", f"none is set, so apps run unseen on a private {xvfb}")
        hint = "Set DISPLAY, or install Xvfb (Debian: apt-get install xvfb)."
        return Check("display", "failed", "There is no display, and no Xvfb to make one.", hint)
    name = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or "the desktop"
    local = re.match(r":(\d+)", name) if sys.platform == "linux" else None
    if local and not Path(f"/tmp/.X11-unix/X{local[1]}").exists():
        hint = "Start that X server, or unset DISPLAY to get a private Xvfb."
        return Check("display", "warning", f"DISPLAY is {name}, but no X server has a socket for it.", hint)
    return Check("display", "ok", name)


async def _launch(arguments: dict[str, Any]) -> Check:
    dispatcher = Dispatcher(FEATURES)
    with tempfile.TemporaryDirectory(prefix="electroscope-doctor-") as scratch:
        # A server at work in the same project keeps its screenshots and results.
        dispatcher.session.root = Path(scratch)
        try:
            reply = await dispatcher.call("start_app", {**arguments, "userDataDir": "temp"})
        finally:
            await dispatcher.close()
    if reply.error:
        return Check("launch", "failed", f"{reply.error.reason}: {reply.error.error}", reply.error.hint)
    started = reply.data
    shown = f"opened {json.dumps(started['title'], ensure_ascii=False)}" if started["windowId"] else "started"
    if lacking := [name for name, works in started["capabilities"].items() if not works]:
        shown += f", without these capabilities: {', '.join(lacking)}"
    status: Literal["ok", "warning"] = "ok" if started["windowId"] and not lacking else "warning"
    return Check(
        "launch", status, f"Electron {started['electronVersion']} {shown}", " ".join(started["notes"]) or None
    )
