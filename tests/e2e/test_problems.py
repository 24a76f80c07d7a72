"""`problems`, `wait_for_event` and the dev loop, on an app that `npm run dev` has started."""

import json

import pytest

from support.client import FIXTURES, OFFLINE, electron, eventually

SYNTAX_ERROR = """\
7:13:30 PM [vite] Internal server error: /app/src/App.tsx: Unexpected token (37:6)
> 37 | const = = 1;
     |       ^
  Plugin: vite:react-babel
  File: /app/src/App.tsx:37:6"""


@pytest.fixture(scope="module", autouse=True)
def app(mcp):
    mcp.stop_app()
    mcp.start_app(
        command=f'npm --prefix "{FIXTURES / "quirks/troubles"}" run dev',
        cwd=str(mcp.folder),
        args=[*OFFLINE, "--mode=blue", "notes of mine.txt"],
        env={"ELECTRON_BINARY": electron(), "npm_config_update_notifier": "false"},
        userDataDir="temp",
    )


@pytest.fixture
def since(mcp):
    return mcp.problems()["cursor"]


def test_a_sound_app_has_none(mcp):
    reply = mcp.problems()
    assert (reply["problems"], reply["summary"]) == ([], "Nothing has failed.")


def test_args_reach_electron_through_npm_run(mcp):
    argv, mode = mcp.main("return [process.argv, electron.app.commandLine.getSwitchValue('mode')]")
    assert argv[2:] == [*OFFLINE, "--mode=blue", "notes of mine.txt"] and mode == "blue"


def test_a_channel_with_no_handler_has_no_place(mcp, since):
    mcp.js("await require('electron').ipcRenderer.invoke('misspelt').catch(() => {})")
    eventually(lambda: mcp.console_logs(since=since, match="Error occurred in handler")["total"])
    [row] = mcp.problems(since=since)["problems"]
    assert "No handler registered for 'misspelt'" in row["text"] and "location" not in row


def test_each_failure_is_one_row_and_the_worst_comes_first(mcp, since):
    mcp.js("""
        for (let i = 0; i < 30; i++) console.error(`Row ${i} has no key`);
        for (let i = 0; i < 3; i++) await fetch(`/404/note?try=${i}`);
        await fetch('/500/note');
        await fetch('/held', {signal: AbortSignal.timeout(20)}).catch(() => {});
        await require('electron').ipcRenderer.invoke('save').catch(() => {});
        const error = new TypeError('no such note');
        console.error('The tree failed:', error);
        reportError(error);""")
    eventually(lambda: mcp.console_logs(since=since, match="Error occurred in handler")["total"])
    rows = mcp.problems(since=since)["problems"]
    assert [(row["kind"], row["source"], row["count"]) for row in rows] == [
        ("uncaught", "renderer", 1),
        ("ipc", "main", 1),
        ("request", "renderer", 3),
        ("request", "renderer", 1),
        ("error", "renderer", 30),
    ]
    assert "the disk is full" in rows[1]["text"] and "main.cjs:13" in rows[1]["location"]
    assert rows[2]["text"].startswith("404: GET") and rows[4]["text"] == "Row 0 has no key"


def test_what_electron_tells_twice_is_one_row(mcp, since):
    mcp.main(
        """setTimeout(() => JSON.parse('{'));
        const window = new electron.BrowserWindow({show: false, webPreferences: {spellcheck: false}});
        await window.loadFile('missing.html').catch(() => {});
        window.destroy()""",
        timeoutMs=30_000,
    )
    mcp.wait_for_event(kinds=["dialog"], since=since)
    mcp.wait_for_event(kinds=["console"], match="Failed to load URL", since=since)
    assert [row["kind"] for row in mcp.problems(since=since)["problems"]] == ["uncaught", "load"]


def test_many_problems_fit_in_2_kb_and_no_kind_is_crowded_out(mcp, since):
    mcp.js("""
        for (const letter of 'ghijklmnopqrstuvwxyz') reportError(new Error(letter.repeat(900)));
        console.error('Signing in with ' + JSON.stringify({password: 'hunter2 hunter2'}));""")
    text = mcp.raw("problems", since=since).content[0].text
    reply = json.loads(text)
    assert len(text.encode()) <= 2000 and reply["summary"] == "20 uncaught errors, 1 error line."
    assert reply["omitted"] + len(reply["problems"]) == 21 and reply["problems"][-1]["kind"] == "error"
    assert "hunter2" not in text and "hunter2" in str(mcp.problems(since=since, reveal=True))


def test_a_request_that_fails_after_the_cursor_is_not_missed(mcp):
    mcp.main("held.length = 0")
    before = mcp.problems()["cursor"]
    mcp.js("fetch('/held')")
    eventually(lambda: mcp.main("return held.length"))
    cursor = mcp.problems()["cursor"]
    mcp.main("setTimeout(() => held.pop().writeHead(503).end(), 100)")
    assert mcp.wait_for_event(kinds=["network"], match="/held 503", since=before)["event"]["status"] == 503
    assert [row["text"][:3] for row in mcp.problems(since=cursor)["problems"]] == ["503"]


def test_waiting_for_an_event_of_the_last_action(mcp):
    mcp.js("console.log('late, but of earlier')")
    mcp.click(selector="button")
    awaited = mcp.wait_for_event(kinds=["console"], match="LATE", timeoutMs=20_000)
    assert awaited["event"]["text"] == "late" == mcp.wait_for_event(match="late")["event"]["text"]
    failure = mcp.fails("wait_for_event", match="late", since=awaited["cursor"], timeoutMs=50)
    assert (failure["code"], failure["reason"]) == ("TIMEOUT", "no_event")


def test_actions_tell_of_a_failed_build_until_it_is_mended(mcp, since):
    mcp.main("console.error('Build failed: a line of the app, not of its build')")
    assert "hint" not in mcp.hover(selector="button")["effects"]
    mcp.main(f"process.send({json.dumps(SYNTAX_ERROR)})")
    mcp.wait_for_event(match="File: /app")
    for _ in range(2):
        effects = mcp.hover(selector="button")["effects"]
        assert "build failed" in effects["hint"] and "App.tsx:37:6" in effects["hint"]
    assert "App.tsx:37:6" in mcp.fails("click", selector="#new", timeoutMs=500)["hint"]
    build, own = mcp.problems(since=since)["problems"]
    assert (build["kind"], build["location"], own["kind"]) == ("build", "/app/src/App.tsx:37:6", "error")
    mcp.main("process.send('7:13:36 PM [vite] (client) hmr update /src/App.tsx')")
    mcp.wait_for_event(kinds=["window"], match="build_succeeded")
    assert "hint" not in mcp.hover(selector="button")["effects"]
    assert mcp.problems(since=since)["problems"] == [own]


def test_a_page_that_is_still_loading_says_so(mcp, since):
    assert "loading" not in mcp.fails("click", selector="#new", timeoutMs=500)["hint"]
    mcp.main("held.length = 0")
    mcp.js("setTimeout(() => location.assign('/slow'))")
    eventually(lambda: mcp.main("return held.length"))
    assert "still loading" in mcp.fails("wait_for_selector", selector="button", timeoutMs=500)["hint"]
    assert "still loading" in mcp.snapshot()["hint"]
    mcp.main("held.pop().end()")
    mcp.wait_for_selector(selector="button")


def test_a_crash_and_what_a_restart_leaves_behind(mcp, since):
    mcp.main("electron.webContents.fromId(1).forcefullyCrashRenderer()")
    mcp.wait_for_event(kinds=["window"], match="crashed", since=since, timeoutMs=20_000)
    assert mcp.problems(since=since)["problems"][0]["kind"] == "crash"
    mcp.restart_app()
    reply = mcp.problems()
    assert all(row["earlierRun"] for row in reply["problems"]) and "Nothing has failed" in reply["summary"]
    assert mcp.wait_for_event(match="navigated")["event"]["seq"] > since
    mcp.stop_app()
    assert mcp.fails("wait_for_event", match="never")["code"] == "NOT_RUNNING"
