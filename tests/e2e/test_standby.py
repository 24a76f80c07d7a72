"""A server has the next app's supervisor and display ready, and they are nobody's burden."""

import contextlib
import subprocess
import sys

import psutil
import pytest

from support.client import connect, environment, eventually

pytestmark = pytest.mark.only_on("linux")


def waiting(temp):
    """The supervisor and the Xvfb whose files are in `temp`, once both run."""
    found = {}
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if any(word.startswith(str(temp)) for word in process.cmdline()):
                if process.name() == "Xvfb":
                    found["display"] = process
                elif process.net_connections():
                    found["supervisor"] = process
    return found if len(found) == 2 else None


def gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def test_they_are_ready_for_each_app_and_replaced_if_lost(tmp_path_factory, tmp_path):
    temp = tmp_path_factory.mktemp("t")
    with connect(tmp_path, env=environment(TMPDIR=str(temp))) as mcp:
        mcp.portal.call(mcp.client.list_tools)
        ready = eventually(lambda: waiting(temp))
        app = psutil.Process(mcp.start("quirks/starts/plain.cjs")["pid"])
        assert app.parent() == ready["supervisor"]
        assert app.environ()["DISPLAY"] == ready["display"].cmdline()[1]

        for part in ("supervisor", "display"):
            mcp.stop_app()
            lost = eventually(lambda: waiting(temp))[part]
            child = lost.parent() if part == "display" else lost
            lost.terminate()
            eventually(lambda child=child: not child.is_running())
            mcp.start("quirks/starts/plain.cjs")
            assert mcp.click(selector="text=Go")["effects"]["changed"]
    eventually(lambda: not list(temp.glob("electroscope*")))


def test_they_go_with_a_server_that_is_killed(tmp_path_factory, tmp_path):
    temp = tmp_path_factory.mktemp("t")
    env = environment(TMPDIR=str(temp), ELECTROSCOPE_STATE_DIR=str(tmp_path))
    server = subprocess.Popen(
        [sys.executable, "-m", "electroscope", "serve"], env=env, stdout=subprocess.DEVNULL
    )
    try:
        eventually(lambda: waiting(temp))
        family = psutil.Process(server.pid).children(recursive=True)
    finally:
        server.kill()
        server.wait()
    eventually(lambda: all(map(gone, family)))
    assert list(temp.iterdir()) == []


def test_tools_are_listed_before_any_is_imported():
    script = "import sys; from electroscope.frontends.servers import host, mcp; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True).split()
    assert "mcp" in loaded and not {"playwright", "electroscope.features"} & set(loaded)
