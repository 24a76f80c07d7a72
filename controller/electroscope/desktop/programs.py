"""Starts and ends programs that we do not drive, and hands links to the system."""

import asyncio
import contextlib
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence

import psutil

from electroscope.core.errors import ToolError

_MARK = "ELECTROSCOPE_LAUNCH"
# Qt, Firefox and Chromium keep no tree unless they are asked to.
_WITH_TREE = {
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "GNOME_ACCESSIBILITY": "1",
    "ACCESSIBILITY_ENABLED": "1",
}
_QUIT_SECONDS = 2
_OPENER_SECONDS = 2
_TAIL_BYTES = 1000


class Program:
    """A launcher often forks and exits, so what it started is known by a mark in the environment."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        self._mark = secrets.token_hex(8)
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        env = {**env, **_WITH_TREE, _MARK: self._mark}
        env.pop("ELECTRON_RUN_AS_NODE", None)
        if sys.platform == "darwin" and command[0] == "open":
            command = ["open", "--env", f"{_MARK}={self._mark}", *command[1:]]
        try:
            self._first = _spawn(command, env, self._output.fileno())
        except OSError as error:
            self._output.close()
            hint = "Give a program that this machine can run: see cua_list_apps."
            raise ToolError("ERROR", "no_app", f"{command[0]} cannot be run: {error}", hint) from None
        self.pid = self._first.pid
        """Of the process that owns its window, once that is known."""
        self._known = {psutil.Process(self.pid)}

    @property
    def exit_code(self) -> int | None:
        """Of the process that we started."""
        return self._first.poll()

    def said(self) -> str:
        self._output.seek(max(os.fstat(self._output.fileno()).st_size - _TAIL_BYTES, 0))
        return self._output.read().decode(errors="replace").strip()

    def processes(self) -> list[psutil.Process]:
        """Those that run now, the oldest first."""
        self._first.poll()
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                # Chromium writes over its environment, and is known by its parent.
                if process.parent() in self._known or process.environ().get(_MARK) == self._mark:
                    self._known.add(process)
        return sorted(filter(_runs, self._known), key=lambda process: (process.create_time(), process.pid))

    def end(self) -> bool:
        """Returns whether it ran. It blocks until the processes have gone."""
        ran = left = self.processes()
        for stop in (psutil.Process.terminate, psutil.Process.kill):
            for process in left:
                with contextlib.suppress(psutil.Error):
                    stop(process)
            end = time.monotonic() + _QUIT_SECONDS
            while any(map(_runs, left)) and time.monotonic() < end:
                time.sleep(0.02)
            left = self.processes()
        if left:
            error = f"pid {left[0].pid} would not end."
            raise ToolError("ERROR", "not_permitted", error, "Close it through its own window.")
        self._output.close()
        return bool(ran)


def _runs(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _spawn(command: Sequence[str], env: Mapping[str, str], output: int) -> "subprocess.Popen[bytes]":
    # The server's stdin and stdout may carry a protocol.
    return subprocess.Popen(
        command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
    )


async def open_link(url: str, env: Mapping[str, str]) -> None:
    """In the user's own handler, which is not ours to end."""
    try:
        if sys.platform == "win32":
            await asyncio.to_thread(os.startfile, url)
            return
        opener = ["open", "-g"] if sys.platform == "darwin" else ["xdg-open"]
        process = _spawn([*opener, url], env, subprocess.DEVNULL)
        # xdg-open may stay for as long as the handler runs.
        with contextlib.suppress(subprocess.TimeoutExpired):
            if code := await asyncio.to_thread(process.wait, _OPENER_SECONDS):
                raise OSError(f"{opener[0]} exited with {code}")
    except OSError as error:
        hint = "Name the app to open it in. Linux needs xdg-utils, and a default app for that kind of link."
        raise ToolError("ERROR", "no_handler", f"Nothing opened {url[:200]!r}: {error}.", hint) from None
