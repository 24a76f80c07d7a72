"""A blocking wrapper around the real MCP client, talking to a real server process."""

import contextlib
import functools
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
SERVER = [sys.executable, "-m", "electroscope"]
OFFLINE = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]


def electron(lane="main"):
    """The tests run on two Electrons, of whichever versions: `main`, and `older`."""
    name = "ELECTRON_BINARY" if lane == "main" else "ELECTRON_BINARY_OLDER"
    path = os.environ.get(name)
    assert path and Path(path).is_file(), f"Set {name} to an Electron, or run scripts/dev.py test."
    return path


@functools.cache
def electron_version(lane="main"):
    env = {**os.environ, "ELECTRON_RUN_AS_NODE": "1"}
    command = [electron(lane), "-p", "process.versions.electron"]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout.strip()


def environment(**extra):
    """For a server: this checkout's code, and no display, so that it makes a private one."""
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return {**env, "PYTHONPATH": str(ROOT / "controller"), **extra}


def eventually(probe, seconds=20):
    """Poll until `probe` returns something truthy, and return that."""
    end = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < end, f"still {value!r} after {seconds} s"
        time.sleep(0.02)
    return value


class Mcp:
    """`mcp.click(selector=…)` asserts success and returns the JSON; `mcp.fails("click", …)` the error."""

    def __init__(self, portal, client, folder):
        self.portal, self.client, self.folder = portal, client, folder

    def raw(self, tool, /, **args):
        return self.portal.call(self.client.call_tool, tool, args)

    def call(self, tool, /, **args):
        result = self.raw(tool, **args)
        data = json.loads(result.content[0].text)
        assert len(result.content[0].text.encode()) <= 24_000
        assert data["ok"] is not bool(result.is_error)
        return data

    def fails(self, tool, /, **args):
        data = self.call(tool, **args)
        assert not data["ok"] and data["hint"] and data["reason"] != "internal", data
        return data

    def __getattr__(self, tool):
        def succeed(**args):
            data = self.call(tool, **args)
            assert data["ok"], data
            return data

        return succeed

    def launch_args(self, app, lane="main", args=(), **more):
        main = {"main": str(FIXTURES / app), "executablePath": electron(lane), "cwd": str(self.folder)}
        return {**main, "userDataDir": "temp", "args": [*OFFLINE, *args], **more}

    def start(self, app, lane="main", args=(), **more):
        """Start a fixture, given from `fixtures/`, in place of whatever runs."""
        self.stop_app()
        return self.start_app(**self.launch_args(app, lane, args, **more))

    def js(self, body, **more):
        return self.eval_renderer(js=body, **more)["value"]

    def main(self, body, **more):
        return self.eval_main(js=body, **more)["value"]

    def read_all(self, tool, key, **args):
        """Every record of a list tool, page by page."""
        found, since = [], 0
        while rows := (page := getattr(self, tool)(since=since, **args))[key]:
            found += rows
            since = page["cursor"]
        return found


@contextlib.contextmanager
def connect(folder, *flags, command=SERVER, env=None):
    server = StdioServerParameters(
        command=command[0], args=[*command[1:], *flags], env=env or environment(), cwd=folder
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        mcp = Mcp(portal, client, folder)
        try:
            yield mcp
        finally:
            mcp.call("stop_app")
