"""Launching: what the app sees, every shape of app, and the causes of failure."""

import contextlib
import shutil
import urllib.request
from pathlib import Path

import psutil
import pytest

from support.by_hand import started_by_hand
from support.client import FIXTURES, OFFLINE, connect, electron, electron_version, environment, eventually
from support.packaging import copy_runtime, folder_of, package
from support.systems import LINUX, linux_only

STARTS = "quirks/starts/"


def texts(mcp, **args):
    return [entry["text"] for entry in mcp.console_logs(**args)["entries"]]


def works(mcp, **window):
    mcp.click(selector="button", **window)
    return mcp.get_text(selector="button", **window)["text"] == "Done"


def test_nothing_runs_at_first(tmp_path):
    with connect(tmp_path) as mcp:
        assert mcp.fails("click", selector="a")["code"] == "NOT_RUNNING"
        assert mcp.stop_app()["alreadyStopped"] is True
        assert mcp.fails("start_app")["code"] == "BAD_ARGUMENT"
        assert mcp.fails("start_app", main=str(tmp_path / "nope.js"))["code"] == "FILE_NOT_FOUND"
        assert mcp.fails("start_app", executablePath=str(tmp_path / "nope"))["code"] == "FILE_NOT_FOUND"
        assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("lane", ["main", "older"])
def test_the_app_sees_a_normal_start(mcp, lane):
    started = mcp.start(
        STARTS + "plain.cjs", lane, ["--mine", "a b"], env={"ELECTRON_RUN_AS_NODE": "1", "TITLE": "Set"}
    )
    assert started["title"] == "Set" and started["electronVersion"] == electron_version(lane)
    assert all(started["capabilities"].values())
    assert ["Xvfb" in note for note in started["notes"]] == [True] * LINUX
    argv = [electron(lane), str(FIXTURES / STARTS / "plain.cjs"), *OFFLINE, "--mine", "a b"]
    seen = mcp.main("return [process.argv, process.execArgv, electron.app.getAppPath()]")
    assert seen == [argv, [], str(FIXTURES / STARTS)]
    assert texts(mcp, match="first line") == [f"first line {len(argv)}"]
    assert works(mcp)
    assert texts(mcp, match="Listeners") == []


def test_no_port_is_open_and_the_token_is_out_of_reach(mcp):
    app = psutil.Process(mcp.start(STARTS + "plain.cjs")["pid"])
    supervisor = app.parent()
    for process in (supervisor, app, *app.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            assert [c for c in process.net_connections() if c.status == psutil.CONN_LISTEN] == []
    assert not Path(supervisor.cmdline()[2]).exists()
    assert not [name for name in app.environ() if "ELECTROSCOPE" in name and name not in environment()]
    [link] = app.net_connections()
    opened = f"""const socket = new WebSocket('ws://127.0.0.1:{link.raddr.port}/main');
        return new Promise(done => {{ socket.onopen = socket.onerror = e => done(e.type === 'open') }})"""
    assert link.raddr.ip == "127.0.0.1" and mcp.main(opened) is False


@pytest.mark.parametrize("place", ["node_modules/electron", "node_modules/.pnpm/node_modules/electron"])
def test_electron_is_found_in_a_monorepo(mcp, tmp_path, place):
    root = tmp_path / "mön repo"
    binary = copy_runtime(root / place / "dist", "older")
    app = root / "packages" / "desktop"
    shutil.copytree(FIXTURES / STARTS, app / "out" / "main")
    (app / "package.json").write_text("{}")
    mcp.stop_app()
    started = mcp.start_app(main=str(app / "out/main/plain.cjs"), args=OFFLINE, userDataDir="temp")
    assert mcp.main("return [process.execPath, process.cwd()]") == [str(binary), str(app)]
    assert started["logFile"] == str(app / ".electron-driver" / "driver.log")


@pytest.mark.parametrize("lane", ["main", "older"])
def test_main_throws(mcp, lane):
    mcp.stop_app()
    error = mcp.fails("start_app", **mcp.launch_args(STARTS + "throws.cjs", lane))
    assert error["reason"] == "main_threw"
    assert "settings are missing" in error["error"] and "at readSettings" in error["error"]
    assert mcp.stop_app()["alreadyStopped"]


def test_a_rejection_fails_the_start_only_if_no_window_follows(mcp):
    assert "update check" in mcp.start(STARTS + "rejects.cjs", env={"WINDOW_AFTER": "3000"})["notes"][-1]
    mcp.stop_app()
    assert "update check" in mcp.fails("start_app", **mcp.launch_args(STARTS + "rejects.cjs"))["error"]


def test_a_syntax_error_names_its_place(mcp, tmp_path):
    (tmp_path / "main.cjs").write_text("// One.\n// Two.\nlet x = ;\n")
    mcp.stop_app()
    assert "main.cjs:3" in mcp.fails("start_app", **mcp.launch_args(tmp_path / "main.cjs"))["error"]


def test_main_exits(mcp):
    mcp.stop_app()
    error = mcp.fails("start_app", **mcp.launch_args(STARTS + "exits.cjs"))
    assert (error["reason"], error["exitCode"]) == ("app_exited", 7) and "cannot open the database" in error[
        "error"
    ]
    assert mcp.console_logs(match="filler")["total"] == 3000


def test_a_folder_with_no_app(mcp, tmp_path):
    mcp.stop_app()
    assert mcp.fails("start_app", **mcp.launch_args(tmp_path))["reason"] == "no_main"


@linux_only
def test_a_display_that_is_not_there(mcp):
    mcp.stop_app()
    error = mcp.fails("start_app", **mcp.launch_args(STARTS + "plain.cjs", env={"DISPLAY": ":4091"}))
    assert error["reason"] == "no_display"


@linux_only
def test_the_private_display_serves_a_wayland_session(mcp, tmp_path):
    env = {"XDG_SESSION_TYPE": "wayland", "XDG_RUNTIME_DIR": str(tmp_path)}
    assert mcp.start(STARTS + "plain.cjs", env=env)["title"] == "Plain"


@linux_only
def test_a_missing_library(mcp, tmp_path):
    binary = package(tmp_path / "app")
    (tmp_path / "app" / "libffmpeg.so").unlink()
    mcp.stop_app()
    error = mcp.fails("start_app", executablePath=str(binary))
    assert error["reason"] == "missing_library" and "libffmpeg.so" in error["error"]


def test_the_single_instance_lock(mcp, tmp_path):
    profile = str(tmp_path / "profile")
    mcp.start(STARTS + "lock.cjs", userDataDir=profile)
    with connect(tmp_path) as second:
        error = second.fails("start_app", **second.launch_args(STARTS + "lock.cjs", userDataDir=profile))
        assert error["reason"] == "single_instance"
    mcp.stop_app()
    assert Path(profile).is_dir()


def test_an_es_module(mcp):
    assert mcp.start(STARTS + "esm.mjs")["title"] == "Module"
    assert texts(mcp, match="first line") == ["first line false"]


@pytest.mark.parametrize("how", ["close", "hide"])
def test_a_splash_gives_way(mcp, how):
    assert mcp.start(STARTS + "splash.cjs")["title"] == "Splash"
    mcp.main("setTimeout(finish, 300, arg)", arg=how)
    mcp.wait_for_selector(selector="xpath=//title[.='Main']", state="attached", timeoutMs=30_000)
    assert mcp.info()["title"] == "Main"
    assert works(mcp)


def test_a_click_that_waits_through_a_splash_has_only_its_own_effects(mcp):
    mcp.start(STARTS + "splash.cjs")
    mcp.main("setTimeout(finish, 300, 'close')")
    effects = mcp.click(selector="xpath=//button[//title='Main']", timeoutMs=30_000)["effects"]
    assert effects["page"] == ["dom"] and "opened" not in str(effects)


def test_a_hidden_window_takes_input(mcp):
    mcp.start(STARTS + "plain.cjs")
    mcp.main("electron.BrowserWindow.fromId(1).hide()")
    mcp.hover(selector="button")
    assert works(mcp) and not mcp.windows_list()["windows"][0]["visible"]


def test_a_base_window_with_only_views(mcp):
    assert mcp.start(STARTS + "views.cjs")["title"] in ("Left", "Right")
    listed = mcp.windows_list()
    assert [(w["title"], w["windowId"]) for w in listed["windows"]] == [("Base", None)]
    assert [works(mcp, windowId=view["windowId"]) for view in listed["views"]] == [True, True]
    assert mcp.switch_window(index=0)["title"] == "Left"


@pytest.mark.parametrize("lead_ms", ["0", "3", "6", "9"])
def test_a_start_describes_a_loaded_window_when_an_older_one_becomes_current(mcp, lead_ms):
    started = mcp.start(STARTS + "overtaken.cjs", env={"LEAD_MS": lead_ms})
    assert (started["windowId"], started["title"]) in [(1, "Older"), (2, "Younger")]


def test_a_window_that_never_loads(mcp):
    assert "no document" in mcp.start(STARTS + "never-loads.cjs")["notes"][-1]
    assert mcp.windows_list()["count"] == 1
    for tool in ("click", "get_text", "snapshot"):
        assert mcp.fails(tool, selector="a", timeoutMs=100)["reason"] == "not_loaded"


def test_a_window_that_has_loaded_nothing_when_playwright_connects(mcp, tmp_path):
    mcp.stop_app()
    with started_by_hand(STARTS + "late.cjs", "main", tmp_path) as (_, cdp, inspect):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        eventually(lambda: opener.open(f"{cdp}/json/list").read().count(b'"page"') == 2)
        mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        # The empty window must not keep Playwright from the other.
        assert mcp.wait_for_selector(selector="body", state="attached", windowId=1, timeoutMs=30_000)["ok"]
        mcp.main("await late.loadURL(arg)", arg="data:text/html,<p>Late")
        assert mcp.wait_for_selector(selector="text=Late", windowId=2, timeoutMs=30_000)["ok"]
        mcp.stop_app()


def test_a_tray_app(mcp):
    started = mcp.start(STARTS + "tray.cjs")
    assert started["windowId"] is None and "no window" in started["notes"][-1]
    assert mcp.fails("snapshot", timeoutMs=100)["reason"] == "no_window"
    mcp.menu_click(path=["Open"])
    assert works(mcp)


def test_devtools_are_never_the_current_window(mcp):
    assert mcp.start(STARTS + "devtools.cjs")["title"] == "Inspected"
    eventually(lambda: mcp.main("return electron.webContents.fromId(1).isDevToolsOpened()"))
    listed = mcp.windows_list()
    assert (listed["count"], listed["views"]) == (1, [])
    assert works(mcp)
    assert not [e for e in mcp.console_logs()["entries"] if "devtools://" in e.get("location", "")]


@pytest.mark.parametrize(
    ("main", "lane", "title"), [("plain.cjs", "older", "Plain"), ("esm.mjs", "main", "Module")]
)
def test_a_packaged_app(mcp, tmp_path, main, lane, title):
    binary = package(tmp_path / "Mÿ App", main, lane)
    mcp.stop_app()
    started = mcp.start_app(executablePath=str(folder_of(binary)), args=OFFLINE, userDataDir="temp")
    assert started["title"] == title and started["capabilities"]["main"]
    assert mcp.main("return [electron.app.isPackaged, process.argv]") == [True, [str(binary), *OFFLINE]]
    assert len(texts(mcp, match="first line")) == 1 and works(mcp)


def test_with_the_inspect_fuse_off(mcp, tmp_path):
    binary = package(tmp_path / "app", inspect_fuse=False)
    modified = binary.stat().st_mtime_ns
    mcp.stop_app()
    started = mcp.start_app(executablePath=str(binary), args=OFFLINE, userDataDir="temp")
    assert not started["capabilities"]["main"] and any("fuse" in note for note in started["notes"])
    assert works(mcp) and mcp.windows_list()["windows"][0]["title"] == "Plain"
    mcp.js("console.log('still', {a: {b: {c: 1}}}); await fetch('http://127.0.0.1:1/x').catch(() => {})")
    assert texts(mcp, match="still") == ["still {a: {b: {c: 1}}}"] and texts(mcp, match="first line")
    assert eventually(lambda: mcp.network_requests(url="127.0.0.1:1/x", failed=True)["requests"])
    assert Path(mcp.screenshot()["path"]).stat().st_size > 0
    assert mcp.drag(selector="button", dx=40, dy=0)["diagnosis"]["verdict"]
    assert mcp.fails("react_tree")["reason"] == "no_react"
    for tool, args in (("eval_main", {"js": ""}), ("menu_list", {}), ("ipc_invoke", {"channel": "x"})):
        assert mcp.fails(tool, **args)["reason"] == "no_agent"
    mcp.stop_app()
    assert binary.stat().st_mtime_ns == modified
    binary.unlink()
