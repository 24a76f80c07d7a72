"""ipc_mock, in a running app."""

import pytest

from support.client import eventually
from support.public import PUBLIC, start_run

INVOKE = "return await ipc.invoke(...arg).catch((error) => error.message)"


def invoke(mcp, *args):
    return mcp.js(INVOKE, arg=list(args))


def last(mcp, channel):
    return mcp.ipc_messages(channel=channel)["messages"][-1]


@pytest.fixture(scope="module", params=["older", PUBLIC])
def running(mcp, request):
    start_run(mcp, "quirks/ipc", request.param)
    mcp.main("return await globalThis.first")


@pytest.fixture
def app(mcp, running):
    yield mcp
    mcp.ipc_mock(clear=True)


def test_a_rule_answers_and_fails_in_a_handlers_place(app):
    app.ipc_mock(channel="add", value={"sum": 7})
    rules = app.ipc_mock(channel="add", error="disk full", times=1)["rules"]
    assert [rule.get("error") for rule in rules] == ["disk full", None]
    assert invoke(app, "add", 1, 2).endswith("Error: disk full")
    assert (last(app, "add")["mocked"], last(app, "add")["error"]) == (True, "Error: disk full")
    assert invoke(app, "add", 1, 2) == app.ipc_invoke(channel="add")["value"] == {"sum": 7}
    assert [rule["hits"] for rule in app.ipc_mock()["rules"]] == [2]
    assert app.ipc_mock(channel="add", clear=True)["rules"] == []
    assert invoke(app, "add", 1, 2) == 3 and "mocked" not in last(app, "add")


@pytest.mark.parametrize("value", [None, False, 0, "", "text"])
def test_a_rule_needs_no_handler(app, value):
    app.ipc_mock(channel="unbuilt", value=value, times=1)
    assert invoke(app, "unbuilt") == value
    assert "No handler registered" in invoke(app, "unbuilt")


def test_a_rule_leaves_the_app_free_to_add_and_remove_its_handler(app):
    app.ipc_mock(channel="later", value="mocked")
    for step in (
        "handle('later', () => 'real')",
        "removeHandler('later')",
        "handleOnce('later', () => 'real')",
    ):
        app.main(f"electron.ipcMain.{step}")
        assert invoke(app, "later") == "mocked"
    app.ipc_mock(clear=True)
    assert invoke(app, "later") == "real" and "No handler" in invoke(app, "later")


def test_a_rule_delays_until_it_is_cleared(app):
    app.main("globalThis.heard = []; electron.ipcMain.on('note', (_, value) => heard.push(value))")
    for channel in ("add", "note"):
        app.ipc_mock(channel=channel, delayMs=600_000)
    app.js("""ipc.send('note', 1); ipc.send('note', 2);
        globalThis.late = ipc.invoke('add', 1, 2); await ipc.invoke('who')""")
    assert "durationMs" not in last(app, "add") and app.main("return heard") == []
    app.ipc_mock(clear=True)
    assert app.js("return await late") == 3
    assert eventually(lambda: app.main("return heard")) == [1, 2]


def test_a_rule_stands_in_for_listeners(app):
    since = app.ipc_messages(limit=0)["cursor"]
    app.ipc_mock(channel="ask", value=5, delayMs=1)
    app.ipc_mock(channel="ping", value="unheard")
    assert app.js("ipc.send('ping', 1); return ipc.sendSync('ask', 21)") == 5
    rows = app.ipc_messages(since=since)["messages"]
    assert [(row["channel"], row["mocked"], row.get("result")) for row in rows] == [
        ("ping", True, None),
        ("ask", True, 5),
    ]


def test_a_rule_that_is_bad_is_refused(app):
    for args in ({"channel": "add"}, {"value": 1}, {"channel": "add", "value": 1, "error": "no"}):
        assert app.fails("ipc_mock", **args)["code"] == "BAD_ARGUMENT"
    assert app.ipc_mock()["rules"] == []
