"""System packages: installed where we may, else named in a line for the user to run."""

from __future__ import annotations

import os
import platform
import shutil
from collections.abc import Sequence
from pathlib import Path

from devkit.steps import SetupError, run, say, succeeds

LINUX = platform.system() == "Linux"

TOOLKITS = "import gi, PyQt6.QtWidgets; gi.require_version('Gtk', '3.0')"
SERVICE_FOLDER = Path("/usr/share/dbus-1/services")
SERVICES = {
    "at-spi2-core": "org.a11y.Bus.service",
    "xdg-desktop-portal": "org.freedesktop.portal.Desktop.service",
    "xdg-desktop-portal-gtk": "org.freedesktop.impl.portal.desktop.gtk.service",
}

# For each package manager, the command that installs, and the packages whose names differ from the need's.
MANAGERS = {
    "apt-get": (
        "apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300",
        {
            "Xvfb": "xvfb xauth",
            "xev": "x11-utils",
            "Xwayland": "xwayland",
            "dbus-daemon": "dbus",
            "xdg-open": "xdg-utils",
            "toolkits": "python3-gi gir1.2-gtk-3.0 python3-pyqt6",
            "libraries": "libgtk-3-0 libnss3 libasound2 libgbm1",
            "fonts": "fontconfig fonts-dejavu-core",
            "node": "nodejs",
            "venv": "python3-venv",
        },
    ),
    "dnf": (
        "dnf install -y",
        {
            "Xvfb": "xorg-x11-server-Xvfb xorg-x11-xauth",
            "Xwayland": "xorg-x11-server-Xwayland",
            "xdg-open": "xdg-utils",
            "toolkits": "python3-gobject gtk3 python3-pyqt6",
            "libraries": "gtk3 nss alsa-lib mesa-libgbm",
            "fonts": "fontconfig dejavu-sans-fonts",
            "node": "nodejs",
            "venv": "python3-pip",
        },
    ),
    "pacman": (
        "pacman -S --needed --noconfirm",
        {
            "Xvfb": "xorg-server-xvfb xorg-xauth",
            "xev": "xorg-xev",
            "Xwayland": "xorg-xwayland",
            "dbus-daemon": "dbus",
            "xdg-open": "xdg-utils",
            "toolkits": "python-gobject gtk3 python-pyqt6",
            "libraries": "gtk3 nss alsa-lib mesa",
            "fonts": "fontconfig ttf-dejavu",
            "node": "nodejs",
            "venv": "python-pip",
        },
    ),
}


def has_display() -> bool:
    return not LINUX or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def require(*commands: str) -> None:
    install(_absent(commands))


def require_desktop(electron: Path, *commands: str) -> None:
    """On Linux, make sure of the libraries and fonts that `electron` needs, and of these X11 commands."""
    if not LINUX:
        return
    needs = _absent(commands)
    if _missing_libraries(electron):
        needs.append("libraries")
    if not (shutil.which("fc-list") and run("fc-list")):
        needs.append("fonts")
    install(needs)
    if "libraries" in needs and (missing := _missing_libraries(electron)):
        raise SetupError(f"Electron still lacks {', '.join(missing)}. Install the packages that hold them.")


def require_native_apps() -> None:
    """On Linux, make sure of GTK and Qt for the system's Python, the accessibility bus, and a portal."""
    if not LINUX:
        return
    needs = _absent(["dbus-daemon", "xdg-open"])
    needs += [package for package, name in SERVICES.items() if not (SERVICE_FOLDER / name).exists()]
    if not succeeds("/usr/bin/python3", "-c", TOOLKITS):
        needs.append("toolkits")
    install(needs)


def sandbox_variables() -> dict[str, str]:
    """Ubuntu 24.04 and later deny a downloaded Electron its sandbox, so the fixtures go without there."""
    restriction = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
    if restriction.is_file() and restriction.read_text().strip() == "1":
        say("This system restricts user namespaces, so the fixtures run without Chromium's sandbox")
        return {"ELECTRON_DISABLE_SANDBOX": "1"}
    return {}


def install(needs: Sequence[str]) -> None:
    if not needs:
        return
    manager = next((name for name in MANAGERS if LINUX and shutil.which(name)), None)
    if manager is None:
        raise SetupError(f"Install {', '.join(needs)}, then run this again.")
    elevate = [] if _is_root() else ["sudo", "-n"]
    if elevate and not succeeds(*elevate, "true"):
        line = " ".join(_install_command(manager, needs))
        update = "sudo apt-get update && " if manager == "apt-get" else ""
        raise SetupError(f"System packages are missing. Run this, then try again:\n  {update}sudo {line}")
    say(f"Installing system packages for: {', '.join(needs)}")
    # One unreachable source fails the update, and the others may still have all that we need.
    if manager == "apt-get" and not succeeds(*elevate, "apt-get", "update"):
        say("apt-get update failed; trying the package lists at hand")
    run(*elevate, "env", "DEBIAN_FRONTEND=noninteractive", *_install_command(manager, needs))


def _install_command(manager: str, needs: Sequence[str]) -> list[str]:
    command, names = MANAGERS[manager]
    packages = [package for need in needs for package in names.get(need, need).split()]
    if manager == "apt-get":
        # Debian 13 and Ubuntu 24.04 renamed some libraries, and the old name no longer always installs.
        packages = [
            f"{name}t64" if name.startswith("lib") and succeeds("apt-cache", "show", f"{name}t64") else name
            for name in packages
        ]
    return [*command.split(), *packages]


def _absent(commands: Sequence[str]) -> list[str]:
    return [command for command in commands if not shutil.which(command)]


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _missing_libraries(executable: Path) -> list[str]:
    try:
        listing = run("ldd", executable)
    except SetupError:
        # ldd refuses a wrapper script, which is what some distributions install as `electron`.
        return []
    return sorted({line.split()[0] for line in listing.splitlines() if "=> not found" in line})
