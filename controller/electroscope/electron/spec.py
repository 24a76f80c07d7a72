"""The three ways to reach an app."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Launch:
    """Run this Electron, or this packaged app."""

    executable: Path
    args: list[str]
    cwd: Path
    env: dict[str, str]
    user_data_dir: str | None = None
    sandbox: bool = True
    project: list[Path] = field(default_factory=list)
    """Where to look for the Electron that the app asks for. Empty for a packaged app."""
    executable_given: bool = False


@dataclass(frozen=True)
class DevCommand:
    """Run a shell line that starts Electron itself, perhaps many times."""

    command: str
    cwd: Path
    env: dict[str, str]
    args: list[str] = field(default_factory=list)
    user_data_dir: str | None = None
    sandbox: bool = True


@dataclass(frozen=True)
class Attach:
    """Join an app that runs already."""

    cdp_url: str
    inspect_url: str | None = None


Spec = Launch | DevCommand | Attach
