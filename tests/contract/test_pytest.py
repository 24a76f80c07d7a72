"""The pytest plugin, and the tests that `export` writes, each in a pytest of its own."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from electroscope import expect_ipc, expect_request, launch
from support.client import FIXTURES, OFFLINE, ROOT, electron, environment, eventually
from support.rpc import NOTES
from support.systems import LINUX


def run_pytest(folder, *flags, **env):
    env = {k: v for k, v in environment(**env).items() if not k.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-q", f"--basetemp={folder / 'temp'}", *flags]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout


def configure(folder):
    settings = (
        f"electron_main = {NOTES}\nelectron_executable = {electron()}\nelectron_args = {shlex.join(OFFLINE)}"
    )
    (folder / "pytest.ini").write_text(f"[pytest]\naddopts = -p electroscope.pytest_plugin\n{settings}\n")


PARALLEL = """
import json, pathlib, time, pytest

@pytest.mark.parametrize("name", ["passes", "fails/<oddly>"])
def test_both_at_once(electron_app, worker_id, name):
    js = "return [process.env.DISPLAY, electron.app.getPath('userData')]"
    started = electron_app.started
    mine = [*electron_app.eval_main(js=js).value, started.log_file, started.screenshots_dir]
    pathlib.Path(f"{worker_id}.json").write_text(json.dumps(mine))
    end = time.monotonic() + 60
    while len(list(pathlib.Path().glob("gw*.json"))) < 2:
        assert time.monotonic() < end
        time.sleep(0.02)
    electron_app.eval_renderer(js="console.log('said by ' + arg)", arg=name[:5])
    assert name == "passes"
"""


def test_workers_share_nothing_and_a_failure_keeps_its_evidence(tmp_path):
    configure(tmp_path)
    (tmp_path / "test_parallel.py").write_text(PARALLEL)
    # Workers must not use the display that they inherit.
    printed = run_pytest(tmp_path, "-n", "2", DISPLAY="unusable")
    assert "1 failed, 1 passed" in printed, printed

    first, second = (json.loads(file.read_text()) for file in tmp_path.glob("gw*.json"))
    assert len({*first, *second}) == (8 if LINUX else 7)
    assert not Path(first[1]).exists() and not Path(second[1]).exists()

    [kept] = (tmp_path / "electroscope-results").iterdir()
    assert Image.open(kept / "screenshot.png").width == 1000
    report = (kept / "report.html").read_text("utf-8")
    assert "said by fails" in report and "said by passe" not in report
    assert str(kept / "report.html") in printed


def test_an_app_that_fails_to_start_leaves_its_report(tmp_path):
    configure(tmp_path)
    (tmp_path / "main.js").write_text("console.log('last words'); process.exit(3)")
    (tmp_path / "test_start.py").write_text("def test_start(electron_app): pass")
    printed = run_pytest(tmp_path, "--electron-main=main.js", "--electron-results=kept")
    assert "1 error" in printed and "No screenshot.png: NOT_RUNNING" in printed, printed
    [report] = tmp_path.glob("kept/*/report.html")
    assert "last words" in report.read_text("utf-8")


def test_the_example_in_the_docs(tmp_path):
    configure(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "test_docs.py").write_text(next(block for block in blocks if "(electron_app)" in block))
    assert "1 passed" in run_pytest(tmp_path)


def refs(mcp, line, **args):
    outline = json.dumps(mcp.snapshot(**args)).replace('\\"', '"')
    return [int(ref) for ref in re.findall(rf"\[(\d+)\] {line}", outline)]


def export(mcp, folder, **args):
    path = Path(mcp.export(format="pytest", path=str(folder / "test_recorded.py"), **args)["path"])
    mcp.stop_app()
    return path.read_text("utf-8")


def test_an_exported_test_passes_afresh_and_fails_once_the_app_is_broken(mcp, tmp_path):
    app = shutil.copytree(FIXTURES / "quirks/durable", tmp_path / "app")
    mcp.start(app, env={"API_TOKEN": "hush", "MODE": "plain"})
    for line in ('button "By', 'button "Say', 'button "Remove', 'button "Shaded', 'button "Framed'):
        mcp.click(ref=refs(mcp, line)[-1])
    [field] = refs(mcp, "textbox")
    text = '"\'\'\'""") # {x} \\ \u2028 é'
    mcp.type(ref=field, text=text)
    mcp.fails("click", selector="#absent", timeoutMs=100)
    mcp.get_text(selector="#log")
    while (log := mcp.get_text(selector="#log")["text"]).count(";") < 5:
        pass
    assert log == "test id;name;twin 2;shadow 2;frame;" and mcp.get_value(ref=field)["value"] == text

    source = export(mcp, tmp_path)
    assert not re.search(r"\bref=|field-|#absent|hush", source) and source.count("#log") == 1
    assert '[data-testid="first"]' in source and 'role=textbox[name="Nickname"]' in source
    assert "1 passed in" in (printed := run_pytest(tmp_path, API_TOKEN="hush")), source + printed

    (app / "page.js").write_text((app / "page.js").read_text().replace("${says};", "${says}!"))
    assert "but it was still 'test id!name!" in run_pytest(tmp_path, API_TOKEN="hush")


def test_an_exported_test_follows_drags_and_second_windows(mcp, tmp_path):
    mcp.start("notes")
    mcp.wait_for_selector(selector="#note-3")
    mcp.drag(ref=refs(mcp, "", selector="#sidebar-splitter")[0], dx=40)
    assert mcp.get_computed_style(selector="#sidebar", properties=["width"])["styles"] == {"width": "320px"}
    mcp.click(selector="#open-settings")
    settings = eventually(lambda: mcp.windows_list()["windows"][1:])[0]["windowId"]
    mcp.wait_for_selector(selector="#theme", windowId=settings)
    [theme] = refs(mcp, "combobox", windowId=settings)
    mcp.select_option(ref=theme, value="dark")
    mcp.get_value(ref=theme)

    mcp.click(selector="#publish")

    source = export(mcp, tmp_path)
    assert '.diagnosis.verdict == "ok"' in source and '"POST", "/api/publish", status=500)' in source
    assert source.count(f"app.wait_for_window({settings})") == 1
    assert f'app.select_option(selector="#theme", value="dark", window_id={settings})' in source
    assert "1 passed in" in (printed := run_pytest(tmp_path)), source + printed


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def test_a_stretch_after_an_edit_keeps_its_scene_and_moves_with_the_project(mcp, tmp_path):
    project = shutil.copytree(FIXTURES / "quirks/counter", tmp_path / "project")
    mcp.start(project, cwd=str(project))
    mcp.click(selector="#old")
    mcp.network_mock(url="**/counts/*", status=503, times=1)
    mcp.click(selector="#save")
    mcp.network_mock(url="**/first", body="mocked")
    mcp.ipc_mock(channel="double", value=None, times=1)
    mcp.ipc_mock(channel="double", value=7, times=1)
    mcp.emulate(clock="2031-05-06T07:00:00Z")
    mcp.storage(kind="local", set={"mode": "dark"})
    mcp.emulate(reset=True)
    mcp.emulate(timezone="Asia/Tokyo")
    edit(project / "index.html", '<button id="old">Old</button>', "")
    mcp.restart_app()
    mcp.click(selector="#open")
    eventually(lambda: mcp.windows_list()["windows"][1:])
    mcp.main("electron.BrowserWindow.fromId(2).destroy()")
    eventually(lambda: len(mcp.windows_list()["windows"]) == 1)
    assert "pass since" in mcp.export(format="pytest")["hint"]
    assert mcp.fails("export", format="pytest", since=10**9)["code"] == "BAD_ARGUMENT"

    since = mcp.timeline(limit=0)["cursor"]
    mcp.wait_for(js="return first.value === 'mocked' && localStorage.mode === 'dark'")
    mcp.js("return document.querySelector('#count').value")
    mcp.wait_for(js="return new Date().getTimezoneOffset() === -540")
    mcp.storage(kind="session")
    mcp.js("document.title = 'Changed'")
    mcp.click(selector="#add")
    mcp.click(selector="#save")
    assert [mcp.ipc_invoke(channel="double", args=[21])["value"] for _ in range(3)] == [7, None, 42]
    mcp.set_input_files(selector="#file", files=[(project / "page.js").as_uri()])
    mcp.click(selector="#open")
    eventually(lambda: mcp.windows_list()["windows"][1:])
    mcp.click(selector="#red", windowId=3)
    source = export(mcp, project / "tests", since=since)

    assert "document.title = 'Changed'" in source and ".value == 7" in source
    assert not re.search(rf"#old|503|2031|session|querySelector|{re.escape(str(tmp_path))}", source), source
    moved = project.rename(tmp_path / "moved")
    assert "1 passed in" in (printed := run_pytest(moved)), source + printed
    edit(moved / "main.cjs", "STEP = 1", "STEP = 2")
    assert "Expected add to give {'count': 1, " in run_pytest(moved)


def test_an_expectation_is_of_the_last_action():
    options = {"executable_path": electron(), "args": OFFLINE, "user_data_dir": "temp"}
    with launch(FIXTURES / "quirks/counter", **options) as app:
        app.click(selector="#save")
        expect_request(app, "POST", "/counts/*", status=201)
        with pytest.raises(AssertionError, match=r"to give 200, but after 0 ms it gave \[201\]"):
            expect_request(app, "POST", "/counts/*", status=200, timeout_ms=0)
        app.click(selector="#add")
        expect_ipc(app, "add")
        with pytest.raises(AssertionError, match="to give 'a failure'"):
            expect_ipc(app, "add", fails=True, timeout_ms=0)
        with pytest.raises(AssertionError, match="it was not sent"):
            expect_request(app, "POST", "/counts/*", timeout_ms=0)


def test_a_test_that_the_first_release_exported_passes(tmp_path):
    source = (ROOT / "tests/contract/released/af932bc.exported").read_text("utf-8")
    for name, value in (("NOTES", NOTES), ("ELECTRON", electron()), ("CWD", tmp_path)):
        source = source.replace(f'"<{name}>"', repr(str(value)))
    (tmp_path / "test_recorded.py").write_text(source, "utf-8")
    assert "1 passed in" in (printed := run_pytest(tmp_path)), printed
