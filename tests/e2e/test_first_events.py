"""The first events of windows and children are the app's, all of them, and none of DevTools'."""

import pytest

from support.client import FIXTURES, eventually


@pytest.fixture(scope="module", params=["main", "older"])
def app(mcp, request):
    mcp.start("quirks/starts/late.cjs", request.param)
    return mcp


def navigations(app, window_id):
    events = app.timeline(kinds=["window"], windowId=window_id)["events"]
    return [event["url"] for event in events if event["event"] == "navigated"]


def assert_loaded(app, window_id):
    def reason():
        return app.fails("click", selector="#absent", windowId=window_id, timeoutMs=1000)["reason"]

    # A process that has only just started is busy.
    eventually(lambda: reason() == "no_match")


def test_a_loaded_blank_page_is_loaded(app):
    assert eventually(lambda: navigations(app, 1)) == ["about:blank"]
    assert_loaded(app, 1)


def test_a_window_that_loads_long_after_it_opened_is_followed(app):
    page = FIXTURES / "quirks" / "footprint" / "index.html"
    app.main("await late.loadFile(arg)", arg=str(page))
    assert eventually(lambda: navigations(app, 2)) == [page.as_uri()]
    assert_loaded(app, 2)
    rows = app.network_requests(windowId=2)["requests"]
    assert [row["url"].rpartition("/")[2] for row in rows] == ["index.html", "page.js"]


def test_a_childs_inspector_line_is_kept(app):
    [ran] = eventually(lambda: app.console_logs(match="child ran")["entries"])
    assert (ran["source"], ran["process"]) == ("utility", "eval")
    assert app.console_logs(match="Debugger listening")["total"] == 1


def test_devtools_requests_are_not_the_apps(app):
    since = app.network_requests(limit=0)["cursor"]
    app.main(
        """const contents = electron.webContents.fromId(1);
        contents.openDevTools({ mode: "detach" });
        await new Promise((done) => contents.once("devtools-opened", done));""",
        timeoutMs=60_000,
    )
    assert app.network_requests(since=since)["requests"] == []


def test_a_window_with_a_debugger_of_the_apps_own_gets_past_its_first_line(app):
    title = app.main(
        """const { webContents: contents } = new electron.BrowserWindow();
        contents.debugger.attach();
        const enabled = contents.debugger.sendCommand("Debugger.enable");
        await contents.loadURL("data:text/html,<script>document.title='ran'</script>");
        await enabled;
        return contents.getTitle();""",
        timeoutMs=15_000,
    )
    assert title == "ran"
