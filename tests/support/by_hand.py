"""An app that Electroscope did not start, to attach to."""

import contextlib
import re
import subprocess

from support.client import FIXTURES, OFFLINE, electron, environment, eventually


@contextlib.contextmanager
def started_by_hand(fixture, lane, folder):
    """Yields the process, on a display of its own, with its `cdpUrl` and `inspectUrl`."""
    xvfb = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    )
    flags = [
        "--no-sandbox",
        *OFFLINE,
        "--inspect=0",
        "--remote-debugging-port=0",
        f"--user-data-dir={folder}",
    ]
    log = folder / "log"
    with log.open("w") as output:
        env = environment(DISPLAY=f":{xvfb.stdout.readline().strip()}")
        app = subprocess.Popen(
            [electron(lane), *flags, FIXTURES / fixture], env=env, stdout=output, stderr=output
        )

    def address(name):
        return (
            "http://"
            + eventually(lambda: re.search(rf"{name} listening on ws://([\d.:]+)", log.read_text()))[1]
        )

    try:
        yield app, address("DevTools"), address("Debugger")
    finally:
        for process in (app, xvfb):
            process.terminate()
            process.wait()
