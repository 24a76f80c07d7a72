"""Windows' drives and shares in stacks, source maps and `file:` URLs, checked on every system."""

import asyncio
import json

import pytest

from electroscope.app import reader
from electroscope.app.sources import Sources, is_ours
from electroscope.core.paths import as_path, as_url
from electroscope.electron.scripts import INJECT


@pytest.mark.parametrize(
    ("path", "url"),
    [
        (r"C:\my app\é#1.js", "file:///C:/my%20app/%C3%A9%231.js"),
        (r"\\server\share\main.js", "file://server/share/main.js"),
        (r"\\wsl$\Ubuntu\main.js", "file://wsl$/Ubuntu/main.js"),
        ("/my app/main.js", "file:///my%20app/main.js"),
        ("app://bundle/main.js", "app://bundle/main.js"),
    ],
)
def test_there_and_back(path, url):
    assert (as_url(path), as_path(url, windows="\\" in path)) == (url, path)


@pytest.mark.parametrize(
    ("place", "path"),
    [
        ("c:/app/main.js", r"C:\app\main.js"),
        ("file:///c%3A/app/main.js?v=1", r"C:\app\main.js"),
        ("file://localhost/C:/app/main.js", r"C:\app\main.js"),
        ("file://C:/app/main.js", r"C:\app\main.js"),
        (r"file://C:\app/main.js", r"C:\app\main.js"),
        (r"\\?\C:\app\main.js", r"C:\app\main.js"),
        (r"\\?\UNC\server\share\main.js", r"\\server\share\main.js"),
        ("file:////server/share/main.js", r"\\server\share\main.js"),
    ],
)
def test_other_spellings(place, path):
    assert as_path(as_url(place), windows=True) == path


@pytest.mark.parametrize(
    ("script", "source", "original"),
    [
        (r"c:\app\out\main.js", "../src/a.ts", "file:///c:/app/src/a.ts"),
        (r"C:\app\out\main.js", r"..\src\a.ts", "file:///C:/app/src/a.ts"),
        (r"C:\app\out\main.js", r"D:\my work\a.ts", "file:///D:/my%20work/a.ts"),
        (r"\\server\share\out\main.js", "../src/a.ts", "file://server/share/src/a.ts"),
    ],
)
def test_a_stack_of_mains_is_mapped(script, source, original):
    files = {
        as_url(script): "//# sourceMappingURL=main.js.map",
        as_url(script) + ".map": json.dumps({"sources": [source], "mappings": "AAEI"}),
    }

    async def read(url):
        return files[url]

    mapped = asyncio.run(Sources(read).rewrite(f"    at save ({script}:1:1)", 60))
    assert mapped == f"    at save ({as_path(original)}:3:5)"


@pytest.mark.parametrize(
    ("url", "read"),
    [
        ("file://Server/Share/out/main.js", True),
        ("file://server/other/main.js", False),
        ("file:////other/share/main.js", False),
        ("file:///%5Cother/share/main.js", False),
    ],
)
def test_only_the_share_that_the_app_was_started_from_is_read(monkeypatch, url, read):
    monkeypatch.setattr(reader, "_read_file", lambda _: "text")
    assert bool(asyncio.run(reader.read_source(url, None, [], [r"\\server\share\app", 30_000]))) is read


def test_our_own_frames_in_each_spelling():
    file = INJECT / "main" / "agent.cjs"
    small_drive = file.drive.lower() + str(file)[len(file.drive) :]
    assert all(map(is_ours, (str(file), file.as_uri(), small_drive)))
    assert not is_ours(f"{INJECT}ed/main.js")
