"""An app observes the same of its own network, with Electroscope and without."""

import json
import subprocess

import pytest

from support.client import FIXTURES, OFFLINE, electron, environment, eventually
from support.native import display


def run_alone(lane, profile):
    flags = ["--alone", "--no-sandbox", *OFFLINE, f"--user-data-dir={profile}"]
    with display() as name:
        command, env = [electron(lane), FIXTURES / "quirks/bystander", *flags], environment(DISPLAY=name)
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=90).stdout


@pytest.mark.parametrize("lane", ["main", "older"])
def test_the_app_observes_the_same(mcp, lane, tmp_path):
    alone = json.loads(run_alone(lane, tmp_path).partition("observed ")[2])
    assert alone["webRequest"]["heard"] == ["/echo?blocked"] * 2 + ["/echo?moved"] * 2
    assert alone["idle"] == [False] * 5 and alone["download"] == ["completed", "a,b\n1,2\n"]

    mcp.start("quirks/bystander", lane)
    (line,) = eventually(lambda: mcp.console_logs(match="observed {")["entries"], 60)
    assert json.loads(line["text"].partition("observed ")[2]) == alone

    blocked = mcp.network_requests(url="?blocked")["requests"]
    assert [(row["source"], "BLOCKED_BY_CLIENT" in row["error"]) for row in blocked] == [
        ("renderer", True),
        ("main", True),
    ]
    assert [row["status"] for row in mcp.network_requests(url="?debugged")["requests"]] == [200]

    # Mocks and the app's own listener work side by side.
    mcp.network_mock(url="/echo?free", status=418)
    statuses = "return Promise.all(['free', 'moved'].map(async (q) => (await fetch('/echo?' + q)).status))"
    assert mcp.js(statuses) == [418, 201]
