"""Files that are made to be kept. Unlike results and screenshots, the next start does not clear them away."""

import asyncio
import contextlib
import datetime
import secrets
from collections.abc import Iterable
from pathlib import Path

from electroscope.app.workspace import Workspace
from electroscope.core.errors import ToolError


def stamp() -> str:
    """For the name of a file."""
    return datetime.datetime.now().strftime("%Y%m%d_%H%M%S_%f")[:-3]


def folder(workspace: Workspace) -> Path:
    return workspace.log_file.parent / "exports"


async def write(file: Path, parts: Iterable[bytes], hint: str) -> int:
    """Whole or not at all: a full disk leaves an earlier file as it was. `parts` are read on a thread."""
    try:
        return await asyncio.to_thread(_write, file, parts)
    except OSError as error:
        raise ToolError("ERROR", "write_failed", f"{file} could not be written: {error}", hint) from error


def _write(file: Path, parts: Iterable[bytes]) -> int:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".electroscope-{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as opened:
            opened.writelines(parts)
        partial.replace(file)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return file.stat().st_size
