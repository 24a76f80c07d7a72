"""Apps that we attach to, and apps that start more than once."""

import json
import re
import shutil
from pathlib import Path

import psutil
import pytest

from electroscope.electron.driver import node
from support.by_hand import started_by_hand
from support.client import FIXTURES, OFFLINE, eventually
from support.packaging import copy_runtime, resources

PLAIN = "quirks/starts/plain.cjs"


def first_lines(mcp):
    return mcp.console_logs(match="first line")["total"]


def test_restart_keeps_the_journal_and_the_profile(mcp):
    first = mcp.start(PLAIN)
    profile = mcp.main("return electron.app.getPath('userData')")
    [ref] = re.findall(r"\[(\d+)\] button", mcp.snapshot()["snapshot"])
    second = mcp.restart_app()
    assert second["pid"] != first["pid"] and not psutil.pid_exists(first["pid"])
    assert first_lines(mcp) == 2 and mcp.main("return electron.app.getPath('userData')") == profile
    assert mcp.fails("click", ref=ref)["reason"] == "stale_ref"
    mcp.stop_app()
    assert not Path(profile).exists()
    assert mcp.restart_app()["title"] == "Plain" and first_lines(mcp) == 3
    mcp.start(PLAIN)
    assert first_lines(mcp) == 1


def test_the_apps_own_relaunch_is_followed(mcp):
    first = mcp.start(PLAIN)
    mcp.main(
        "electron.app.relaunch({args: [...process.argv.slice(1), '--again']}); "
        "setTimeout(() => electron.app.exit(0))"
    )
    eventually(lambda: first_lines(mcp) == 2)
    assert mcp.get_text(selector="button")["text"] == "Go"
    pid, argv = mcp.main("return [process.pid, process.argv]")
    assert pid != first["pid"] and argv[-1] == "--again"


def test_a_dev_command_is_followed_across_restarts(mcp):
    mcp.stop_app()
    command = f'"{node()}" "{FIXTURES / "quirks/starts/dev-server.cjs"}"'
    started = mcp.start_app(command=command, cwd=str(mcp.folder), args=OFFLINE, userDataDir="temp")
    assert started["title"] == "Run 1" and started["capabilities"]["main"]
    mcp.main("setTimeout(() => electron.app.exit(75))")
    eventually(lambda: mcp.call("info").get("title") == "Run 2")
    mcp.click(selector="button")
    assert first_lines(mcp) == mcp.console_logs(match="dev server: run")["total"] == 2
    mcp.main("electron.app.relaunch(); setTimeout(() => electron.app.exit(0))")
    eventually(lambda: mcp.call("info").get("title") == "Run 1")
    app = psutil.Process(mcp.main("return process.pid"))
    processes = [app, app.parent()]
    mcp.stop_app()
    eventually(lambda: not any(p.is_running() and p.status() != "zombie" for p in processes))


def test_a_dev_command_that_fails(mcp):
    mcp.stop_app()
    error = mcp.fails("start_app", command="echo no such script && exit 3")
    assert error["exitCode"] == 3 and "no such script" in error["error"]


@pytest.fixture
def running(mcp, tmp_path):
    mcp.stop_app()
    with started_by_hand(PLAIN, "main", tmp_path) as app:
        yield app


def test_attach_and_detach(mcp, running):
    app, cdp, inspect = running
    assert mcp.attach_app(cdpUrl=cdp)["capabilities"]["main"] is False
    mcp.click(selector="button")
    assert mcp.fails("eval_main", js="")["reason"] == "no_agent"
    assert mcp.fails("restart_app")["reason"] == "attached"
    mcp.stop_app()
    for _ in range(2):
        started = mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        assert (started["title"], started["pid"]) == ("Plain", app.pid) and started["capabilities"]["main"]
        assert mcp.get_text(selector="button")["text"] == "Done"
        mcp.main("console.log('from main')")
        assert mcp.console_logs(match="from main")["total"] == 1
        mcp.stop_app()
    assert app.poll() is None


def test_attach_to_nothing(mcp):
    mcp.stop_app()
    assert mcp.fails("attach_app", cdpUrl="http://127.0.0.1:1")["reason"] == "no_debugger"
    assert mcp.fails("attach_app", cdpUrl="ws://127.0.0.1:1/devtools/browser/x")["reason"] == "no_debugger"


@pytest.mark.parametrize(
    ("main", "lane", "title"), [("plain.cjs", "main", "Plain"), ("esm.mjs", "older", "Module")]
)
def test_a_dev_command_is_joined_before_either_kind_of_entry_point(mcp, tmp_path, main, lane, title):
    binary = copy_runtime(tmp_path / "dist", lane)
    app = shutil.copytree(FIXTURES / "quirks/starts", resources(binary) / "app")
    (app / "package.json").write_text(json.dumps({"name": "entry", "main": main}))
    mcp.stop_app()
    started = mcp.start_app(command=f'"{binary}"', cwd=str(tmp_path), args=OFFLINE, userDataDir="temp")
    assert started["title"] == title and started["capabilities"]["main"]
    (line,) = mcp.console_logs(match="first line")["entries"]
    assert main in line["location"]
