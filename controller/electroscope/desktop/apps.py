"""The Electron apps on this machine, known by the files that lie beside their executables."""

import configparser
import contextlib
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

_APP_CODE = ("app.asar", "app/package.json", "default_app.asar")
_SCRIPT_BYTES = 20_000


@dataclass(frozen=True)
class ElectronApp:
    name: str
    command: tuple[str, ...]
    """The executable and, for a bare Electron, the app that it is given."""
    pid: int = 0


def _resources(executable: Path) -> Path:
    in_bundle = executable.parent.name == "MacOS"
    return executable.parent.parent / "Resources" if in_bundle else executable.parent / "resources"


def is_electron(executable: Path) -> bool:
    with contextlib.suppress(OSError):
        resources = _resources(executable.resolve())
        return executable.is_file() and any((resources / code).exists() for code in _APP_CODE)
    return False


def _is_bare(executable: Path) -> bool:
    return not any((_resources(executable) / code).exists() for code in _APP_CODE[:2])


def _name_in(folder: Path) -> str | None:
    with contextlib.suppress(OSError, ValueError, AttributeError):
        package = json.loads((folder / "package.json").read_bytes())
        return str(package.get("productName") or package.get("name") or "") or None
    return None


def _identify(executable: Path, arguments: list[str], cwd: Path, pid: int = 0) -> ElectronApp:
    given = (cwd / argument for argument in arguments if argument and not argument.startswith("-"))
    if _is_bare(executable) and (code := next((path for path in given if os.access(path, os.F_OK)), None)):
        name = _name_in(code) or _name_in(code.parent) or code.stem
        return ElectronApp(name, (str(executable), os.path.normpath(code)), pid)
    return ElectronApp(_name_in(_resources(executable) / "app") or executable.stem, (str(executable),), pid)


def running() -> list[ElectronApp]:
    """Main processes only."""
    apps = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if not is_electron(executable := Path(process.exe())):
                continue
            words = process.cmdline()
            # Chromium rewrites its command line as one string.
            words = words[0].split(" ") if len(words) == 1 else words
            helper = any(word.startswith("--type=") for word in words) or "crashpad" in executable.name
            if words and not helper and executable.name != "chrome-sandbox":
                apps.append(_identify(executable, words[1:], Path(process.cwd()), process.pid))
    return apps


def installed() -> list[ElectronApp]:
    found = {"linux": _from_desktop_entries, "darwin": _from_bundles}.get(sys.platform, _from_program_folders)
    return list({app.command: app for app in reversed(list(found()))}.values())


def _from_desktop_entries() -> Iterator[ElectronApp]:
    home = os.environ.get("XDG_DATA_HOME") or str(Path.home() / ".local/share")
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    for folder in (home, *shared.split(":")):
        for file in sorted(Path(folder, "applications").glob("**/*.desktop")):
            with contextlib.suppress(OSError, ValueError, LookupError, configparser.Error):
                parser = configparser.ConfigParser(interpolation=None, strict=False)
                parser.read(file, encoding="utf-8")
                entry = parser["Desktop Entry"]
                words = [w for w in shlex.split(entry["Exec"]) if not re.match(r"%\w$|\w+=|(.*/)?env$", w)]
                if entry.get("Hidden") != "true" and (executable := behind(words[0])):
                    yield ElectronApp(entry["Name"], _identify(executable, words[1:], Path("/")).command)


def behind(command: str) -> Path | None:
    """The Electron executable that a command is, links to, or starts from a shell script."""
    if not (found := shutil.which(command)):
        return None
    path = Path(found).resolve()
    with path.open("rb") as file:
        head = file.read(_SCRIPT_BYTES)
    if not head.startswith(b"#!"):
        return path if is_electron(path) else None
    named = [Path(word) for word in re.findall(r"(?<![\w}])/[\w./+-]+", head.decode(errors="replace"))]
    # An app's bin/NAME script often works its executable's path out from its own.
    near = [path.parent.parent / path.name, path.with_name(f"{path.name}-bin")]
    runnable = (one.resolve() for one in (*near, *named) if os.access(one, os.X_OK) and is_electron(one))
    return next((one for one in runnable if not _is_bare(one)), path if is_electron(path) else None)


def _from_bundles() -> Iterator[ElectronApp]:
    for folder in (Path.home() / "Applications", Path("/Applications")):
        for executable in (*folder.glob("*.app/Contents/MacOS/*"), *folder.glob("*/*.app/Contents/MacOS/*")):
            if is_electron(executable):
                yield ElectronApp(executable.parents[2].stem, (str(executable),))


def _from_program_folders() -> Iterator[ElectronApp]:
    for root in filter(None, map(os.environ.get, ("LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"))):
        for pattern in ("*/resources.pak", "Programs/*/resources.pak", "*/app-*/resources.pak"):
            for pak in Path(root).glob(pattern):
                # The uninstaller lies there too, and is far smaller.
                executable = max(pak.parent.glob("*.exe"), key=lambda file: file.stat().st_size, default=None)
                if executable and is_electron(executable):
                    yield ElectronApp(executable.stem, (str(executable),))
