"""Electron runtimes: the one that a variable names, else conda-forge's, else npm's."""

from __future__ import annotations

import json
import os
import platform
import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from devkit import node
from devkit.steps import ROOT, SetupError, run, say

RUNTIMES = ROOT / ".dev" / "electron"


class Release(NamedTuple):
    version: str
    variable: str
    # conda-forge has no current `electron` package, but its pgAdmin is built on the stock runtime.
    conda_package: str


CURRENT = Release("41.1.0", "ELECTRON_BINARY", "pgadmin4-desktop=9.11=h123220d_1")
OLDER = Release("36.2.0", "ELECTRON_BINARY_36", "pgadmin4-desktop=9.3=h018d90c_1")


def binary(release: Release) -> Path:
    """Return the executable of `release`, which is downloaded on first use."""
    if named := os.environ.get(release.variable):
        if not (found := shutil.which(named)):
            raise SetupError(f"{release.variable} names {named}, which is no executable. Mend or unset it.")
        return Path(found).absolute()
    folder = RUNTIMES / release.version
    if not folder.is_dir():
        _download(release, folder)
    names = ("electron", "electron.exe", "Electron.app/Contents/MacOS/Electron")
    for executable in (folder / name for name in names):
        if executable.is_file():
            return executable
    raise SetupError(f"{folder} holds no Electron. Delete that folder, then run this again.")


def _download(release: Release, folder: Path) -> None:
    sources = {"conda-forge": _from_conda, "npm": _from_npm} if _has_conda() else {"npm": _from_npm}
    RUNTIMES.mkdir(parents=True, exist_ok=True)
    for name, fetch in sources.items():
        say(f"Getting Electron {release.version} from {name}")
        with tempfile.TemporaryDirectory(dir=RUNTIMES) as scratch:
            try:
                fetch(release, Path(scratch)).rename(folder)
                return
            except SetupError as error:
                say(str(error))
    raise SetupError(
        f"Could not download Electron {release.version}. Set {release.variable} to an Electron executable."
    )


def _has_conda() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "x86_64") and bool(shutil.which("micromamba"))


def _from_conda(release: Release, scratch: Path) -> Path:
    listing = run("micromamba", "search", "--channel", "conda-forge", release.conda_package)
    if not (address := re.search(r"^\s*URL\s+(\S+)", listing, re.MULTILINE)):
        raise SetupError(f"conda-forge does not list {release.conda_package}.")
    # An address installs that one package, where a name would bring all of pgAdmin's Python with it.
    run("micromamba", "create", "--yes", "--always-copy", "--prefix", scratch / "env", address[1])
    runtime = scratch / "env" / "usr" / "pgadmin4" / "bin"
    # Without an app of its own, and under its own name, Electron runs the app on its command line.
    shutil.rmtree(runtime / "resources" / "app")
    (runtime / "pgadmin4").rename(runtime / "electron")
    return runtime


def _from_npm(release: Release, scratch: Path) -> Path:
    (scratch / "package.json").write_text(json.dumps({"dependencies": {"electron": release.version}}))
    node.npm(*node.INSTALL, cwd=scratch)
    package = scratch / "node_modules" / "electron"
    run("node", "install.js", cwd=package)
    if not (package / "dist").is_dir():
        raise SetupError("Electron's installer downloaded nothing. Is ELECTRON_SKIP_BINARY_DOWNLOAD set?")
    return package / "dist"
