"""npm packages, and the fixtures that need a build."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from devkit import system
from devkit.steps import ROOT, refresh, run, say

# No package's install script is needed, and Electron's would download a binary where only types are wanted.
INSTALL = ("install", "--ignore-scripts", "--include=dev", "--no-package-lock", "--no-audit", "--no-fund")


def npm(*arguments: str, cwd: Path) -> str:
    system.require("node", "npm")
    # On Windows npm is a .cmd file, which only a look-up on the path finds.
    return run(shutil.which("npm") or "npm", *arguments, cwd=cwd)


def install(folder: Path) -> None:
    """Install what the package.json in `folder` lists."""
    manifest = folder / "package.json"

    def make() -> None:
        say(f"Installing the npm packages of {manifest.relative_to(ROOT)}")
        npm(*INSTALL, cwd=folder)

    refresh(folder / "node_modules", [manifest], make)


def tool(name: str) -> Path:
    """Return the path of a command that the root package.json installs."""
    return ROOT / "node_modules" / ".bin" / (f"{name}.cmd" if os.name == "nt" else name)


def build_fixtures() -> None:
    """Build each fixture whose package.json has a `build` script, if its sources have changed."""
    for manifest in sorted(ROOT.glob("fixtures/*/package.json")):
        if "build" in json.loads(manifest.read_bytes()).get("scripts", {}):
            fixture = manifest.parent
            refresh(fixture / "dist", _sources(fixture), partial(_build, fixture))


def _build(fixture: Path) -> None:
    install(fixture)
    say(f"Building {fixture.relative_to(ROOT)}")
    npm("run", "build", cwd=fixture)


def _sources(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name in ("node_modules", "dist") or path.name.startswith("."):
            continue
        yield from _sources(path) if path.is_dir() else [path]
