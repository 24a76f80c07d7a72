"""An app that Electroscope did not start, to attach to."""

import contextlib
import re

from support.client import FIXTURES, OFFLINE, electron, environment, eventually
from support.native import display, running


@contextlib.contextmanager
def started_by_hand(fixture, lane, folder):
    """Yields the process, on a display of its own, with its `cdpUrl` and `inspectUrl`."""
    ports = ["--inspect=0", "--remote-debugging-port=0"]
    command = [
        electron(lane),
        "--no-sandbox",
        *OFFLINE,
        *ports,
        f"--user-data-dir={folder}",
        FIXTURES / fixture,
    ]
    log = folder / "log"

    def address(name):
        found = eventually(lambda: re.search(rf"{name} listening on ws://([\d.:]+)", log.read_text()))
        return f"http://{found[1]}"

    with (
        display() as name,
        log.open("w") as output,
        running(command, env=environment(DISPLAY=name), stdout=output, stderr=output) as app,
    ):
        yield app, address("DevTools"), address("Debugger")
