"""The fuses in an Electron binary."""

import mmap
from pathlib import Path

from electroscope.electron.binary import _FUSE_SENTINEL


def read_fuses(binary: Path) -> bytes | None:
    """One character for each: `0`, `1`, or `r` if it has been removed."""
    frameworks = binary.resolve().parent.parent / "Frameworks"
    holder = next(frameworks.glob("Electron Framework.framework/Electron Framework"), binary)
    try:
        with holder.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
            # A version byte and a length byte come first.
            start = (at := data.find(_FUSE_SENTINEL)) + len(_FUSE_SENTINEL) + 2
            return data[start : start + data[start - 1]] if at >= 0 else None
    except (OSError, ValueError):
        return None
