from collections import Counter

import pytest

from support.public import RUNS, start_run

GREETING = Counter(
    {
        ("invoke", "to_main", "same"): 3,
        ("send", "to_main", "ping"): 1,
        ("send", "to_renderer", "pong"): 1,
        ("sendSync", "to_main", "ask"): 1,
        ("postMessage", "to_main", "port"): 1,
        ("postMessage", "to_renderer", "port back"): 1,
        ("send", "to_main", "done"): 1,
    }
)


@pytest.fixture(scope="module", params=RUNS)
def app(mcp, request):
    start_run(mcp, "quirks/ipc", request.param)
    mcp.main("return await globalThis.first")
    return mcp


def tally(messages):
    return Counter((m["kind"], m["direction"], m["channel"]) for m in messages)


def last(app, channel):
    return app.ipc_messages(channel=channel)["messages"][-1]


def test_every_kind_is_listed_with_its_arguments_and_answer(app):
    messages = app.ipc_messages(since=0, limit=GREETING.total())["messages"]
    by_channel = {message["channel"]: message for message in messages}
    assert tally(messages) == GREETING
    assert by_channel["pong"]["args"] == [{"at": "1970-01-01T00:00:00.000Z", "tags": {"Set": ["a"]}}]
    assert (by_channel["ask"]["args"], by_channel["ask"]["result"]) == ([21], 42)
    assert by_channel["same"]["result"] == "answer" and by_channel["same"]["durationMs"] > 10
    assert by_channel["port back"]["args"] == ["yours"]


@pytest.mark.parametrize(
    ("channel", "error"),
    [("fail", "RangeError: Too far"), ("nobody", "No handler registered"), ("unclonable", "be cloned")],
)
def test_a_failed_invoke_has_its_error(app, channel, error):
    # Not awaited: Electron 41 never answers a window whose result cannot be cloned.
    app.js("ipc.invoke(arg).catch(() => {}); await ipc.invoke('same')", arg=channel)
    assert error in last(app, channel)["error"]


def test_a_send_that_nobody_hears_says_so(app):
    app.js("ipc.send('void'); await ipc.invoke('add')")
    assert last(app, "void")["error"] == "No listener for 'void'"


def test_ipc_invoke_calls_a_handler_as_a_window_would(app):
    assert app.ipc_invoke(channel="add", args=[2, 3])["value"] == 5
    assert last(app, "add")["injected"]
    assert app.ipc_invoke(channel="who")["value"] == 1
    assert "Too far" in app.fails("ipc_invoke", channel="fail")["error"]
    missing = app.fails("ipc_invoke", channel="ad")
    assert missing["reason"] == "no_handler" and "add" in missing["hint"]


def test_each_message_of_20_fresh_windows_appears_exactly_once(app):
    since = app.ipc_messages(limit=0)["cursor"]
    ids = []
    for first in range(1, 21, 4):
        opening = "return await Promise.all([0, 1, 2, 3].map((n) => globalThis.open(arg + n)))"
        ids += app.main(opening, arg=first, timeoutMs=60_000)
        app.main("for (const id of arg) electron.webContents.fromId(id).close()", arg=ids[-4:])
    assert len(set(ids)) == 20
    for window_id in ids:
        assert tally(app.ipc_messages(since=since, windowId=window_id)["messages"]) == GREETING
    assert app.ipc_messages(since=since, limit=0)["total"] == 20 * GREETING.total()


def test_a_flood_loses_nothing(app):
    since = app.ipc_messages(limit=0)["cursor"]
    flood = "await Promise.all(Array.from({length: 20000}, (_, n) => ipc.invoke('add', n, 1)))"
    app.js(flood, timeoutMs=120_000)
    app.main("", timeoutMs=60_000)
    page = app.ipc_messages(since=since, limit=1)
    assert (page["total"], page["dropped"]) == (20_000, 0)
    assert last(app, "add")["result"] == 20_000


def test_the_call_that_ends_the_app_is_kept(app):
    app.call("eval_renderer", js="await ipc.invoke('exit')")
    assert last(app, "exit")["kind"] == "invoke"
