"""Finding the Electron executable, and reading its fuses."""

import contextlib
import functools
import json
import mmap
import os
import plistlib
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from electroscope.core.errors import ToolError

_FUSE_SENTINEL = b"dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX"
_INSPECT_FUSE = 3
_OVERRIDE = "ELECTRON_OVERRIDE_DIST_PATH"
_IN_DIST = {"darwin": "Electron.app/Contents/MacOS/Electron", "win32": "electron.exe"}


class NotDownloaded(ToolError):
    """The project's `electron` package downloads its binary on first use, and has not been used yet."""

    def __init__(self, package: Path) -> None:
        error = f"{package} has not downloaded its Electron yet."
        super().__init__("FILE_NOT_FOUND", "no_electron", error, f"Run `node {package / 'install.js'}`.")
        self.package = package


def find_electron(folders: list[Path], env: Mapping[str, str]) -> Path:
    """What the app's `electron` package would run; where that has no binary, ELECTRON_BINARY."""
    package = _nearest_package(folders)
    if env.get(_OVERRIDE) or (package and _is_built(package)):
        return _binary_of(package, env)
    if named := env.get("ELECTRON_BINARY"):
        return executable(Path(named), "ELECTRON_BINARY", env)
    if package:
        return _binary_of(package, env)
    error = f"No node_modules/electron in {folders[0]} or above it."
    hint = "Install the app's packages, pass executablePath, or set ELECTRON_BINARY."
    raise ToolError("FILE_NOT_FOUND", "no_electron", error, hint)


def stand_in_for_package(folders: list[Path], env: Mapping[str, str]) -> Path | None:
    """The Electron that `env` names in place of a package's that is yet to be downloaded."""
    package = _nearest_package(folders)
    if not package or _is_built(package) or not _downloads_on_use(package):
        return None
    return find_electron(folders, env)


def version_note(running: str | None, folders: list[Path], env: Mapping[str, str], given: bool) -> str | None:
    """Says so if `running` is not the project's version. `given`: an executablePath chose it."""
    package = _nearest_package(folders)
    installed = package and package_version(package)
    wanted = installed or _declared_version(folders)
    if not running or not wanted or running == wanted:
        return None
    if wanted[0] in "^~" and running.split(".")[0] == wanted[1:].split(".")[0]:
        return None
    if given:
        why = "executablePath names it"
    elif env.get(_OVERRIDE):
        why = f"{_OVERRIDE} names it"
    elif package and _is_built(package):
        why = f"{package / 'dist'} holds it, or the app's command chose it"
    else:
        why = "the project's is not installed, and ELECTRON_BINARY or the app's command names this one"
    return f"This is Electron {running}, not the project's {wanted}: {why}."


def package_version(package: Path) -> str | None:
    return _manifest(package).get("version")


def _manifest(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError):
        if isinstance(manifest := json.loads((folder / "package.json").read_bytes()), dict):
            return manifest
    return {}


def _upwards(folders: list[Path]) -> Iterable[Path]:
    return dict.fromkeys(parent for folder in folders for parent in (folder, *folder.parents))


def _nearest_package(folders: list[Path]) -> Path | None:
    # pnpm links a package's own dependencies in place, and hoists the rest to the second place.
    places = ("node_modules/electron", "node_modules/.pnpm/node_modules/electron")
    packages = [parent / place for parent in _upwards(folders) for place in places]
    # Like Node, pass over a folder that an uninstall has left empty.
    whole = (package for package in packages if package_version(package) or _is_built(package))
    return next(whole, None) or next(filter(Path.is_dir, packages), None)


def _declared_version(folders: list[Path]) -> str | None:
    """What the nearest package.json asks for, if that is one version or a ^ or ~ range."""
    for manifest in map(_manifest, _upwards(folders)):
        for group in (manifest.get("devDependencies"), manifest.get("dependencies")):
            if isinstance(group, dict) and "electron" in group:
                wanted = str(group["electron"])
                return wanted if re.fullmatch(r"[~^]\d\S*|\d+\.\d+\.\d\S*", wanted) else None
    return None


def _downloads_on_use(package: Path) -> bool:
    return (package / "install.js").is_file() and "postinstall" not in _manifest(package).get("scripts", {})


def _name_in_dist(package: Path | None) -> str:
    with contextlib.suppress(OSError):
        if package:
            return (package / "path.txt").read_text(encoding="utf-8").strip()
    return _IN_DIST.get(sys.platform, "electron")


def _is_built(package: Path) -> bool:
    # The installer writes path.txt last: without it, dist may be half unpacked.
    finished = (package / "path.txt").is_file() or not _downloads_on_use(package)
    return finished and (package / "dist" / _name_in_dist(package)).is_file()


def _binary_of(package: Path | None, env: Mapping[str, str]) -> Path:
    if override := env.get(_OVERRIDE):
        if (binary := Path(override, _name_in_dist(package))).is_file():
            return binary.absolute()
        hint = "Point it at the folder of an unpacked Electron, or unset it."
        raise ToolError("FILE_NOT_FOUND", "no_electron", f"{_OVERRIDE}: no executable at {binary}.", hint)
    assert package
    if _is_built(package):
        return package / "dist" / _name_in_dist(package)
    if _downloads_on_use(package):
        raise NotDownloaded(package)
    error = f"{package} has no Electron binary: its download has not run."
    hint = f"Run `node {package / 'install.js'}`, or pass executablePath."
    raise ToolError("FILE_NOT_FOUND", "no_electron", error, hint)


def executable(path: Path, given_as: str = "executablePath", env: Mapping[str, str] = os.environ) -> Path:
    """The file to run for a binary, a macOS bundle, an unpacked AppImage or an app's folder."""
    if not path.exists() and (on_path := shutil.which(path.name)) and len(path.parts) == 1:
        path = Path(on_path)
    if path.is_dir():
        path = _in_folder(path) or path
    elif path.name == "AppRun":
        path = _in_folder(path.parent) or path
    # node_modules/.bin/electron is a Node script, which would not hand on the debugging pipe.
    elif (package := path.resolve().parent).name == "electron" and path.resolve().name == "cli.js":
        path = _binary_of(package, env)
    elif path.parent.name == ".bin" and path.stem == "electron":
        path = _binary_of(path.parent.parent / "electron", env)
    if not path.is_file():
        hint = "Give the app's executable, its .app bundle or its unpacked folder."
        raise ToolError("FILE_NOT_FOUND", "no_electron", f"{given_as}: no executable at {path}.", hint)
    if not os.access(path, os.X_OK):
        raise ToolError("BAD_ARGUMENT", "not_executable", f"{path} may not be run.", "Make it executable.")
    return path.absolute()


def _in_folder(folder: Path) -> Path | None:
    if (info := folder / "Contents/Info.plist").is_file():
        try:
            name = plistlib.loads(info.read_bytes())["CFBundleExecutable"]
        except (ValueError, KeyError):
            name = folder.stem
        return folder / "Contents/MacOS" / str(name)
    # Electron's executable lies beside resources.pak, and is by far the largest file there.
    for pattern in ("resources.pak", "*/resources.pak", "usr/lib/*/resources.pak", "opt/*/resources.pak"):
        for pak in folder.glob(pattern):
            files = [f for f in pak.parent.iterdir() if f.is_file() and os.access(f, os.X_OK)]
            return max(files, key=lambda file: file.stat().st_size, default=None)
    return None


def allows_inspector(binary: Path) -> bool:
    """Whether the fuse for --inspect is on. True where there are no fuses to read, as in a wrapper script."""
    frameworks = binary.resolve().parent.parent / "Frameworks"
    holder = next(frameworks.glob("Electron Framework.framework/Electron Framework"), binary)
    stat = holder.stat()
    return _inspect_fuse(holder, stat.st_mtime_ns, stat.st_size)


@functools.lru_cache(maxsize=16)
def _inspect_fuse(file: Path, _modified: int, _size: int) -> bool:
    try:
        with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if (at := data.find(_FUSE_SENTINEL)) < 0:
                return True
            # A version byte and a length byte, then one character a fuse.
            start = at + len(_FUSE_SENTINEL) + 2
            return data[start : start + data[start - 1]][_INSPECT_FUSE : _INSPECT_FUSE + 1] != b"0"
    except (OSError, ValueError):
        return True
