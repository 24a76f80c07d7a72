"""What is other people's stays theirs: another launch's files and display, the project, and processes."""

import os
import subprocess
from pathlib import Path

import psutil
import pytest

from electroscope.electron.offspring import is_alive
from support.client import FIXTURES, connect, environment, eventually
from support.systems import linux_only

PLAIN = "quirks/starts/plain.cjs"


@pytest.fixture(scope="module")
def second(mcp):
    """Another server in the same project."""
    with connect(mcp.folder) as client:
        yield client


def test_two_launches_in_one_project_keep_their_own_files(mcp, second):
    mcp.start(PLAIN)
    first = Path(mcp.screenshot(name="page")["path"])
    taken = first.read_bytes()
    second.start(PLAIN)
    second.click(selector="button")
    other = Path(second.screenshot(name="page")["path"])
    assert other != first and first.read_bytes() == taken

    second.start(PLAIN)
    assert first.exists() and not other.exists()


@linux_only
def test_a_private_display_is_one_servers_alone(mcp, second):
    def reaches(variables):
        command = ["xdotool", "getmouselocation"]
        return subprocess.run(command, env=environment(**variables), capture_output=True).returncode == 0

    for client in (mcp, second):
        client.start(PLAIN)
    ours, theirs = (
        client.main("return {DISPLAY: process.env.DISPLAY, XAUTHORITY: process.env.XAUTHORITY}")
        for client in (mcp, second)
    )
    assert ours["DISPLAY"] != theirs["DISPLAY"]
    assert reaches(ours)
    assert not reaches({**ours, "XAUTHORITY": theirs["XAUTHORITY"]})
    assert not reaches({**ours, "XAUTHORITY": os.devnull})


def test_the_first_releases_list_of_files_is_cleared_and_git_sees_nothing(mcp, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (folder := tmp_path / ".electron-driver" / "screenshots").mkdir(parents=True)
    for name in ("old one.png", "mine.png"):
        (folder / name).write_bytes(b"picture")
    (folder / ".electroscope-files").write_text(
        f"{(folder / 'old one.png').stat().st_mtime_ns} old one.png\n"
    )
    mcp.start(PLAIN, cwd=str(tmp_path))
    assert [file.name for file in folder.iterdir()] == ["mine.png"]
    mcp.screenshot()
    assert (
        subprocess.run(["git", "status", "-s"], cwd=tmp_path, capture_output=True, check=True).stdout == b""
    )


@pytest.mark.parametrize("app", ["stubborn", "plain"])
def test_a_stop_names_a_detached_child_and_ends_it_only_if_the_app_could_not(mcp, app):
    mcp.start(f"quirks/starts/{app}.cjs")
    child = psutil.Process(
        mcp.main("""
        const options = {env: {ELECTRON_RUN_AS_NODE: "1"}, detached: true, stdio: "ignore"};
        const {spawn} = require("child_process");
        return spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], options).pid
    """)
    )
    survivors = mcp.stop_app()["survivors"]
    assert [(one["pid"], one["ended"]) for one in survivors] == [(child.pid, app == "stubborn")]
    if app == "plain":
        child.kill()
    eventually(lambda: not is_alive(child))


@pytest.mark.parametrize("pasted", [Path.as_uri, " {} \n".format, '"{}"'.format])
def test_a_path_as_people_paste_it(mcp, pasted, tmp_path):
    (folder := tmp_path / "my project é").mkdir()
    assert mcp.start(PLAIN, main=pasted(FIXTURES / PLAIN), cwd=pasted(folder))["title"] == "Plain"
    assert mcp.export(format="html", path=pasted(folder / "a b.html"))["path"] == str(folder / "a b.html")
