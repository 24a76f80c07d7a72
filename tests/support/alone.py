"""Runs a fixture with no Electroscope, for what it writes to the file in REPORT."""

import json
import subprocess

import psutil

from support.client import FIXTURES, OFFLINE, electron, environment, eventually


def read(report):
    eventually(report.exists, 60)
    return json.loads(report.read_text())


def run_alone(mcp, fixture, lane, folder, **variables):
    display = mcp.main("const {DISPLAY = '', XAUTHORITY = ''} = process.env; return {DISPLAY, XAUTHORITY}")
    report = folder / "alone.json"
    flags = ["--no-sandbox", f"--user-data-dir={folder / 'profile'}"]
    command = [electron(lane), str(FIXTURES / fixture), *OFFLINE, *flags]
    env = environment(REPORT=str(report), UNATTENDED="1", **display, **variables)
    app = psutil.Popen(command, env=env, cwd=mcp.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        return read(report)
    finally:
        app.terminate()
        app.wait(30)
