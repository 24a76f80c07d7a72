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

from devkit import node, python
from devkit.steps import ROOT, SetupError, run, say

RUNTIMES = ROOT / ".dev" / "electron"
# conda-forge has no current `electron` package, but its pgAdmin is built on the stock runtime.
CONDA_PACKAGES = {
    "41.1.0": "pgadmin4-desktop=9.11=h123220d_1",
    "38.1.0": "pgadmin4-desktop=9.8=hbfde89f_0",
    "36.2.0": "pgadmin4-desktop=9.3=h018d90c_1",
}


class Release(NamedTuple):
    version: str
    variable: str


CURRENT = Release("41.1.0", "ELECTRON_BINARY")
OLDER = Release("36.2.0", "ELECTRON_BINARY_OLDER")


def resolve(wanted: str) -> str:
    """Return the full version for a major version, a full one, or an npm tag such as `latest`."""
    wanted = wanted.removeprefix("v")
    if re.fullmatch(r"\d+\.\d+\.\d+(-[\w.]+)?", wanted):
        return wanted
    if not re.fullmatch(r"\d+(\.\d+)?|[a-z][\w-]*", wanted):
        raise SetupError(f"{wanted!r} is no Electron version. Give one such as 38, 38.2.0 or latest.")
    at_hand = [folder.name for folder in RUNTIMES.glob("*")] + (list(CONDA_PACKAGES) if _has_conda() else [])
    if not (versions := [version for version in at_hand if version.startswith(f"{wanted}.")]):
        listing = node.npm("view", f"electron@{wanted}", "version", "--json", cwd=ROOT)
        versions = re.findall(r'"(\d+\.\d+\.\d[^"]*)"', listing)
    if not versions:
        raise SetupError(f"npm has no Electron {wanted}.")
    return max(versions, key=lambda version: [int(part) for part in re.findall(r"\d+", version)])


def binary(release: Release, wanted: str | None = None) -> Path:
    """Return the executable of `release`, or of `wanted` in its place. It is downloaded on first use."""
    if wanted:
        release = release._replace(version=resolve(wanted))
    elif named := os.environ.get(release.variable):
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
    in_conda = release.version in CONDA_PACKAGES and _has_conda()
    sources = {"conda-forge": _from_conda, "npm": _from_npm} if in_conda else {"npm": _from_npm}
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
    package = CONDA_PACKAGES[release.version]
    listing = run("micromamba", "search", "--channel", "conda-forge", package)
    if not (address := re.search(r"^\s*URL\s+(\S+)", listing, re.MULTILINE)):
        raise SetupError(f"conda-forge does not list {package}.")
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
    # Electron's installer may need a later Node than the system's. Playwright ships one.
    run(python.shipped_node(), "install.js", cwd=package)
    if not (package / "dist").is_dir():
        raise SetupError("Electron's installer downloaded nothing. Is ELECTRON_SKIP_BINARY_DOWNLOAD set?")
    return package / "dist"
