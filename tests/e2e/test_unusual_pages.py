"""`changed` is true to the user, whatever else a page does, and whichever globals it replaces."""

import pytest

from support.client import eventually

NOTHING = {"changed": False}
DRAWN = {"changed": True, "page": ["dom"]}
REPLACING = """
    class CustomEvent {}; class Event {}; class MessageChannel {}; class DOMRect {}; class HTMLElement {};
    let innerWidth = 1, scrollY = -5, getComputedStyle, getSelection, matchMedia; var event = 'mine';
    const broken = () => { throw new TypeError('replaced'); };
    for (const name of ['setTimeout', 'clearTimeout', 'setInterval', 'requestAnimationFrame'])
        window[name] = () => 0;
    Date.now = performance.now = () => 0;
    JSON.parse = JSON.stringify = Array.from = Math.round = Object.hasOwn = Reflect.apply = broken;
    window.dispatchEvent = window.structuredClone = window.Date = window.WeakRef = broken;
    Object.freeze(Error); Object.freeze(Error.prototype);"""


@pytest.fixture(scope="module")
def started(mcp):
    mcp.start("quirks/unusual")


@pytest.fixture
def app(mcp, started):
    mcp.main("""
        for (const window of electron.BrowserWindow.getAllWindows()) if (window.id > 1) window.destroy();
        await electron.webContents.fromId(1).loadFile('index.html');""")
    return mcp


def click(app, selector, **more):
    return app.click(selector=selector, **more)["effects"]


def test_noting_that_the_user_acted_is_no_change(app):
    app.js("keepBooks()")
    since = app.timeline(limit=0)["cursor"]
    assert [click(app, "#dead"), app.press(key="F7")["effects"], click(app, "#late")] == [
        NOTHING,
        NOTHING,
        DRAWN,
    ]
    assert app.ipc_messages(since=since)["total"] == 4
    reported = click(app, "#report")
    assert [row["channel"] for row in reported["ipc"]] == ["analytics:track"] and reported["files"]


def test_a_list_that_opens_or_closes_is_a_change(app):
    assert click(app, "#money") == {"changed": True, "page": ["popup"]}
    for key in ("ArrowUp", "Escape"):
        assert app.press(key=key)["effects"] == {"changed": True, "page": ["popup"]}
    assert app.press(key="Escape")["effects"] == NOTHING
    app.js("dead.onclick = () => day.showPicker()")
    assert click(app, "#dead")["page"] == ["popup"]


@pytest.mark.parametrize("place", ["window", "iframe"])
def test_a_document_that_another_draws(app, place):
    if place == "window":
        since = app.timeline(limit=0)["cursor"]
        app.js("draw(open(''))")
        inside, where = "", app.wait_for_event(match="opened", since=since)["event"]["windowId"]
    else:
        app.js("draw(inner.contentWindow)")
        inside, where = "#inner >> internal:control=enter-frame >> ", 1
    seen = {
        name: click(app, f"{inside}#{name}", windowId=where) for name in ("ours", "theirs", "asks", "idle")
    }
    assert seen["asks"].pop("ipc")[0]["channel"] == "save"
    assert seen == {"ours": DRAWN, "theirs": DRAWN, "asks": DRAWN, "idle": NOTHING}
    assert click(app, "#late", windowId=1) == DRAWN


def test_a_page_that_replaces_globals(app):
    width, since = app.info()["viewport"]["width"], app.timeline(limit=0)["cursor"]
    app.js(
        "document.head.append(Object.assign(document.createElement('script'), {text: arg}))", arg=REPLACING
    )
    assert [click(app, "#dead"), click(app, "#late")] == [NOTHING, DRAWN]
    saved = click(app, "#save")
    assert (saved["page"], saved["ipc"][0]["channel"]) == (["dom"], "save")
    assert app.type(selector="#field", text="a")["effects"]["page"] == ["value"]
    assert app.select_option(selector="#money", label="EUR")["effects"]["page"] == ["value"]
    assert 'text "saved 2"' in app.snapshot()["snapshot"] and app.info()["viewport"]["width"] == width
    assert app.screenshot(selector="#said", annotate=True)["height"] < 50
    assert app.drag(selector="#said", dx=20)["ok"]
    assert app.js("console.log({a: [1]}); return {b: [2]}") == {"b": [2]}
    assert [line["text"] for line in app.console_logs(since=since, source="renderer")["entries"]] == [
        "{a: [1]}"
    ]


@pytest.mark.parametrize("period", [10, 200])
def test_a_node_that_changes_by_an_unknown_cause_is_judged_by_whether_it_goes_on(app, period):
    app.js(
        """const source = `setInterval(() => postMessage(Date.now()), ${arg})`;
        const ticker = new Worker(URL.createObjectURL(new Blob([source])));
        const line = document.body.appendChild(document.createElement('p'));
        await new Promise((resolve) => ticker.onmessage = ({data}) => resolve(line.textContent = data));
        dead.onclick = () => setTimeout(() => {}, 250);
        const watched = document.body.appendChild(document.createElement('div'));
        const observer = new ResizeObserver(([{contentRect}]) => said.textContent = contentRect.height);
        report.onclick = () => { observer.observe(watched); setTimeout(() => {}, 250); };""",
        arg=period,
    )
    assert [click(app, "#dead") for _ in range(3)] == [NOTHING] * 3
    assert click(app, "#report") == DRAWN


def test_quick_methods_are_the_browsers_own_between_actions(app):
    app.js("""
        const pen = document.body.appendChild(document.createElement('canvas')).getContext('2d');
        window.methods = () => [pen.fillRect, said.style.setProperty];
        window.before = methods();
        dead.onclick = () => {
            for (let turn = 0; turn < 1000; turn++) { pen.fillRect(turn, 0, 1, 1); said.title = turn; }
        };""")
    assert sorted(click(app, "#dead")["page"]) == ["canvas", "dom"]
    eventually(lambda: app.js("return methods().every((method, index) => method === before[index])"))


def test_an_error_of_a_watched_method_has_the_apps_line(app):
    source = "dead.onclick = () => {\n  said.appendChild(document.body); };\n//# sourceURL=mine.js"
    app.js("document.head.append(Object.assign(document.createElement('script'), {text: arg}))", arg=source)
    (error,) = click(app, "#dead")["errors"]
    assert "appendChild" in error["text"] and "mine.js:2:" in error["location"]
