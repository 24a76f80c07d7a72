"""Input reaches the element that was named and no other, and the reply says which."""

import pytest

from support.client import eventually
from support.widgets import refs

BUTTON = "<button></button>"
OPTION = '<div role="option"></div>'
CARD = "<div><b></b><button>Remove</button></div>"


@pytest.fixture
def lists(mcp, started):
    mcp.main("await electron.webContents.fromId(1).loadFile('lists.html')")
    return mcp


def show(app, template, items):
    app.js("show(...arg)", arg=[template, items.split(", ")])


def row_refs(app):
    return refs(app, "(?:button|option)", selector="#rows")


def test_a_row_just_out_of_view_is_the_one_that_gets_the_input(lists):
    tools = [
        ("click", " >> b", {}),
        ("click", " >> b", {"button": "right"}),
        ("check", " >> role=checkbox", {}),
    ]
    for turn, (tool, part, more) in enumerate([*tools, ("type", " >> role=textbox", {"text": "x"})], 1):
        lists.scroll(selector="#virtual", y=turn * 3000)
        row = f'role=option[name="Track {turn * 100 + 8}"]'
        lists.wait_for_selector(selector=row, state="attached")
        getattr(lists, tool)(selector=row + part, timeoutMs=20_000, **more)
        assert set(lists.js("return heard.splice(0)")) == {f"Track {turn * 100 + 8}"}, tool


def test_a_press_that_would_miss_is_kept_from_the_app(lists):
    show(lists, BUTTON, "keep, wipe")
    lists.js("""rows.onpointerdown = rows.onclick = (event) => heard.push(event.target.textContent);
        rows.onpointermove = () => { rows.onpointermove = null; show('', ['wipe', 'keep']) }""")
    assert lists.click(selector="text=keep", timeoutMs=20_000)["target"] == 'button "keep"'
    assert lists.js("return heard") == ["keep", "keep"]


@pytest.mark.parametrize(
    ("template", "before", "after"),
    [
        (BUTTON, "a.png, notes.txt", "new.md, a.png, notes.txt"),
        (BUTTON, "Invoice 1, Invoice 2, Invoice 3", "Invoice 11, Invoice 12, Invoice 13"),
        (BUTTON, "index.js#a, index.js#b", "index.js#b, index.js#c"),
        (CARD, "Ann, Bob, Cy", "Ann, Cy"),
        (OPTION, "src, README.md", "src, main.py"),
    ],
)
def test_a_ref_whose_row_was_reused_is_refused_for_good(lists, template, before, after):
    show(lists, template, before)
    old = row_refs(lists)[1]
    show(lists, template, after)
    assert lists.fails("click", ref=old)["reason"] == "stale_ref"
    new = row_refs(lists)[1]
    assert new != old and lists.click(ref=new)
    assert lists.fails("drag", ref=old, dx=5)["reason"] == "stale_ref"


@pytest.mark.parametrize("index", ["", " data-index=1"])
def test_a_row_that_is_reused_at_another_depth_is_refused(lists, index):
    show(lists, f"<div{index}><button><b></b></button></div>", "src, README.md")
    old = row_refs(lists)[1]
    lists.js("""const row = rows.lastChild;
        row.prepend(document.createElement('i'));
        row.querySelector('b').textContent = 'a.js';
        for (const name of ['b.js', 'c.js'])
          rows.appendChild(row.cloneNode(true)).querySelector('b').textContent = name""")
    assert lists.fails("click", ref=old)["reason"] == "stale_ref"


@pytest.mark.parametrize(
    ("template", "steps"),
    [
        (BUTTON, ["Reset, Count 0", "Reset, Count 1", "Reset, Count 2"]),
        (BUTTON, ["0, 0, 0", "0, 1, 0", "0, 2, 0"]),
        (BUTTON, ["Pause, Play, Play", "Play, Pause, Play", "Play, Play, Play"]),
        (BUTTON, ["Reset, Start", "Lap, Stop"]),
        (OPTION, ["node 1%, vim 2%, git 3%", "node 2%, vim 3%, git 9%"]),
        (OPTION, ["a.txt, b.txt", "a.txt*, b.txt (changed)"]),
    ],
)
def test_a_ref_outlives_an_update(lists, template, steps):
    show(lists, template, steps[0])
    ref = row_refs(lists)[1]
    for step in steps:
        show(lists, template, step)
        assert lists.click(ref=ref)["target"].endswith(f'"{step.split(", ")[1]}"')
    assert row_refs(lists)[1] == ref


def test_an_action_says_what_it_hit(app):
    cursor = app.timeline()["cursor"]
    several = app.click(selector=".delete")
    assert (several["target"], several["matches"]) == ('button "Delete"', 3)
    assert app.hover(selector="text=Delete")["matches"] == 2
    assert "matches" not in app.hover(selector="#target")
    assert app.click(selector="#under", force=True)["target"] == "div#veil"
    assert app.drag(selector="#target", toSelector="#spin")["target"] == 'button "Target"'
    assert app.select_option(selector="#size", index=1)["target"] == 'combobox "Size"'
    assert app.type(selector="#secret", text="hunter3")["target"] == 'textbox "Secret"'
    assert app.press(key="End")["target"] == 'textbox "Secret"'
    recorded = app.timeline(since=cursor, kinds=["action"])
    assert "div#veil" in str(recorded) and "hunter" not in str(recorded)


def test_text_does_not_follow_a_focus_that_is_taken_away(app):
    app.js("secret.onfocus = () => document.querySelector('#name').focus()")
    assert app.fails("type", selector="#secret", text="hunter3", timeoutMs=20_000)["reason"] == "focus_lost"
    assert app.get_value(selector="#name")["value"] == "start"


def test_a_window_behind_a_modal_one_takes_no_input(app):
    modal = app.main("""globalThis.modal = new electron.BrowserWindow(
            {parent: electron.BrowserWindow.fromId(1), modal: true, width: 300, height: 200});
        await modal.loadFile('small.html', {hash: 'Terms'}); return modal.webContents.id""")
    try:
        for tool, args in (("click", {"selector": ".delete"}), ("press", {"key": "a"})):
            error = app.fails(tool, windowId=1, timeoutMs=1000, **args)
            assert (error["reason"], error["modalWindowId"]) == ("behind_modal", modal)
        assert app.exists(selector=".delete", windowId=1)["count"] == 3
        app.click(selector="button", windowId=modal)
    finally:
        app.main("modal.close()")
    app.click(selector=".delete", windowId=1)
    eventually(lambda: app.exists(selector=".delete")["count"] == 2)


def test_a_password_is_on_no_record_however_the_call_ends(app, mcp):
    mcp.js("document.body.innerHTML = '<input id=off type=password disabled><input id=nick>'")
    since = mcp.timeline(limit=1)["cursor"]
    failures = [
        mcp.fails("type", selector="#off", text="hunter2", timeoutMs=300),
        mcp.fails("type", selector="#absent", text="hunter2", timeoutMs=100),
        mcp.fails("keyboard_type", focusSelector="#absent", text="hunter2", timeoutMs=100),
    ]
    mcp.js("off.disabled = false; off.focus()")
    mcp.press_sequence(text="hunter2")
    mcp.type(selector="#nick", text="Ada")
    events = mcp.timeline(kinds=["action"], since=since)["events"]
    assert len(events) == 5 and events[-1]["args"]["text"] == "Ada"
    assert "hunter2" not in str([failures, events])
    assert mcp.get_value(selector="#off")["value"] == "hunter2"
