"""The apps on this machine. An Electron app is known by the files that lie beside its executable."""

import configparser
import contextlib
import json
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.parsers.expat import ExpatError

import psutil

_APP_CODE = ("app.asar", "app/package.json", "default_app.asar")
_SCRIPT_BYTES = 20_000
WINDOWS_SHELL = "explorer.exe"
_START_MENU = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; ConvertTo-Json @(Get-StartApps)"


@dataclass(frozen=True)
class KnownApp:
    name: str
    command: tuple[str, ...]
    """The executable and, for a bare Electron, the app that it is given."""
    pid: int = 0
    electron: bool = True
    bundle_id: str | None = None
    """A bundle's id, an AUMID, or the name of a desktop entry."""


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


def _identify(executable: Path, arguments: list[str], cwd: Path, pid: int = 0) -> KnownApp:
    given = (cwd / argument for argument in arguments if argument and not argument.startswith("-"))
    if _is_bare(executable) and (code := next((path for path in given if os.access(path, os.F_OK)), None)):
        name = _name_in(code) or _name_in(code.parent) or code.stem
        return KnownApp(name, (str(executable), os.path.normpath(code)), pid)
    return KnownApp(_name_in(_resources(executable) / "app") or executable.stem, (str(executable),), pid)


def running() -> list[KnownApp]:
    """The main processes of Electron apps."""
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


def of_process(pid: int, name: str) -> KnownApp:
    """Any program that runs."""
    with contextlib.suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        name = name or process.name()
        program = Path(process.exe())
        if bundle := next((folder for folder in program.parents if folder.suffix == ".app"), None):
            return KnownApp(name, (str(bundle),), pid, electron=False)
        return KnownApp(name, (str(program), *process.cmdline()[1:]), pid, electron=False)
    return KnownApp(name, ("",), pid, electron=False)


def is_run_of(running: KnownApp, installed: KnownApp) -> bool:
    if running.electron or installed.electron:
        return running.command == installed.command
    if installed.command[0] == WINDOWS_SHELL:
        return installed.name.casefold() == running.name.casefold() or installed.command[
            1
        ].casefold().endswith("\\" + Path(running.command[0]).name.casefold())
    program = os.path.realpath(shutil.which(installed.command[0]) or installed.command[0])
    # A script runs as an argument of its interpreter.
    words = [os.path.realpath(word) for word in running.command[:2] if word]
    return program in words and all(word in running.command for word in installed.command[1:])


def installed() -> list[KnownApp]:
    found = {"linux": _from_desktop_entries, "darwin": _from_bundles}.get(sys.platform, _from_windows)
    return list({app.command: app for app in reversed(list(found()))}.values())


def _from_desktop_entries() -> Iterator[KnownApp]:
    home = os.environ.get("XDG_DATA_HOME") or str(Path.home() / ".local/share")
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    files: dict[str, Path] = {}
    for folder in (Path(one, "applications") for one in (home, *shared.split(":"))):
        for file in sorted(folder.glob("**/*.desktop")):
            files.setdefault("-".join(file.relative_to(folder).with_suffix("").parts), file)
    for entry_id, file in files.items():
        with contextlib.suppress(OSError, ValueError, LookupError, configparser.Error):
            parser = configparser.ConfigParser(interpolation=None, strict=False)
            parser.read(file, encoding="utf-8")
            entry = parser["Desktop Entry"]
            line = [w.replace("%%", "%") for w in shlex.split(entry["Exec"]) if not re.match(r"%\w$|@@", w)]
            words = [w for w in line if not re.match(r"\w+=|(.*/)?env$", w)]
            if entry.get("Hidden") == "true":
                continue
            if executable := behind(words[0]):
                command = _identify(executable, words[1:], Path("/")).command
                yield KnownApp(entry["Name"], command, bundle_id=entry_id)
            elif "true" not in (entry.get("NoDisplay"), entry.get("Terminal")) and shutil.which(words[0]):
                yield KnownApp(entry["Name"], tuple(line), electron=False, bundle_id=entry_id)


def wraps_electron(program: Path) -> bool:
    """For a program that `behind` cannot see through: an AppImage, or a script that works its path out."""
    with program.open("rb") as file:
        head = file.read(_SCRIPT_BYTES)
    if head[8:11] != b"AI\x02":
        return head.startswith(b"#!") and bool(re.search(rb"(?i)\belectron(\b|_)", head))
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(OSError, subprocess.SubprocessError):
        _output([str(program), "--appimage-extract", "resources.pak"], folder)
        return Path(folder, "squashfs-root/resources.pak").exists()
    return True


def _output(command: list[str], cwd: str | None = None) -> bytes:
    return subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, timeout=10).stdout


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


def _from_bundles() -> Iterator[KnownApp]:
    for folder in (Path.home() / "Applications", Path("/Applications"), Path("/System/Applications")):
        yield from map(of_bundle, (*folder.glob("*.app"), *folder.glob("*/*.app")))


def of_bundle(bundle: Path) -> KnownApp:
    bundle_id = None
    with contextlib.suppress(OSError, ValueError, LookupError, ExpatError):
        bundle_id = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())["CFBundleIdentifier"]
    executable = next(filter(is_electron, bundle.glob("Contents/MacOS/*")), None)
    return KnownApp(bundle.stem, (str(executable or bundle),), electron=bool(executable), bundle_id=bundle_id)


def _from_windows() -> Iterator[KnownApp]:
    yield from (electrons := list(_from_program_folders()))
    names = {app.name.casefold() for app in electrons}
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        listing = _output(["powershell", "-NoProfile", "-NonInteractive", "-Command", _START_MENU])
        yield from (app for app in from_start_menu(listing) if app.name.casefold() not in names)


def from_start_menu(listing: bytes) -> list[KnownApp]:
    return [by_aumid(row["AppID"], row["Name"]) for row in json.loads(listing.decode("utf-8-sig"))]


def by_aumid(aumid: str, name: str) -> KnownApp:
    return KnownApp(name, (WINDOWS_SHELL, f"shell:AppsFolder\\{aumid}"), electron=False, bundle_id=aumid)


def _from_program_folders() -> Iterator[KnownApp]:
    for root in filter(None, map(os.environ.get, ("LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"))):
        for pattern in ("*/resources.pak", "Programs/*/resources.pak", "*/app-*/resources.pak"):
            for pak in Path(root).glob(pattern):
                # The uninstaller lies there too, and is far smaller.
                executable = max(pak.parent.glob("*.exe"), key=lambda file: file.stat().st_size, default=None)
                if executable and is_electron(executable):
                    yield KnownApp(executable.stem, (str(executable),))
