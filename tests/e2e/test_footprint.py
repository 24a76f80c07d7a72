"""One app, run with and without Electroscope, must see the same."""

import json
import subprocess

import psutil
import pytest

from support.client import FIXTURES, OFFLINE, electron, environment, eventually


def read(report):
    eventually(report.exists, 60)
    return json.loads(report.read_text())


def run_alone(mcp, major, folder, display):
    report = folder / "alone.json"
    flags = ["--no-sandbox", f"--user-data-dir={folder / 'profile'}"]
    command = [electron(major), str(FIXTURES / "quirks/footprint"), *OFFLINE, *flags]
    env = environment(REPORT=str(report), UNATTENDED="1", **display)
    app = psutil.Popen(command, env=env, cwd=mcp.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        seen = read(report)
    finally:
        app.terminate()
        app.wait(30)
    seen["argv"].remove("--no-sandbox")
    return seen


@pytest.mark.parametrize("major", [41, 36])
def test_the_app_sees_the_same_with_and_without_electroscope(mcp, major, tmp_path):
    report = tmp_path / "watched.json"
    mcp.start("quirks/footprint", major, env={"REPORT": str(report)})
    # By a click, so that the app looks while an action is being watched.
    mcp.click(selector="button")
    watched = read(report)
    alone = run_alone(mcp, major, tmp_path, mcp.main("return {DISPLAY: process.env.DISPLAY}"))

    assert watched == alone
    assert alone["preloads"] == ["app://footprint/index.html"]
    assert alone["page"]["secure"] and alone["page"]["media"][0]
    assert alone["calls"] == 1 and alone["page"]["ipc"]["pushed"] == [{"watched": 1}]
    assert not mcp.console_logs(match="Blocked script execution")["entries"]
