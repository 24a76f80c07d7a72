"""A private X server for machines with no display."""

import os
import secrets
import shutil
import socket
import struct
import sys
from collections.abc import Mapping
from pathlib import Path

from electroscope.core.errors import ToolError
from electroscope.electron.keeper import Keeper

NOTE = (
    "No display was set, so the app runs unseen on a private Xvfb ({DISPLAY}). To watch it, give the server "
    "DISPLAY and XAUTHORITY in the MCP host's env."
)
_NUMBERS = range(1000, 50_000)
_TRIES = 5
_LOCAL_HOST = 256


def has_display(env: Mapping[str, str]) -> bool:
    return sys.platform != "linux" or bool(env.get("DISPLAY") or env.get("WAYLAND_DISPLAY"))


def _authority(number: int) -> bytes:
    """An Xauthority file with a new cookie."""
    fields = (
        socket.gethostname().encode(),
        str(number).encode(),
        b"MIT-MAGIC-COOKIE-1",
        secrets.token_bytes(16),
    )
    return struct.pack(">H", _LOCAL_HOST) + b"".join(struct.pack(">H", len(one)) + one for one in fields)


class PrivateDisplay:
    def __init__(self) -> None:
        self._variables: dict[str, str] = {}
        self._keeper: Keeper | None = None

    @property
    def running(self) -> bool:
        return bool(self._variables and self._keeper and self._keeper.running)

    async def start(self, folder: Path) -> dict[str, str]:
        """Returns DISPLAY and XAUTHORITY. `folder` is one that only this user can read."""
        if self._variables:
            return self._variables
        hint = "Install Xvfb (Debian: apt-get install xvfb), or set DISPLAY."
        if not (xvfb := shutil.which("Xvfb")):
            raise ToolError("ERROR", "no_display", "There is no display, and no Xvfb to make one.", hint)
        # Left to pick a number, Xvfb takes that of a server in another network namespace, and its socket too.
        numbers = (secrets.choice(_NUMBERS) for _ in range(_TRIES))
        output: list[str] = []
        for number in (one for one in numbers if not Path(f"/tmp/.X11-unix/X{one}").exists()):
            (authority := folder / "Xauthority").write_bytes(_authority(number))
            args = [f":{number}", "-auth", str(authority), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
            args += ["-screen", "0", "1920x1080x24"]
            self._keeper = await Keeper.start(command=xvfb, args=args, env=dict(os.environ))
            async for event in self._keeper.events():
                if event.get("type") == "stdout" and event["text"].isdigit():
                    self._variables = {"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}
                    return self._variables
                output.append(event.get("text", ""))
        raise ToolError("ERROR", "no_display", f"Xvfb did not start: {' '.join(output[-8:])}", hint)

    async def stop(self) -> None:
        keeper, self._keeper, self._variables = self._keeper, None, {}
        if keeper:
            await keeper.stop()
