"""The virtual environment, with Electroscope installed in it from the checkout."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from devkit import system
from devkit.steps import ROOT, SetupError, refresh, run, say, succeeds

VENV = ROOT / ".venv"
INTERPRETER = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_MINOR = 11


def environment() -> Path:
    """Return the environment's interpreter, after installing what pyproject.toml asks for."""
    refresh(VENV, [ROOT / "pyproject.toml"], _install)
    return INTERPRETER


def _install() -> None:
    say("Installing the Python packages into .venv")
    if not succeeds(INTERPRETER, "-m", "pip", "--version"):
        base = _base_interpreter()
        # Debian and Ubuntu ship Python without the part of venv that installs pip.
        if not succeeds(base, "-m", "ensurepip", "--version"):
            system.install(["venv"])
        run(base, "-m", "venv", VENV)
    run(INTERPRETER, "-m", "pip", "install", "--disable-pip-version-check", "--editable", ".[dev]")


def install_apart(requirements: Path, folder: Path) -> None:
    """Install into a folder of its own what the project's environment must not have."""
    pip = ["-m", "pip", "install", "--disable-pip-version-check", "--upgrade"]

    def install() -> None:
        say(f"Installing {requirements.relative_to(ROOT)}")
        run(environment(), *pip, "--target", folder, "--requirement", requirements)

    refresh(folder, [requirements], install)


def _base_interpreter() -> str:
    """Find a Python that is new enough: `python3` itself is older on macOS and on some Linux releases."""
    others = (shutil.which(f"python3.{minor}") for minor in range(OLDEST_MINOR, 20))
    for candidate in (sys.executable, *filter(None, others)):
        if _minor_version(candidate) >= OLDEST_MINOR:
            return candidate
    raise SetupError(f"Electroscope needs Python 3.{OLDEST_MINOR} or newer. Install it, then run this again.")


def _minor_version(interpreter: str) -> int:
    try:
        return int(run(interpreter, "--version").split(".")[1])
    except SetupError:
        # pyenv leaves a shim on the path for each version, and those not selected fail.
        return 0


def shipped_node() -> str:
    """Return the Node that comes with Playwright."""
    return run(environment(), "-c", "from electroscope.electron.driver import node; print(node())").strip()
