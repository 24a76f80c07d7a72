"""The README's demo command finds each fault that is planted in the Notes app."""

import re
import subprocess
import sys

import pytest
from PIL import Image

from support.client import ROOT, environment


@pytest.fixture(scope="module")
def narration(tmp_path_factory):
    done = subprocess.run(
        [sys.executable, ROOT / "scripts" / "dev.py", "demo"],
        cwd=tmp_path_factory.mktemp("elsewhere"),
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "finding",
    [
        r"Could not import the old preferences: SyntaxError.* at importOldPreferences \S+store\.js",
        r"main: GET \S+/api/sync got 503 .*down for maintenance",
        r"clamped: [^>]*max-width: 360px",
        r'IPC to main: invoke notes:save .*The status says "Saved"',
        r'main: \S+store\.js:\d+ has note\.title = "Release checklist for 1\.5"',
        r"renderer: POST \S+/api/publish got 500 .*The publishing queue is full at \S+src.api\.js:4",
        r'<Editor> at \S+Editor\.jsx.*"mode": "paused"',
        r"Settings schema is out of date",
    ],
    ids=["start-up", "request", "splitter", "shortcut", "logpoint", "publish", "state", "second window"],
)
def test_it_tells_of(narration, finding):
    assert re.search(finding, " ".join(narration.split())), narration
    assert "MaxListeners" not in narration


def test_it_leaves_a_picture_of_the_widened_sidebar(narration):
    with Image.open(re.search(r"Screenshot: (.+)", narration)[1]) as picture:
        scale = picture.width / 1000
        sidebar, editor = (picture.convert("RGB").getpixel((x * scale, 400 * scale)) for x in (350, 380))
    assert (sidebar, editor) == ((0xF4, 0xF5, 0xF9), (0xFF, 0xFF, 0xFF))
