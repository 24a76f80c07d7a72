import json
from pathlib import Path

import pytest

from support.client import eventually
from support.public import PUBLIC, start_run

NOTHING = {"changed": False}


@pytest.fixture(scope="module", params=["main", PUBLIC])
def running(mcp, request):
    start_run(mcp, "quirks/effects", request.param)
    return mcp


@pytest.fixture
def app(running):
    """With one window."""
    yield running
    running.main("for (const w of electron.BrowserWindow.getAllWindows()) if (w.id > 1) w.destroy()")
    # A window's end is on the record some time after it.
    eventually(lambda: open_on_record(running) == {1})


def open_on_record(app):
    events = app.timeline(kinds=["window"], limit=1000)["events"]
    starts = [index for index, event in enumerate(events) if event["event"] == "app_started"]
    opened, closed = (
        {event["windowId"] for event in events[starts[-1] :] if event["event"] == name}
        for name in ("opened", "closed")
    )
    return opened - closed


def click(app, name, **more):
    return app.click(selector=f"#{name}", **more)["effects"]


def said(app, **more):
    return app.get_text(selector="#said", **more)["text"]


def channels(effects):
    return [(message["direction"], message["channel"]) for message in effects["ipc"]]


def test_a_window_that_was_destroyed_just_before_is_no_effect(app):
    for _ in range(5):
        window_id = open_window(app)
        app.main(
            "electron.BrowserWindow.fromWebContents(electron.webContents.fromId(arg)).destroy()",
            arg=window_id,
        )
        assert "windows" not in app.press(key="Shift")["effects"]


def open_window(app):
    [opened] = click(app, "open")["windows"]
    assert opened["event"] == "opened" and opened["url"].endswith("/index.html")
    return opened["windowId"]


@pytest.mark.parametrize("target", ["inert", "same", "words", "field", "far", "refused", "inert"])
def test_hover_focus_and_scrolling_to_the_element_are_no_change(app, target):
    assert click(app, target) == NOTHING


@pytest.mark.parametrize(
    ("button", "kind"),
    [
        *((button, "dom") for button in ("text", "flash", "shadow", "frame", "rule")),
        *((button, "value") for button in ("value", "checked", "box", "splice")),
        ("scroll", "scroll"),
        ("select", "selection"),
        ("draw", "canvas"),
        *((button, "storage") for button in ("store", "assign", "cache", "cookie")),
        ("route", "navigation"),
    ],
)
def test_each_kind_of_change_is_seen(app, button, kind):
    effects = click(app, button)
    assert effects["changed"] and effects["page"] == [kind]


def test_other_actions_have_effects(app):
    assert app.select_option(selector="#pick", label="two")["effects"]["page"] == ["value"]
    assert app.scroll(selector="#list", y=200)["effects"]["page"] == ["scroll"]
    assert app.scroll(selector="#list", y=200)["effects"] == NOTHING
    assert app.type(selector="#digits", text="letters")["effects"] == NOTHING
    assert app.type(selector="#digits", text="12")["effects"]["page"] == ["value"]
    assert app.press(key="ArrowLeft")["effects"]["page"] == ["selection"]
    assert app.press(key="F7")["effects"] == NOTHING


@pytest.mark.parametrize(
    "work",
    [
        *("timer", "task", "frames", "worker", "database", "xhr", "poll_once"),
        *("child", "derive", "compress", "at_once"),
    ],
)
def test_an_action_waits_for_its_work(app, work):
    assert "pending" not in click(app, work)
    assert work in said(app)


def test_a_frame_of_another_site_is_watched(app):
    app.js("""const frame = Object.assign(document.createElement("iframe"), {id: "other", width: 800});
        frame.src = `http://localhost:${location.port}/index.html`;
        document.body.prepend(frame);
        await new Promise((resolve) => frame.onload = resolve)""")
    inside = "other >> internal:control=enter-frame >> #"
    assert click(app, f"{inside}timer")["page"] == ["dom"]
    assert click(app, f"{inside}inert") == NOTHING
    other = "electron.webContents.fromId(1).mainFrame.frames.find((one) => one.url.includes('localhost'))"
    slowly = """inert.onclick = () => setTimeout(() => {
        for (const end = Date.now() + 400; Date.now() < end; ); inert.title = 'done'; }, 10)"""
    app.main(f"await {other}.executeJavaScript(arg + '; 0')", arg=slowly)
    assert click(app, f"{inside}inert")["page"] == ["dom"]
    app.js("document.querySelector('#other').remove()")


def test_typing_waits_for_a_debounce_and_its_request(app):
    [request] = app.keyboard_type(focusSelector="#search", text="abc")["effects"]["requests"]
    assert request["url"].endswith("/api/search") and said(app) == "search"


def assert_chain(effects):
    assert channels(effects) == [("to_main", "slow")]
    assert [(r["method"], r["status"]) for r in effects["requests"]] == [("POST", 500)]
    assert [e["text"] for e in effects["errors"]] == ["Uncaught (in promise) Error: Saving failed with 500"]
    assert "pending" not in effects


def test_a_failing_save_is_explained_each_time_and_in_order_in_the_timeline(app):
    for _ in range(3):
        since = app.timeline(limit=0)["cursor"]
        assert_chain(click(app, "chain"))
    action, ipc, request, *lines = app.timeline(since=since)["events"]
    assert (action["tool"], action["changed"]) == ("click", True)
    assert (ipc["kind"], ipc["type"], ipc["result"]) == ("ipc", "invoke", "done")
    assert (request["kind"], request["status"]) == ("network", 500)
    assert lines[-1]["type"] == "pageerror"
    assert app.timeline(since=since, kinds=["ipc"])["events"] == [ipc]


def test_a_typed_password_is_in_neither_the_timeline_nor_the_log(app):
    since = app.timeline(limit=0)["cursor"]
    app.type(selector="#pin", text="hunter2")
    app.keyboard_type(focusSelector="#pin", text="hunter3")
    app.batch(steps=[{"tool": "press_sequence", "args": {"text": "hunter4"}}])
    app.fails("type", selector="#pinn", text="hunter5", timeoutMs=1)
    actions = app.timeline(kinds=["action"], since=since)["events"]
    assert [action["args"]["text"] for action in actions] == ["***"] * 4
    assert app.get_value(selector="#pin")["value"] == "hunter2hunter3hunter4"
    log = (app.folder / ".electron-driver" / "driver.log").read_text(encoding="utf-8")
    assert "#pin" in log and "hunter" not in log


def test_what_main_does_on_its_own_is_a_change(app):
    def choose(label):
        return app.menu_click(path=["Do", label])["effects"]

    profile = Path(app.main("return electron.app.getPath('userData')"))
    assert choose("Read") == NOTHING
    assert choose("Save") == {"changed": True, "files": [str(profile / "saved.txt")]}
    assert app.press(key="F8")["effects"] == choose("Save")
    assert choose("Save atomically")["files"] == [str(profile / "atomic.txt")]
    assert choose("Rename")["page"] == ["title"]
    assert choose("Darken")["page"] == ["theme"]
    assert choose("Darken") == NOTHING


@pytest.mark.parametrize(
    ("item", "kind"), [("Script", "dom"), ("Style", "dom"), ("Sign out", "storage"), ("Run", "process")]
)
def test_what_main_does_to_a_page_or_the_machine_is_a_change(app, item, kind):
    assert app.menu_click(path=["Do", item])["effects"] == {"changed": True, "page": [kind]}


def test_a_change_of_views_is_named(app):
    [event] = app.menu_click(path=["Do", "Panel"])["effects"]["windows"]
    assert event == {"event": "views_changed", "windowId": 1}


def test_typing_that_a_dialog_cuts_short_says_how_much_is_left(app):
    typed = app.keyboard_type(focusSelector="#asking", text="a?bc")
    assert typed["effects"]["dialog"]["type"] == "confirm" and "last 2 characters" in typed["warning"]
    app.dialog_handler(action="accept")
    assert app.get_value(selector="#asking")["value"].removesuffix("?") == "a"


def test_work_in_main_is_followed(app):
    assert channels(click(app, "later")) == [("to_main", "later"), ("to_renderer", "say")]
    assert [(r["source"], r["status"]) for r in click(app, "sync")["requests"]] == [("main", 503)]
    assert click(app, "broken")["ipc"][0]["error"] == "Error: The disk is full"
    assert app.menu_click(path=["Do", "Nothing"])["effects"] == NOTHING
    assert app.menu_click(path=["Do", "Say"])["effects"]["page"] == ["dom"]
    assert said(app) == "from the menu"


def test_what_is_still_pending_is_named(app):
    assert click(app, "far_timer") == {"changed": False, "pending": ["timer of 60000 ms"]}
    invoke, request = sorted(click(app, "never")["pending"], reverse=True)
    assert invoke == "invoke never" and request.endswith("/api/never")
    assert click(app, "inert") == NOTHING


@pytest.mark.parametrize(
    ("button", "kind", "outcome"),
    [
        ("confirm", "confirm", "confirmed true"),
        ("confirm_mark", "confirm", "confirmed true"),
        ("confirm_later", "confirm", "later true"),
        ("confirm_awaited", "confirm", "awaited true"),
        ("ask", "message", "answer 0"),
    ],
)
def test_a_dialog_is_named_and_its_answer_has_the_rest(app, button, kind, outcome):
    effects = click(app, button)
    assert (effects["dialog"]["type"], effects["dialog"]["state"]) == (kind, "open")
    assert "pending" not in effects
    assert app.dialog_handler(action="accept")["effects"]["page"] == ["dom"]
    assert said(app) == outcome


def test_a_new_window_has_loaded_and_its_changes_count(app):
    other = open_window(app)
    assert click(app, "later")["changed"] and said(app, windowId=other) == "from main"
    assert click(app, "hide", windowId=other)["windows"] == [{"event": "hidden", "windowId": other}]
    assert click(app, "popup")["windows"][0]["url"].endswith("/frame.html")


@pytest.mark.parametrize("button", ["leave", "close"])
def test_closing_the_window_is_a_success(app, button):
    other = open_window(app)
    assert click(app, button, windowId=other)["windows"] == [{"event": "closed", "windowId": other}]


def test_a_crash_and_a_hang_are_errors(app):
    assert app.fails("click", selector="#crash", windowId=open_window(app))["reason"] == "window_crashed"
    assert app.fails("click", selector="#hang", timeoutMs=2000)["reason"] == "window_busy"
    assert click(app, "text")["changed"]


def test_a_loop_that_the_action_starts_is_not_waited_out(app):
    assert click(app, "start_loop") == {"changed": True, "page": ["dom"]}
    assert click(app, "inert") == NOTHING


def test_a_navigation_is_named(app):
    effects = click(app, "link")
    assert [(row["event"], row["url"][-5:]) for row in effects.get("windows", [])] == [
        ("navigated", "?next")
    ], effects
    # The click is over once the document is there, and the next test needs all of it.
    app.wait_for_selector(selector="#loaded")


def test_messages_on_one_channel_are_told_apart_by_their_cause(app):
    app.js("""
        window.polling = setInterval(() => ipc.invoke("poll"), 5);
        const ask = async () => { for (const _ of "abc") await ipc.invoke("poll"); };
        document.querySelector("#inert").addEventListener("click", ask, { once: true });
    """)
    try:
        assert channels(click(app, "inert")) == [("to_main", "poll")] * 3
        assert click(app, "inert") == NOTHING
    finally:
        app.js("clearInterval(polling)")


def test_a_page_that_never_rests_is_not_blamed(app):
    app.js("setTimeout(() => location.assign('?noisy'))")
    eventually(lambda: app.ipc_messages(channel="tick", limit=0)["total"] > 2)
    eventually(lambda: app.console_logs(match="out of breath", limit=0)["total"] > 1)
    assert [click(app, "inert") for _ in range(8)] == [NOTHING] * 8
    assert_chain(click(app, "chain"))
    assert len(click(app, "reject")["errors"]) == 1
    polled = click(app, "poll_once")
    assert len(polled.get("requests", [])) == 1, polled


def test_an_app_without_windows_acts_and_quits(running):
    click(running, "close")
    assert running.menu_click(path=["Do", "Nothing"])["effects"] == NOTHING
    assert running.menu_click(path=["Do", "Open"])["effects"]["windows"][0]["event"] == "opened"
    assert click(running, "quit")["windows"][-1]["event"] == "app_exited"


@pytest.fixture(scope="module", params=["main", "older"])
def notes(mcp, request):
    mcp.start("notes", request.param)
    mcp.wait_for_selector(selector="#note-3")
    return mcp


def test_a_failing_publish_is_told_in_under_a_kilobyte(notes):
    effects = click(notes, "publish")
    assert [request["status"] for request in effects["requests"]] == [500]
    [error] = effects["errors"]
    assert "The publishing queue is full" in error["text"] and "src/api.js" in error["location"]
    assert len(json.dumps(effects)) < 1000


def test_changes_that_react_makes_are_seen(notes):
    assert click(notes, "share") == NOTHING
    assert click(notes, "pinned")["page"] == ["value"]
    assert notes.menu_click(path=["View", "Word Wrap"])["effects"]["page"] == ["dom"]


def test_closing_a_context_menu_is_a_change(notes):
    assert click(notes, "note-2", button="right")["dialog"]["state"] == "open"
    assert notes.press(key="Escape")["effects"]["dialog"]["state"] == "dismissed"
