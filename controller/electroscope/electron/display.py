"""A private X server for machines with no display."""

import os
import shutil
import sys
from collections.abc import Mapping

from electroscope.core.errors import ToolError
from electroscope.electron.keeper import Keeper

NOTE = (
    "No display was set, so the app runs unseen on a private Xvfb ({name}). To watch it, give the server "
    "DISPLAY and XAUTHORITY in the MCP host's env."
)


def has_display(env: Mapping[str, str]) -> bool:
    return sys.platform != "linux" or bool(env.get("DISPLAY") or env.get("WAYLAND_DISPLAY"))


class PrivateDisplay:
    def __init__(self) -> None:
        self.name: str | None = None
        self._keeper: Keeper | None = None

    async def start(self) -> str:
        if self.name:
            return self.name
        hint = "Install Xvfb (Debian: apt-get install xvfb), or set DISPLAY."
        if not (xvfb := shutil.which("Xvfb")):
            raise ToolError("ERROR", "no_display", "There is no display, and no Xvfb to make one.", hint)
        # With -displayfd the server picks a free number itself, so parallel runs cannot collide.
        args = ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
        self._keeper = await Keeper.start(command=xvfb, args=args, env=dict(os.environ))
        output = []
        async for event in self._keeper.events():
            if event.get("type") == "stdout" and event["text"].isdigit():
                self.name = f":{event['text']}"
                return self.name
            output.append(event.get("text", ""))
        raise ToolError("ERROR", "no_display", f"Xvfb did not start: {' '.join(output[-8:])}", hint)

    async def stop(self) -> None:
        keeper, self._keeper, self.name = self._keeper, None, None
        if keeper:
            await keeper.stop()
