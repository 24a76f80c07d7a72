"""Finds the program that cua_launch_app means, and starts one that we do not drive."""

import asyncio
import os
import re
import shlex
import shutil
import sys
import time
from pathlib import Path

from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
from electroscope.desktop import apps
from electroscope.desktop.programs import Program
from electroscope.electron.binary import executable, find_electron
from electroscope.features.cua.desk import desk
from electroscope.features.cua.observer import poll
from electroscope.features.cua.surfaces import Surface, list_surfaces, with_tree
from electroscope.features.lifecycle.tools import StartArgs

_SCRIPTS = (".js", ".cjs", ".mjs", ".asar")
_HAND_OVER_SECONDS = 3
_TREE_SECONDS = 2


def joined(command: tuple[str, ...]) -> str:
    if len(command) == 1:
        return command[0]
    return " ".join(f'"{w}"' if " " in w else w for w in command) if os.name == "nt" else shlex.join(command)


def split(given: str) -> list[str]:
    if os.access(Path(given).expanduser(), os.F_OK) or " " not in given.strip():
        return [given]
    try:
        return [word.strip('"') for word in shlex.split(given, posix=sys.platform != "win32")]
    except ValueError:
        return [given]


def by_name(given: str) -> list[str]:
    """An installed app by its whole name or id, a command, or an installed app by a part of its name."""
    name, installed = given.strip().casefold(), apps.installed()
    exact = [app for app in installed if name in (app.name.casefold(), (app.bundle_id or "").casefold())]
    exact += [app for app in installed if app.electron and name == Path(app.command[0]).stem.casefold()]
    if not exact and (on_path := shutil.which(given.strip())):
        return [on_path]
    found = exact[:1] or [app for app in installed if name in app.name.casefold()]
    if len(found) == 1:
        return list(found[0].command)
    if sys.platform == "win32" and "!" in given:
        return list(apps.by_aumid(given, given).command)
    names = sorted(app.name for app in found or installed)[:30]
    error = f"{'Several' if found else 'No'} installed apps go by {given!r}."
    raise ToolError("NOT_FOUND", "no_app", error, f"Give launch_path, or one of these names: {names}.")


def as_electron(command: list[str]) -> StartArgs | None:
    """None for a program that is no Electron app. What is no program at all is for start_app to explain."""
    first, *rest = command
    path = Path(first).expanduser()
    if path.suffix in _SCRIPTS or (path / "package.json").is_file():
        return StartArgs(main=first, args=rest)
    if path.suffix == ".app" and path.is_dir() and not apps.of_bundle(path).electron:
        return None
    if program := shutil.which(path.absolute() if path.is_file() else path):
        if found := apps.behind(program):
            first = str(found)
        elif not apps.wraps_electron(Path(program)):
            return None
    return StartArgs(executable_path=first, args=rest)


def as_plain(command: list[str], electron: StartArgs | None) -> list[str]:
    path = Path(command[0]).expanduser()
    if not electron:
        if path.suffix == ".app":
            return ["open", "-g", "-a", str(path.absolute()), "--args", *command[1:]]
        return [str(path.absolute()) if path.is_file() else command[0], *command[1:]]
    if not electron.main:
        start = [str(executable(Path(electron.executable_path or "").expanduser(), env=os.environ))]
    elif path.exists():
        folder = path.absolute() if path.is_dir() else path.absolute().parent
        start = [str(find_electron([folder], os.environ)), str(path.absolute())]
    else:
        raise ToolError("FILE_NOT_FOUND", "no_file", f"{path} does not exist.", "Give an absolute path.")
    # Chromium refuses to start its sandbox as root.
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    return [*start, "--force-renderer-accessibility", *as_root, *command[1:]]


def link(given: str) -> str:
    """As a browser's address bar takes it."""
    given = given.strip()
    if given and os.access(path := Path(given).expanduser(), os.F_OK):
        return path.absolute().as_uri()
    if re.match(r"(localhost|[\d.]+|\[[\w:]+\])(:\d+)?([/?#]|$)", given):
        return f"http://{given}"
    if re.match(r"\w[\w-]*(\.[\w-]+)+(:\d+)?([/?#]|$)", given):
        return f"https://{given}"
    if not re.match(r"[a-zA-Z][\w+.-]+:", given):
        raise bad_argument(
            f"{given[:200]!r} is neither a URL nor a file.", "Give a whole URL, with its scheme."
        )
    return given


async def start_plain(
    call: Call, command: list[str], label: str, seconds: float
) -> tuple[int, list[Surface], list[str]]:
    """Waits for its first window. Returns the pid, the windows, and notes."""
    kept = desk(call)
    notes, screen = await kept.make_room(call), await kept.looking(call)
    before = {one.key for one in await list_surfaces(call, screen)}
    program = Program(command, kept.env(call))
    kept.programs[program] = label
    end, left_at = time.monotonic() + seconds, None
    while True:
        surfaces = [one for one in await list_surfaces(call, screen) if one.on_screen and not one.is_popup]
        pids = [process.pid for process in await asyncio.to_thread(program.processes)]
        if windows := [one for one in surfaces if one.pid in pids]:
            break
        if not pids:
            if program.exit_code and command[0] != apps.WINDOWS_SHELL:
                error = f"{command[0]} exited with {program.exit_code}. {program.said()}".strip()
                await kept.end(program)
                raise ToolError("ERROR", "app_exited", error, "Check its arguments, and what it printed.")
            # A program that runs once hands its work to the copy that runs already, and exits.
            left_at = left_at or time.monotonic()
            windows = [one for one in surfaces if one.key not in before]
            if windows or time.monotonic() > left_at + _HAND_OVER_SECONDS:
                await kept.end(program)
                said = "The command has exited. A window that opened is of a process that is not ours to end."
                return windows[0].pid if windows else 0, windows, [*notes, said]
        elif time.monotonic() > end:
            program.pid = pids[0]
            return program.pid, [], [*notes, "It runs, and has shown no window yet: see cua_list_windows."]
        await asyncio.sleep(0.05)
    program.pid = windows[0].pid
    windows = [one for one in windows if one.pid == program.pid]

    async def has_tree() -> bool:
        windows[:] = [await with_tree(call, screen, one, _TREE_SECONDS) for one in windows]
        return any(one.tree for one in windows)

    # Qt joins the bus after it has shown its window.
    await poll(has_tree, _TREE_SECONDS)
    return program.pid, windows, notes
