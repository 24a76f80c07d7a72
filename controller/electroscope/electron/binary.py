"""Finding the Electron executable, and reading its fuses."""

import functools
import mmap
import os
import plistlib
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from electroscope.core.errors import ToolError

_FUSE_SENTINEL = b"dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX"
_INSPECT_FUSE = 3
_IN_DIST = {"darwin": "Electron.app/Contents/MacOS/Electron", "win32": "electron.exe"}


def find_electron(folders: list[Path], env: Mapping[str, str]) -> Path:
    """The app's own Electron, from the nearest node_modules that has one; else ELECTRON_BINARY."""
    unbuilt = None
    for parent in dict.fromkeys(p for folder in folders for p in (folder, *folder.parents)):
        modules = parent / "node_modules"
        # pnpm links a package's own dependencies in place, and hoists the rest to the second place.
        for package in (modules / "electron", modules / ".pnpm/node_modules/electron"):
            if (binary := _in_package(package)).is_file():
                return binary
            if package.is_dir():
                unbuilt = unbuilt or package
    if named := env.get("ELECTRON_BINARY"):
        return executable(Path(named), "ELECTRON_BINARY")
    if unbuilt:
        error = f"{unbuilt} has no Electron binary: its download has not run."
        hint = f"Run `node {unbuilt / 'install.js'}`, or pass executablePath."
    else:
        error = f"No node_modules/electron in {folders[0]} or above it."
        hint = "Install the app's packages, pass executablePath, or set ELECTRON_BINARY."
    raise ToolError("FILE_NOT_FOUND", "no_electron", error, hint)


def _in_package(package: Path) -> Path:
    try:
        name = (package / "path.txt").read_text(encoding="utf-8").strip()
    except OSError:
        name = _IN_DIST.get(sys.platform, "electron")
    return package / "dist" / name


def executable(path: Path, given_as: str = "executablePath") -> Path:
    """The file to run for a binary, a macOS bundle, an unpacked AppImage or an app's folder."""
    if not path.exists() and (on_path := shutil.which(path.name)) and len(path.parts) == 1:
        path = Path(on_path)
    if path.is_dir():
        path = _in_folder(path) or path
    elif path.name == "AppRun":
        path = _in_folder(path.parent) or path
    # node_modules/.bin/electron is a Node script, which would not hand on the debugging pipe.
    elif (package := path.resolve().parent).name == "electron" and path.resolve().name == "cli.js":
        path = _in_package(package)
    elif path.parent.name == ".bin" and path.stem == "electron":
        path = _in_package(path.parent.parent / "electron")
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
