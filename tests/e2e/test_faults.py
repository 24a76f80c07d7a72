"""Crashes, hangs and exits: no call hangs, and nothing is left behind."""

import json
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from support.client import SERVER, Mcp, environment, eventually
from support.systems import LINUX, posix_only


def test_a_renderer_crash(mcp):
    mcp.start("quirks/widgets")
    mcp.main("await openMore()")
    mcp.click(selector="#target")
    waiting = mcp.portal.start_task_soon(
        mcp.client.call_tool, "wait_for", {"js": "return false", "timeoutMs": 100_000}
    )
    mcp.main("electron.webContents.fromId(1).forcefullyCrashRenderer()")
    assert json.loads(waiting.result().content[0].text)["reason"] == "window_crashed"
    error = mcp.fails("get_text", selector="h1")
    assert error["reason"] == "window_crashed" and "exit code" in error["error"]
    assert mcp.windows_list()["windows"][0]["crashed"]
    assert mcp.get_text(selector="button", windowId=2)["text"] == "Second button"
    mcp.main("electron.webContents.fromId(1).reload()")
    mcp.click(selector="#target", windowId=1)
    assert mcp.get_text(selector="#log")["text"].startswith("button 0")
    mcp.js("console.log('alive again')")
    assert mcp.console_logs(match="alive again", windowId=1)["total"] == 1


@pytest.mark.parametrize(
    ("tool", "args", "reason"),
    [
        ("eval_renderer", {"js": "for (;;);"}, "window_busy"),
        ("eval_renderer", {"js": "await new Promise(r => setTimeout(r)); for (;;);"}, "window_busy"),
        ("eval_renderer", {"js": "await new Promise(() => {})"}, "timeout"),
        ("wait_for", {"js": "for (;;);"}, "window_busy"),
        ("click", {"selector": "#spin", "timeoutMs": 3000}, "window_busy"),
        ("eval_main", {"js": "for (;;);"}, "main_busy"),
        ("eval_main", {"js": "await new Promise(() => {})"}, "timeout"),
    ],
)
def test_endless_work_times_out_and_the_app_goes_on(mcp, tool, args, reason):
    if mcp.call("info").get("title") != "Widgets":
        mcp.start("quirks/widgets")
    error = mcp.fails(tool, **{"timeoutMs": 500, **args})
    assert (error["code"], error["reason"]) == ("TIMEOUT", reason)
    assert mcp.get_text(selector="h1")["text"] == "Widgets" and mcp.main("return 1") == 1


def test_long_work_of_the_apps_own_is_not_cut_short(mcp):
    mcp.js("""const button = document.querySelector('#target');
        button.onclick = () => {
            for (const end = Date.now() + 3500; Date.now() < end;);
            button.textContent = 'Finished';
        }""")
    assert mcp.fails("click", selector="#target", timeoutMs=1000)["reason"] == "window_busy"
    assert mcp.get_text(selector="#target", timeoutMs=20_000)["text"] == "Finished"


@pytest.fixture
def framed(mcp):
    """The selector that leads into a frame of another site."""
    mcp.start("quirks/effects")
    mcp.js("""const frame = Object.assign(document.createElement("iframe"), {id: "other", width: 800});
        frame.src = `http://localhost:${location.port}/index.html`;
        document.body.prepend(frame);
        await new Promise((resolve) => frame.onload = resolve)""")
    return "#other >> internal:control=enter-frame >> "


def test_an_endless_loop_in_a_frame_of_another_site_is_interrupted(mcp, framed):
    mcp.main(
        "electron.webContents.fromId(1).mainFrame.frames.find((f) => f.url.includes('localhost'))"
        ".executeJavaScript('console.log(`looping`); for (;;);').catch(() => {})"
    )
    eventually(lambda: mcp.console_logs(match="looping")["total"])
    error = mcp.fails("click", selector=f"{framed}#text", timeoutMs=500)
    assert error["reason"] == "window_busy" and "iframe" in error["error"]
    mcp.click(selector=f"{framed}#text", timeoutMs=20_000)
    assert mcp.get_text(selector=f"{framed}#said")["text"] == "text"


def test_the_crash_of_a_frame_of_another_site_is_reported(mcp, framed):
    frames = "electron.webContents.fromId(1).mainFrame.frames"
    psutil.Process(mcp.main(f"return {frames}.find((f) => f.url.includes('localhost')).osProcessId")).kill()
    eventually(lambda: "frame_crashed" in [e["event"] for e in mcp.timeline(kinds=["window"])["events"]])
    assert mcp.click(selector='role=button[name="text"]')["effects"]["changed"]
    assert 'button "text"' in mcp.snapshot()["snapshot"]
    assert mcp.fails("click", selector=f"{framed}#text")["reason"] == "window_crashed"
    mcp.js(
        "const frame = document.querySelector('#other'); frame.src += '?again';"
        "await new Promise((r) => frame.onload = r)"
    )
    assert mcp.click(selector=f"{framed}#text")["effects"]["changed"]


def test_the_server_outlives_playwrights_driver(mcp):
    app = psutil.Process(mcp.start("quirks/starts/plain.cjs")["pid"])
    driver = app.parent().parent()
    assert "run-driver" in driver.cmdline()
    driver.kill()
    eventually(lambda: mcp.call("info").get("reason") == "app_exited")
    mcp.start("quirks/starts/plain.cjs")
    assert mcp.click(selector="text=Go")["effects"]["changed"]


def test_a_navigation_that_gets_no_answer_is_named(mcp):
    mcp.start("quirks/effects")
    mcp.js("location = 'api/never'")
    eventually(lambda: mcp.network_requests(url="api/never")["total"])
    error = mcp.fails("get_text", selector="#words", timeoutMs=200)
    assert error["reason"] == "not_loaded" and "api/never" in error["error"]
    mcp.main("electron.webContents.fromId(1).stop()")
    assert mcp.get_text(selector="#words")["text"] == "Some words"


def test_a_send_sync_with_no_answer_is_named(mcp):
    mcp.start("quirks/starts/plain.cjs")
    window_id = mcp.main(
        """electron.ipcMain.on("forgetful", (event) => { globalThis.unanswered = event });
        const webPreferences = {nodeIntegration: true, contextIsolation: false};
        const window = new electron.BrowserWindow({webPreferences});
        await window.loadURL("data:text/html,<p>Waiting");
        return window.webContents.id""",
        timeoutMs=20_000,
    )
    mcp.js("setTimeout(() => require('electron').ipcRenderer.sendSync('forgetful'))", windowId=window_id)
    eventually(lambda: mcp.ipc_messages(channel="forgetful")["total"])
    error = mcp.fails("get_text", selector="p", windowId=window_id, timeoutMs=200)
    assert error["reason"] == "window_busy" and "sendSync('forgetful')" in error["error"]


def test_a_view_that_is_in_no_window_says_so(mcp):
    mcp.start("quirks/widgets")
    mcp.main("await openMore()")
    [view] = mcp.windows_list()["views"]
    holder = f"electron.BrowserWindow.fromId({view['ownerId']}).contentView"
    mcp.main(f"globalThis.tab = {holder}.children[0]; tab.setVisible(false)")
    assert mcp.windows_list()["views"][0]["visible"] is False
    mcp.main(
        "globalThis.loose = new electron.WebContentsView(); await loose.webContents.loadFile('small.html')"
    )
    loose = mcp.windows_list()["views"][1]["windowId"]
    assert mcp.fails("click", selector="button", windowId=loose, timeoutMs=1000)["reason"] == "not_visible"


def test_a_page_at_a_breakpoint_is_named(mcp):
    mcp.start("quirks/widgets")
    debugger = "electron.webContents.fromId(1).debugger"
    mcp.main(f"{debugger}.attach(); await {debugger}.sendCommand('Debugger.enable')")
    mcp.js("document.querySelector('#target').onclick = () => { debugger }")
    assert mcp.fails("click", selector="#target", timeoutMs=3000)["reason"] == "window_paused"
    mcp.main(f"{debugger}.detach()")
    assert mcp.get_text(selector="h1")["text"] == "Widgets"


def test_a_blocked_main_is_named(mcp):
    pid = mcp.start("quirks/starts/plain.cjs")["pid"]
    mcp.main("setTimeout(() => { console.log('about to block'); for (;;); })")
    eventually(lambda: mcp.console_logs(match="about to block")["total"])
    for tool, args in (("eval_main", {"js": ""}), ("click", {"selector": "button"}), ("windows_list", {})):
        assert mcp.fails(tool, timeoutMs=200, **args)["reason"] == "main_busy"
    assert mcp.stop_app()["forced"] and not psutil.pid_exists(pid)


def test_an_exit_is_reported_and_the_next_start_works(mcp):
    mcp.start("quirks/starts/plain.cjs")
    error = mcp.fails(
        "eval_main", js="console.error('giving up'); electron.app.exit(4); await new Promise(() => {})"
    )
    for reply in (error, mcp.fails("click", selector="button")):
        assert (reply["code"], reply["reason"], reply["exitCode"]) == ("NOT_RUNNING", "app_exited", 4)
        assert "giving up" in reply["output"]
    assert mcp.console_logs(match="giving up")["total"] == 1
    assert mcp.start_app(**mcp.launch_args("quirks/starts/plain.cjs"))["title"] == "Plain"


def test_an_answer_is_kept_when_its_window_closes_right_after_it(mcp):
    """The supervisor is held, as on a busy machine, so that it reads the answer and the closing together."""
    mcp.start("quirks/dialogs")
    supervisor = psutil.Process(mcp.main("return process.ppid"))
    window = mcp.main("return openWindow('')")
    asked = {"js": "return new Promise((resolve) => { window.answer = resolve; })", "windowId": window}
    mcp.wait_for_selector(selector="#result", state="attached", windowId=window)
    reply = mcp.portal.start_task_soon(mcp.client.call_tool, "eval_renderer", asked)
    mcp.wait_for(js="return 'answer' in window", windowId=window)
    supervisor.suspend()
    try:
        mcp.main(
            """const contents = electron.webContents.fromId(arg);
            await contents.executeJavaScript("answer(7)");
            await contents.executeJavaScript("0");
            await new Promise((resolve) => contents.once("destroyed", resolve).close());""",
            arg=window,
        )
    finally:
        supervisor.resume()
    assert json.loads(reply.result().content[0].text) == {"ok": True, "value": 7}


def test_a_cancelled_action_frees_its_turn(mcp):
    mcp.start("quirks/starts/plain.cjs")
    stuck = mcp.portal.start_task_soon(
        mcp.client.call_tool, "click", {"selector": "#nope", "timeoutMs": 3_000_000}
    )
    eventually(lambda: mcp.timeline(kinds=["action"])["events"])
    stuck.cancel()
    mcp.click(selector="button")
    assert mcp.get_text(selector="button")["text"] == "Done"


def test_a_project_that_cannot_be_written_to(mcp, tmp_path):
    (tmp_path / "package.json").write_text("{}")
    # Unlike a permission, this also stops root.
    (tmp_path / ".electron-driver").write_text("a file in the way")
    started = mcp.start("quirks/starts/plain.cjs", cwd=str(tmp_path))
    assert any("cannot be written" in note for note in started["notes"])
    assert Path(mcp.screenshot()["path"]).read_bytes().startswith(b"\x89PNG")
    file = mcp.eval_renderer(js="return 'x'.repeat(100000)")["truncated"]["file"]
    assert len(json.loads(Path(file).read_text())["value"]) == 100000


@pytest.mark.parametrize(
    "how", ["stdin", "kill", *(pytest.param(name, marks=posix_only) for name in ("SIGTERM", "SIGINT"))]
)
def test_ending_the_server_leaves_nothing(tmp_path, how):
    temp = tmp_path / "t"
    temp.mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    server = subprocess.Popen(SERVER, cwd=tmp_path, env=environment(TMPDIR=str(temp)), **pipes)
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    start = {
        "name": "start_app",
        "arguments": Mcp(None, None, tmp_path).launch_args("quirks/starts/stubborn.cjs"),
    }
    for message in (
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": start},
    ):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
        reply = json.loads(server.stdout.readline()) if "id" in message else None
    assert "Stubborn" in reply["result"]["content"][0]["text"]
    family = psutil.Process(server.pid).children(recursive=True)
    assert json.loads(reply["result"]["content"][0]["text"])["pid"] in [process.pid for process in family]
    assert not LINUX or "Xvfb" in [process.name() for process in family]
    if how == "stdin":
        server.stdin.close()
    elif how == "kill":
        server.kill()
    else:
        server.send_signal(getattr(signal, how))
    server.wait(30)

    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    eventually(lambda: not any(map(alive, family)))
    if how != "kill":
        assert server.returncode == 0 and list(temp.glob("electroscope*")) == []
