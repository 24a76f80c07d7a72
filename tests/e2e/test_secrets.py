"""No reply, log or export holds a credential, unless `reveal` asks for it."""

import json
from pathlib import Path

import pytest

MARK = "Zq7"
ADDRESS = f"?access_token={MARK}-in-the-address"


@pytest.fixture(scope="module")
def started(mcp):
    env = {"MAPS_API_KEY": f"{MARK}-in-the-environment"}
    started = mcp.start("quirks/dialogs", args=["--api-key", f"{MARK}-in-an-argument"], env=env)
    mcp.main("await electron.webContents.fromId(1).loadFile('index.html', {search: arg})", arg=ADDRESS)
    mcp.main("console.error('Started with', process.argv.at(-1), process.env.MAPS_API_KEY)")
    mcp.js(f"""
        console.log("signed in", {{user: "ann", password: "{MARK}-logged"}});
        require("electron").ipcRenderer.send("sign in", {{sessionToken: "{MARK}-sent"}});
        document.body.insertAdjacentHTML("beforeend", "<input type=password>");
    """)
    mcp.hover(selector=f"body:not([title='token={MARK}-in-an-action'])")
    mcp.ipc_mock(channel="account", value={"token": f"{MARK}-in-a-rule"})
    mcp.type(selector="[type=password]", text=f"{MARK}-typed")
    mcp.js("console.log('You typed', document.querySelector('[type=password]').value)")
    return started


def test_no_reply_holds_one(mcp, started):
    replies = [
        started,
        *(mcp.call(tool) for tool in ("info", "windows_list", "snapshot", "console_logs", "timeline")),
        mcp.ipc_messages(),
        mcp.ipc_mock(),
        mcp.network_requests(),
        mcp.switch_window(index=0),
        mcp.fails("switch_window", titleMatch="No such window"),
        mcp.fails("eval_renderer", js="throw new Error(location.href)"),
        mcp.batch(steps=[{"tool": "info"}]),
        mcp.cua_list_windows(),
        mcp.eval_renderer(js="location.hash = 'next'"),
    ]
    assert [reply for reply in replies if MARK in json.dumps(reply)] == []
    assert mcp.info()["url"].endswith("?access_token=***#next")
    assert {"Started with *** ***", "You typed ***"} <= {one["text"] for one in mcp.console_logs()["entries"]}


def test_the_log_holds_none_even_of_a_refused_call(mcp, started):
    mcp.fails("type", selector="[type=password]", text=f"{MARK}-refused", timeout=5)
    mcp.fails("type", selector="#absent", text=f"{MARK}-nowhere", timeoutMs=50)
    mcp.fails("batch", steps=[{"tool": "type", "args": {"selectr": "input", "text": f"{MARK}-in-a-step"}}])
    log = Path(started["logFile"]).read_text(encoding="utf-8")
    assert "BAD_ARGUMENT" in log and MARK not in log + json.dumps(mcp.timeline())


@pytest.mark.parametrize("form", ["har", "html", "pytest"])
def test_no_export_holds_one(mcp, started, form, tmp_path):
    exported = mcp.export(format=form, path=str(tmp_path / form))
    assert MARK not in Path(exported["path"]).read_text(encoding="utf-8")


def test_a_program_that_needs_one_asks(mcp, started, tmp_path):
    assert ADDRESS in mcp.info(reveal=True)["url"]
    assert ADDRESS in mcp.windows_list(reveal=True)["windows"][0]["url"]
    assert mcp.js("return location.search") == ADDRESS
    assert mcp.get_value(selector="[type=password]")["value"] == f"{MARK}-typed"
    timeline = json.dumps(mcp.timeline(reveal=True))
    assert all(f"{MARK}-{how}" in timeline for how in ("logged", "sent", "in-an-action", "in-the-address"))
    report = mcp.export(format="html", path=str(tmp_path / "report.html"), reveal=True)
    assert f"{MARK}-in-a-rule" in Path(report["path"]).read_text(encoding="utf-8")
    exported = mcp.export(format="pytest", path=str(tmp_path / "test_it.py"), reveal=True)
    assert f"{MARK}-typed" in Path(exported["path"]).read_text(encoding="utf-8")
