"""Running the download that npm's `electron` puts off until its first use."""

import asyncio
import contextlib
import tempfile
import time
from collections import deque
from collections.abc import Mapping
from pathlib import Path

from electroscope.core.errors import ToolError
from electroscope.core.progress import report_progress
from electroscope.core.text import shorten
from electroscope.core.wire import is_event
from electroscope.electron.binary import NotDownloaded, package_version
from electroscope.electron.driver import node
from electroscope.electron.keeper import Keeper
from electroscope.electron.protocol import Exit

_PROGRESS_SECONDS = 0.5


async def download(missing: NotDownloaded, env: Mapping[str, str], seconds: float) -> None:
    """Run the package's own installer, which knows the user's mirror, proxy and cache."""
    package = missing.package
    name = f"Electron {package_version(package) or ''}".strip()
    by_hand = f"run `npx install-electron` in {package.parent.parent}"
    output: deque[str] = deque(maxlen=40)
    end = time.monotonic() + seconds
    # In a folder of our own, the download can be measured, and none of it stays if it is cut short.
    with tempfile.TemporaryDirectory(prefix="electroscope-", ignore_cleanup_errors=True) as scratch:
        env = {**env, **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch)}
        keeper = await Keeper.start(command=node(), args=["install.js"], cwd=str(package), env=env)
        ending = asyncio.create_task(_succeeds(keeper, output))
        try:
            while not ending.done() and (left := end - time.monotonic()) > 0:
                report_progress(f"Downloading {name}: {_megabytes(Path(scratch))} MB so far")
                await asyncio.wait([ending], timeout=min(left, _PROGRESS_SECONDS))
            if not ending.done():
                error = f"The download of {name} had {_megabytes(Path(scratch))} MB when timeoutMs ran out."
                raise ToolError("TIMEOUT", "download_timeout", error, f"Raise timeoutMs, or {by_hand}.")
        finally:
            report_progress(None)
            ending.cancel()
            await asyncio.shield(keeper.stop())
    if not ending.result():
        said = shorten(" ".join(line.strip() for line in output if not line.startswith("    at ")), 500)
        if "fetch failed" in said:
            said = f"its server cannot be reached ({said})."
        error = (
            f"{name} is downloaded on first use, and that failed: {said or 'its installer gave no reason'}"
        )
        hint = (
            f"Check the connection, or set ELECTRON_MIRROR, then call again or {by_hand}. "
            "Offline, set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron, or pass executablePath."
        )
        raise ToolError("FILE_NOT_FOUND", "no_electron", error, hint, output=list(output))


async def _succeeds(keeper: Keeper, output: deque[str]) -> bool:
    async for event in keeper.events():
        if is_event(event, Exit):
            return event.get("code") == 0
        if "text" in event:
            output.append(event["text"])
    return False


def _megabytes(folder: Path) -> int:
    with contextlib.suppress(OSError):
        return sum(file.stat().st_size for file in folder.rglob("*")) // 1_000_000
    return 0
