"""The private files by which the command line finds a running server."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from electroscope.core.errors import ToolError

_START_HINT = "Run `electroscope serve`, or give the MCP host's server --listen."


class Address(NamedTuple):
    url: str
    token: str
    cwd: str = ""


def folder() -> Path:
    # Not XDG_RUNTIME_DIR: an MCP host hands its server few variables, and a shell must find the same place.
    return Path(os.environ.get("ELECTROSCOPE_STATE_DIR") or Path.home() / ".electroscope") / "servers"


@contextlib.contextmanager
def published(address: Address) -> Iterator[Path]:
    """Keep this process's address in a file that only the user can read."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    running()
    file = folder() / f"{os.getpid()}.json"
    draft = file.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as opened:
            json.dump({**address._asdict(), "pid": os.getpid(), "born": _born(os.getpid())}, opened)
        draft.replace(file)
        yield file
    finally:
        draft.unlink(missing_ok=True)
        file.unlink(missing_ok=True)


def running() -> list[Address]:
    """The user's servers. The file of one that was killed is removed."""
    found = []
    for file in sorted(folder().glob("*.json")):
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            if hasattr(os, "getuid") and file.stat().st_uid != os.getuid():
                continue
            said = json.loads(file.read_text(encoding="utf-8"))
            address = Address(said["url"], said["token"], said["cwd"])
            # A pid is used again. A time of birth shifts a little when the clock is set.
            if abs(_born(said["pid"]) - said["born"]) < 60:
                found.append(address)
            else:
                file.unlink()
    return found


def find(wanted: str | None) -> Address:
    """The server with this port or URL; else the only one, or the one started nearest above this folder."""
    wanted = wanted or os.environ.get("ELECTROSCOPE_URL")
    servers = running()
    if wanted:
        url = f"ws://127.0.0.1:{wanted}" if wanted.isdigit() else wanted.rstrip("/")
        token = os.environ.get("ELECTROSCOPE_TOKEN", "")
        if token or "token=" in url:
            return Address(url, token)
        servers = [server for server in servers if server.url == url]
    if not servers:
        error = f"No server of yours listens at {wanted}." if wanted else "No server is running."
        raise ToolError("NOT_RUNNING", "no_server", error, _START_HINT)
    here = Path.cwd()
    by_distance = ([s for s in servers if Path(s.cwd) == place] for place in (here, *here.parents))
    nearest = next(filter(None, by_distance), servers)
    if len(nearest) > 1:
        listed = ", ".join(f"{server.url} in {server.cwd}" for server in nearest)
        hint = "Pick one with --server PORT, or set ELECTROSCOPE_URL."
        raise ToolError("BAD_ARGUMENT", "several_servers", f"Several servers run: {listed}.", hint)
    return nearest[0]


def _born(pid: int) -> float:
    try:
        process = psutil.Process(pid)
        return 0 if process.status() == psutil.STATUS_ZOMBIE else process.create_time()
    except psutil.Error:
        return 0
