"""A headless Wayland compositor."""

import contextlib
import re
import subprocess
import tempfile
from pathlib import Path

from support.client import environment, eventually


@contextlib.contextmanager
def compositor(*, xwayland=False):
    """Gives the variables of a session under weston. With `xwayland` it has a DISPLAY too, as desktops do."""
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        variables = {"XDG_RUNTIME_DIR": folder, "XDG_SESSION_TYPE": "wayland"}
        command = ["weston", "--backend=headless-backend.so", "--use-pixman", "--no-config", "--idle-time=0"]
        command += ["--width=1280", "--height=900", "--socket=wayland-1", *["--xwayland"] * xwayland]
        with log.open("w") as output:
            weston = subprocess.Popen(command, env=environment(**variables), stdout=output, stderr=output)
        try:
            eventually(lambda: weston.poll() is not None or Path(folder, "wayland-1").exists())
            assert weston.poll() is None, log.read_text()
            if xwayland:
                listens = eventually(lambda: re.search(r"listening on display (:\d+)", log.read_text()))
                variables["DISPLAY"] = listens[1]
            yield {**variables, "WAYLAND_DISPLAY": "wayland-1"}
        finally:
            weston.terminate()
            weston.wait()
