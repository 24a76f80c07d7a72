"""The element tools, on a page with one of every control."""

import json
import re
from pathlib import Path

import pytest

from support.client import eventually


@pytest.fixture(scope="module")
def started(mcp):
    return mcp.start("quirks/widgets")


@pytest.fixture
def app(mcp, started):
    mcp.main("await electron.webContents.fromId(1).loadFile('index.html')")
    return mcp


def refs(app, line, **args):
    return [int(ref) for ref in re.findall(rf"\[(\d+)\] {line}", app.snapshot(**args)["snapshot"])]


def log(app):
    return app.get_text(selector="#log")["text"]


def test_start_and_info(app, started):
    assert started["title"] == "Widgets" and started["electronVersion"].startswith("41.")
    assert started["logFile"] == str(app.folder / ".electron-driver" / "driver.log")
    assert started["screenshotsDir"] == str(app.folder / ".electron-driver" / "screenshots")
    info = app.info()
    assert info["viewport"]["width"] == 900 and info["url"].endswith("index.html") and info["uptimeMs"] > 0
    assert " info {} -> ok" in Path(started["logFile"]).read_text()
    assert app.fails("start_app", **app.launch_args("quirks/widgets"))["code"] == "ALREADY_RUNNING"


def test_snapshot_shows_what_a_user_sees(app):
    text = app.snapshot()["snapshot"]
    for line in (
        'button "Pinned"',
        'button "Off" disabled',
        'textbox "Name" value="start"',
        'handle "div#bar"',
    ):
        assert line in text
    assert "Unseen" not in text and "hunter2" not in text
    assert "Pinned" not in app.snapshot(selector="#form")["snapshot"]
    assert re.sub(r"\[\d+\] ", "", app.snapshot(query="agree")["snapshot"]) == 'form\n  checkbox "Agree"'


def test_a_ref_is_one_element_for_life(app):
    first, second, third = refs(app, 'button "Delete"')
    app.click(ref=first)
    assert refs(app, 'button "Delete"') == [second, third]
    app.click(ref=third)
    assert app.get_text(selector="ul")["text"] == "Two Delete"
    assert app.fails("click", ref=third, timeoutMs=600_000)["reason"] == "stale_ref"
    assert app.exists(ref=third) == {"ok": True, "exists": False, "count": 0}
    app.main("await electron.webContents.fromId(1).loadFile('index.html')")
    assert second not in refs(app, "")
    assert app.fails("get_text", ref=second)["reason"] == "stale_ref"
    assert app.fails("click", ref=10**8)["reason"] == "stale_ref"


def test_refs_reach_into_frames_and_shadow_roots(app):
    [framed] = refs(app, 'button "Framed button"')
    app.click(ref=framed)
    assert app.get_text(ref=framed)["text"] == "Framed clicked"
    assert app.get_bbox(ref=framed)["box"]["y"] > app.get_bbox(selector="iframe")["box"]["y"]
    app.click(ref=refs(app, 'button "Shadowed"')[0])
    assert log(app) == "shadowed"


@pytest.mark.parametrize("sandboxed", [False, True], ids=["same origin", "another origin"])
def test_focus_and_boxes_in_a_frame_are_the_windows(app, sandboxed):
    app.js(
        "const frame = document.createElement('iframe'); if (arg) frame.sandbox = '';"
        "frame.srcdoc = '<input type=password aria-label=Within>'; document.body.prepend(frame);"
        "await new Promise((loaded) => { frame.onload = loaded })",
        arg=sandboxed,
    )
    [field] = refs(app, 'textbox "Within"')
    app.click(ref=field)
    box, focused = app.get_bbox(ref=field)["box"], app.focused_element()
    assert (focused["type"], focused["box"]) == ("password", pytest.approx(box))
    assert app.elements_list(ref=field)["elements"][0]["box"] == pytest.approx(box)
    assert app.wait_for_selector(ref=field)["box"] == pytest.approx(box)


def test_a_scaled_frame_of_another_origin_is_clicked_where_it_shows(app):
    app.js(
        "const frame = document.createElement('iframe'); frame.sandbox = ''; frame.style.scale = 0.5;"
        "frame.srcdoc = '<p style=height:900px></p><input type=checkbox aria-label=Low>';"
        "document.body.prepend(frame); await new Promise((loaded) => { frame.onload = loaded })"
    )
    [field] = refs(app, 'checkbox "Low"')
    app.click(ref=field)
    eventually(lambda: refs(app, 'checkbox "Low" checked'))
    box, frame = app.get_bbox(ref=field)["box"], app.get_bbox(selector="iframe")["box"]
    assert box["width"] < 8 and frame["y"] < box["y"] < frame["y"] + frame["height"]


def test_snapshot_diff(app):
    app.snapshot()
    assert app.snapshot(diff=True)["snapshot"] == ""
    app.js(
        "document.querySelector('li').remove(); agree.checked = true; "
        "document.querySelector('#log').append('new')"
    )
    lines = re.sub(r"\[\d+\] ", "", app.snapshot(diff=True)["snapshot"]).splitlines()
    assert lines == [
        '~ checkbox "Agree" checked (was checkbox "Agree")',
        '+ text "new"',
        '- listitem "One"',
        '- button "Delete"',
    ]


def test_a_long_snapshot_is_cut_and_kept_whole_in_a_file(app):
    app.js(
        "for (let n = 0; n < 3000; n++) "
        "document.body.append(Object.assign(document.createElement('button'), {textContent: 'Row ' + n}))"
    )
    reply = app.snapshot()
    assert '"Row 100"' in reply["snapshot"] and '"Row 2999"' not in reply["snapshot"]
    assert '"Row 2999"' in json.loads(Path(reply["truncated"]["file"]).read_text())["snapshot"]


@pytest.mark.parametrize(
    "selector",
    [
        "#pinned",
        "text=Pinned",
        'role=button[name="Pinned"]',
        "//button[@id='pinned']",
        'body >> button:has-text("Pinned")',
    ],
)
def test_every_tool_takes_every_selector(app, selector):
    assert app.exists(selector=selector)["count"] == 1
    assert app.get_text(selector=selector)["text"] == "Pinned"
    assert app.get_attribute(selector=selector, name="id")["value"] == "pinned"
    assert app.get_bbox(selector=selector)["box"]["width"] == 80
    assert app.get_computed_style(selector=selector, properties=["color"])["styles"] == {
        "color": "rgb(1, 2, 3)"
    }
    assert app.elements_list(selector=selector)["elements"][0]["id"] == "pinned"
    assert app.wait_for_selector(selector=selector)["box"]["y"] == 10
    assert app.scroll(selector=selector, dy=5)["exists"]
    assert app.accessibility_snapshot(root=selector)["snapshot"] == {"role": "button", "name": "Pinned"}
    assert app.snapshot(selector=selector)["refCount"] == 1


def test_reads(app):
    assert app.get_text(selector="#spaced", trim=False)["text"] == "  padded  "
    assert app.get_text(selector="#nope") == {"ok": True, "exists": False, "text": None}
    assert app.get_attribute(selector="h1", name="id") == {"ok": True, "exists": True, "value": None}
    assert app.get_bbox(selector="#unseen") == {"ok": True, "exists": True, "box": None}
    listed = app.elements_list(selector="button", limit=4)
    assert listed["count"] == 4 < listed["total"]
    assert listed["elements"][3] | {"box": 0} == {
        "tag": "BUTTON",
        "id": "target",
        "classes": None,
        "text": "Target",
        "box": 0,
        "title": "Aim here",
    }
    assert app.focused_element() == {"ok": True, "focused": False}
    app.click(selector="#name")
    assert app.focused_element()["id"] == "name"


def test_accessibility_snapshot(app):
    tree = app.accessibility_snapshot()["snapshot"]
    assert (tree["role"], tree["name"]) == ("WebArea", "Widgets")
    assert {"role": "heading", "name": "Widgets", "level": 1} in tree["children"]
    assert len(json.dumps(app.accessibility_snapshot(interestingOnly=False))) > len(json.dumps(tree)) + 100


def test_pointer(app):
    app.hover(selector="#target")
    assert log(app) == "hovered"
    app.click(selector="#target", clickCount=2)
    assert log(app) == "button 0 count 2 at middle"
    app.click(selector="#target", button="middle", position={"x": 2, "y": 2})
    assert log(app) == "button 1 count 1 at edge"
    app.click(selector="#under", force=True)
    assert log(app) == "veil"


def test_a_click_waits_for_its_element_to_come_to_rest(app):
    app.js("""const slide = target.animate({translate: ['0', '300px']}, {duration: 1500, fill: 'forwards'});
        target.onclick = () => { window.atRest = slide.playState === 'finished' };
        await slide.ready; await new Promise(requestAnimationFrame)""")
    app.click(selector="#target")
    assert app.js("return window.atRest") is True


def test_forms(app):
    app.type(selector="#name", text='{"not": "decoded"}')
    assert app.get_value(selector="#name")["value"] == '{"not": "decoded"}'
    app.js("document.querySelector('#name').maxLength = 3")
    assert '"abc"' in app.type(selector="#name", text="abcdef")["warning"]
    app.clear_input(selector="#name")
    assert app.get_value(selector="#name")["value"] == ""
    app.check(selector="#agree")
    app.check(selector="#agree")
    assert app.js("return agree.checked") is True
    app.uncheck(selector="#agree")
    assert app.js("return agree.checked") is False
    assert app.select_option(selector="#size", label="Small")["selected"] == ["s"]
    assert app.select_option(selector="#size", value="")["selected"] == [""]
    assert app.select_option(selector="#size", index=2)["selected"] == ["l"]
    assert app.select_option(selector="#size", index=0)["selected"] == [""]
    app.js("document.querySelector('#size').multiple = true")
    assert app.select_option(selector="#size", values=["s", "l"])["selected"] == ["s", "l"]
    assert app.select_option(selector="#size", values=[])["selected"] == []


def test_a_field_behind_a_modal_dialog_takes_no_text(app):
    app.js("""document.body.insertAdjacentHTML('beforeend', '<dialog><input id="front"></dialog>');
        document.querySelector('dialog').showModal()""")
    assert app.fails("type", selector="#name", text="secret")["reason"] == "covered"
    assert app.get_value(selector="#front")["value"] == ""
    assert 'button "Pinned" inert' in app.snapshot()["snapshot"]
    app.type(selector="#front", text="fine")


def test_scrolling(app):
    assert app.scroll(selector="#pane", y=100)["after"] == {"x": 0, "y": 100}
    moved = app.scroll(selector="#pane", dy=-30)
    assert (moved["before"]["y"], moved["after"]["y"]) == (100, 70)
    app.scroll_into_view(selector="#deep")
    assert app.js("return pane.scrollTop") > 500


def test_files(app, tmp_path):
    file = tmp_path / "résumé 1.txt"
    file.write_text("hello")
    assert app.set_input_files(selector="#upload", files=[str(file)])["files"] == [str(file)]
    assert app.js("return [await upload.files[0].text(), pathOf(upload.files[0])]") == ["hello", str(file)]
    assert app.fails("set_input_files", selector="#name", files=[str(file)])["reason"] == "not_an_input"
    dropped = app.drop_file(selector="text=Drop here", filePath=str(file))
    assert (dropped["targetTag"], dropped["name"], dropped["accepted"]) == ("DIV", file.name, True)
    assert log(app) == f"{file} text/plain"
    app.drop_file(selector="#zone", filePath=str(file), mimeType="text/markdown")
    assert log(app) == f"{file} text/markdown"
    assert app.drop_file(selector="h1", filePath=str(file))["accepted"] is False


def test_waiting(app):
    assert app.wait(ms=1) == {"ok": True}
    app.js("setTimeout(() => { unseen.hidden = false; window.state = {ready: 'yes'} }, 200)")
    assert app.wait_for(js="return window.state.ready", pollMs=10)["value"] == "yes"
    assert app.wait_for_selector(selector="#unseen")["count"] == 1
    app.js("setTimeout(() => unseen.remove(), 100)")
    assert app.wait_for_selector(selector="#unseen", state="detached")["count"] == 0
    app.js("setTimeout(() => location.href = 'small.html#Next', 100)")
    assert app.wait_for(
        js="await new Promise(r => setTimeout(r, 20)); return document.title === 'Next'", pollMs=0
    )


@pytest.mark.parametrize(
    ("tool", "args", "code", "reason", "said"),
    [
        ("click", {"selector": "#nope", "timeoutMs": 500}, "NOT_FOUND", "no_match", "#nope"),
        ("click", {"selector": "#under", "timeoutMs": 2000}, "TIMEOUT", "covered", "veil"),
        ("click", {"selector": "#off", "timeoutMs": 2000}, "TIMEOUT", "disabled", "#off"),
        ("click", {"selector": "#unseen", "timeoutMs": 2000}, "TIMEOUT", "not_visible", "#unseen"),
        ("click", {"selector": "button[["}, "BAD_ARGUMENT", "bad_selector", "button[["),
        ("click", {}, "BAD_ARGUMENT", "invalid_argument", "selector"),
        ("click", {"selecter": "a"}, "BAD_ARGUMENT", "unknown_argument", "clickCount"),
        ("click", {"selector": "a", "button": "top"}, "BAD_ARGUMENT", "invalid_argument", "'left'"),
        ("click", {"selector": "a", "windowId": 99}, "NOT_FOUND", "no_window", "99"),
        ("clik", {}, "UNKNOWN_TOOL", "unknown_tool", "clik"),
        ("get_text", {"selector": "nope=1"}, "BAD_ARGUMENT", "bad_selector", "nope"),
        ("get_value", {"selector": "h1"}, "BAD_ARGUMENT", "not_an_input", "h1"),
        ("type", {"selector": "h1", "text": "x"}, "BAD_ARGUMENT", "not_an_input", "<input>"),
        ("check", {"selector": "h1"}, "BAD_ARGUMENT", "not_checkable", "checkbox"),
        (
            "select_option",
            {"selector": "#size", "value": "xl", "timeoutMs": 2000},
            "TIMEOUT",
            "no_option",
            "option",
        ),
        ("scroll", {"selector": "#nope"}, "NOT_FOUND", "no_match", "#nope"),
        (
            "wait_for_selector",
            {"selector": "#nope", "timeoutMs": 300},
            "TIMEOUT",
            "no_match",
            "requested 300",
        ),
        ("wait_for", {"js": "return 0", "timeoutMs": 500}, "TIMEOUT", "not_true", "returned 0"),
        ("wait_for", {"js": "return ("}, "BAD_ARGUMENT", "js_syntax", "SyntaxError"),
        ("eval_renderer", {"js": "throw new Error('mine')"}, "ERROR", "js_error", "mine"),
        ("eval_main", {"js": "return nope"}, "ERROR", "js_error", "nope is not defined"),
        ("eval_main", {"js": "return ("}, "BAD_ARGUMENT", "js_syntax", "SyntaxError"),
        (
            "drop_file",
            {"filePath": str(Path("/no/such/file").absolute())},
            "FILE_NOT_FOUND",
            "no_file",
            "such",
        ),
        (
            "set_input_files",
            {"selector": "#upload", "files": ["a.txt"]},
            "BAD_ARGUMENT",
            "invalid_argument",
            "absolute",
        ),
        ("switch_window", {"index": 5}, "BAD_ARGUMENT", "invalid_argument", "range"),
        ("switch_window", {"titleMatch": "Nope"}, "NOT_FOUND", "no_window", "Nope"),
    ],
)
def test_failures_say_why(mcp, started, tool, args, code, reason, said):
    if not mcp.info()["url"].endswith("index.html"):
        mcp.main("await electron.webContents.fromId(1).loadFile('index.html')")
    error = mcp.fails(tool, **args)
    assert (error["code"], error["reason"]) == (code, reason), error
    assert said in error["error"]


def test_arguments_sent_as_json_text(app):
    app.click(selector="#target", clickCount="2", force="false", position='{"x": 2, "y": 2}', ref=None)
    assert log(app) == "button 0 count 2 at edge"
    assert app.js("return arg.list[1]", arg='{"list": [1, 2]}') == 2
    assert app.main("return arg", arg="plain </script> `${text}`") == "plain </script> `${text}`"


@pytest.mark.parametrize("tool", ["eval_renderer", "eval_main"])
def test_odd_values(app, tool):
    js = """const loop = {}; loop.self = loop;
        return {loop, big: 10n ** 30n, map: new Map([[1, new Set(['a'])]]), nan: NaN, half: '😀'[0],
                error: new TypeError('bad'), when: new Date(0), run() {}, bytes: new Uint8Array(2)}"""
    value = app.call(tool, js=js)["value"]
    assert value.pop("error")["message"] == "bad"
    assert value == {
        "loop": {"self": "[Circular]"},
        "big": f"{10**30}n",
        "map": {"Map": [[1, {"Set": ["a"]}]]},
        "nan": "NaN",
        "half": "\ufffd",
        "when": "1970-01-01T00:00:00.000Z",
        "run": "[Function run]",
        "bytes": "Uint8Array(2) [0, 0]",
    }
    assert app.call(tool, js="return") == {"ok": True, "value": None}
    huge = app.call(tool, js="return Array.from({length: 50000}, (_, n) => ({n}))")
    assert huge["value"][:2] == [{"n": 0}, {"n": 1}]
    assert len(json.loads(Path(huge["truncated"]["file"]).read_text())["value"]) == 50000


def test_dom_values(app):
    assert app.js("return document.querySelector('#pinned')") == '<button id="pinned">Pinned</button>'
    assert app.js("return pinned.getBoundingClientRect()")["width"] == 80


def test_a_page_that_replaces_built_ins(app):
    app.main("await electron.webContents.fromId(1).loadFile('odd.html')")
    cursor = app.console_logs()["cursor"]
    app.click(selector="text=Odd button")
    assert app.get_text(selector="role=button")["text"] == "Odd clicked"
    assert app.click(ref=refs(app, 'button "Odd clicked"')[0])["ok"]
    assert app.js("return {list: [1, 2]}") == {"list": [1, 2]}
    assert app.console_logs(since=cursor, type="error")["entries"] == []


def test_batch(app):
    steps = [
        {"tool": "type", "args": {"selector": "#name", "text": "x"}},
        {"tool": "get_value", "args": {"selector": "#name"}},
    ]
    assert app.batch(steps=steps)["results"][1]["value"] == "x"
    error = app.fails("batch", steps=[steps[1], {"tool": "get_value"}, {"tool": "stop_app"}])
    assert (error["code"], error["step"], [r["ok"] for r in error["results"]]) == (
        "BAD_ARGUMENT",
        1,
        [True, False],
    )
    assert app.info()["title"] == "Widgets"


def test_windows_views_and_webviews(app):
    app.main("await openMore()")
    app.js("""const view = document.createElement('webview');
        view.src = 'small.html#Guest';
        document.body.prepend(view);
        await new Promise(done => view.addEventListener('did-finish-load', done))""")
    listed = app.windows_list()
    assert [(w["index"], w["title"], w.get("current")) for w in listed["windows"]] == [
        (0, "Widgets", True),
        (1, "Second", None),
    ]
    assert [(v["kind"], v["title"]) for v in listed["views"]] == [("view", "View"), ("webview", "Guest")]
    assert "webview" in app.snapshot()["snapshot"]
    for row in [listed["windows"][1], *listed["views"]]:
        [ref] = refs(app, "button", windowId=row["windowId"])
        app.click(ref=ref)
        assert app.get_text(selector="button", windowId=row["windowId"])["text"] == f"{row['title']} clicked"
    guest = listed["views"][1]["windowId"]
    app.js("document.body.append(document.createElement('input'))", windowId=guest)
    app.type(selector="#name", text="host")
    app.type(selector="input", text="guest", windowId=guest)
    app.press_sequence(text="!", windowId=guest)
    app.type(selector="#name", text="host again")
    assert app.get_value(selector="input", windowId=guest)["value"] == "guest!"
    assert app.get_value(selector="#name")["value"] == "host again"
    assert app.switch_window(index=1)["title"] == app.info()["title"] == "Second"
    assert app.switch_window(titleMatch="Widg")["title"] == "Widgets"
    app.switch_window(index=1)
    app.main("electron.BrowserWindow.fromId(2).destroy()")
    assert app.windows_list()["count"] == 1
    assert app.wait_for(js="return document.title === 'Widgets'", windowId=1)
